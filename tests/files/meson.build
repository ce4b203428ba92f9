unit_tests += {'png': {'sources': files('test-png.c'), 'dependencies': png}}
fuzzers += {'png': {'sources': files('fuzz-png.c'), 'dependencies': png}}
