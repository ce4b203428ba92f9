unit_tests += {
  'index-map': {'sources': files('test-index-map.c'), 'dependencies': indexmap},
}
fuzzers += {
  'manifest': {'sources': files('fuzz-manifest.c'), 'dependencies': indexmap},
}
