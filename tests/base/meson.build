unit_tests += {
  'basics': {'sources': files('test-basics.c'), 'dependencies': recolor},
  'outputs': {'sources': files('test-outputs.c'), 'dependencies': base},
}
