unit_tests += {'recipe': {'sources': files('test-recipe.c'), 'dependencies': recipe}}
unit_tests += {'options': {'sources': files('test-options.c'), 'dependencies': command_table}}
fuzzers += {'recipe': {'sources': files('fuzz-recipe.c'), 'dependencies': recolor}}
unit_tests += {'render': {'sources': files('test-render.c'), 'dependencies': recolor}}
