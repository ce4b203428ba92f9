image_needs = [base]
image_library = static_library('dye-image',
  'color.c',
  'document.c',
  'filter.c',
  'grid.c',
  'memo.c',
  'memory-document.c',
  'pixels.c',
  'ramp.c',
  'sink.c',
  c_args: vectorize,
  dependencies: image_needs,
)
image = declare_dependency(link_with: image_library, dependencies: image_needs)
