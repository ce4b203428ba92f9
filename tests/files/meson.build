unit_tests += {'png': {'sources': files('test-png.c'), 'dependencies': png}}
foreach format : ['png', 'apng', 'gif', 'aseprite']
  fuzzers += {format: {'sources': files('fuzz-' + format + '.c', 'fuzzing.c'), 'dependencies': png}}
endforeach
