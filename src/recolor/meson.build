recolor_needs = [recipe]
recolor_library = static_library('dye-recolor',
  'base-search.c',
  'look.c',
  'matcher.c',
  'part-mask.c',
  'render.c',
  'sprite-match.c',
  'sprite.c',
  'pile-tree.c',
  'piles.c',
  c_args: vectorize,
  dependencies: recolor_needs,
)
recolor = declare_dependency(link_with: recolor_library, dependencies: recolor_needs)
