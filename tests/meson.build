# Each folder adds to these: a name, and the dependencies and sources to build it from.
unit_tests = {}
fuzzers = {}

subdir('base')
subdir('variants')
subdir('maps')
subdir('effects')
subdir('palettes')
subdir('mesh')
subdir('export')
subdir('files')
subdir('frames')
subdir('parts')
subdir('ui')

support = static_library('dye-test-support', 'support/support.c', dependencies: image,
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()))

foreach name, unit : unit_tests
  test(name, executable('test-' + name, unit['sources'], link_with: support,
    dependencies: unit['dependencies']), protocol: 'tap', timeout: 120)
endforeach

if get_option('fuzz')
  foreach name, fuzzer : fuzzers
    executable('fuzz-' + name, fuzzer['sources'], dependencies: fuzzer['dependencies'],
      link_args: '-fsanitize=fuzzer')
  endforeach
else
  # Compiled all the same, so that the compiler and the linters keep them sound.
  foreach name, fuzzer : fuzzers
    static_library('fuzz-' + name, fuzzer['sources'], dependencies: fuzzer['dependencies'])
  endforeach
endif
