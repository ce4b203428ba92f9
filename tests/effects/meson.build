samples = declare_dependency(sources: files('samples.c'), dependencies: effects)

foreach name : ['grammar', 'kernels', 'matrices', 'presets']
  unit_tests += {
    'effects-' + name: {'sources': files('test-' + name + '.c'), 'dependencies': samples},
  }
endforeach

effects_epoxy = dependency('epoxy', required: get_option('gl'))
if effects_epoxy.found() and host_machine.system() != 'windows'
  unit_tests += {
    'effects-glsl': {'sources': files('test-glsl.c'), 'dependencies': [samples, effects_epoxy]},
  }
endif

fuzzers += {
  'effects': {'sources': files('fuzz-effects.c'), 'dependencies': effects},
}
