unit_tests += {
  'studio-model': {'sources': files('test-model.c'), 'dependencies': ui_model},
  'studio-drawing': {'sources': files('test-drawing.c'), 'dependencies': ui_model},
}
