unit_tests += {
  'corrections': {
    'sources': files('test-corrections.c'),
    'dependencies': [analysis, declare_dependency(
      compile_args: '-DSCOUT="@0@"'.format(meson.project_source_root() / 'examples/scout/scout.png'))],
  },
  'soft-corrections': {'sources': files('test-soft-corrections.c'), 'dependencies': analysis},
  'wardrobe': {'sources': files('test-wardrobe.c'), 'dependencies': analysis},
}

# Only training/train.py loads this.
if not meson.is_cross_build()
  shared_module('parts-examples', 'training/examples.c', dependencies: analysis)
endif
