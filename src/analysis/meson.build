analysis_sources = []
subdir('painted')

analysis_needs = [recolor, indexmap, json_glib]
analysis_library = static_library('dye-analysis',
  '../image/census.c',
  'art.c',
  'check/inspect-colors.c',
  'check/inspect-image.c',
  'check/inspection.c',
  'check/report-json.c',
  'check/report-text.c',
  'check/select.c',
  'dyeing.c',
  'learn/changes.c',
  'learn/lesson.c',
  'learn/ramps.c',
  'naming.c',
  'propose.c',
  'shading.c',
  'tally.c',
  analysis_sources,
  c_args: vectorize,
  dependencies: analysis_needs,
)
analysis = declare_dependency(link_with: analysis_library, dependencies: analysis_needs)
