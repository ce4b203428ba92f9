unit_tests += {
  'palette-files': {'sources': files('test-files.c'), 'dependencies': palettes},
  'palette-grid': {'sources': files('test-grid.c'), 'dependencies': recolor},
}

# "any" leaves the format to be told from the content.
foreach name : ['any', 'aco', 'act', 'ase', 'gpl', 'hex', 'jasc', 'json', 'paintnet', 'riff', 'vga']
  fuzzers += {
    'palette-' + name: {
      'sources': files('fuzz-palette.c'),
      'dependencies': [palettes, declare_dependency(compile_args: '-DFORMAT="@0@"'.format(name))],
    },
  }
endforeach
fuzzers += {
  'palette-grid': {'sources': files('fuzz-grid.c'), 'dependencies': recolor},
}
