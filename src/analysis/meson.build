analysis_sources = []
subdir('painted')

analysis_needs = [recolor, indexmap]
analysis_library = static_library('dye-analysis',
  'changes.c',
  'dyeing.c',
  'fitting.c',
  'naming.c',
  'propose.c',
  'shading.c',
  'tally.c',
  analysis_sources,
  c_args: vectorize,
  dependencies: analysis_needs,
)
analysis = declare_dependency(link_with: analysis_library, dependencies: analysis_needs)
