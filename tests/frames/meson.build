unit_tests += {
  'frames': {'sources': files('test-frames.c'), 'dependencies': image},
  'compositor': {'sources': files('test-compositor.c'), 'dependencies': image},
}
