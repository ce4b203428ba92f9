indexmap_needs = [recolor, json_text]
indexmap_library = static_library('dye-indexmap',
  'grey-map.c',
  'index-map-compare.c',
  'index-map-effects.c',
  'index-map-pages.c',
  'index-map-planes.c',
  'index-map-rows.c',
  'index-map-samples.c',
  'index-map-sheets.c',
  'index-map.c',
  'manifest-print.c',
  'manifest-read.c',
  c_args: vectorize,
  dependencies: indexmap_needs,
)
indexmap = declare_dependency(link_with: indexmap_library, dependencies: indexmap_needs)
