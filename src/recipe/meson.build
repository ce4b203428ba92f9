recipe_needs = [image, effects, formats]
recipe_library = static_library('dye-recipe',
  'alignment.c',
  'mask-files.c',
  'palette-layers.c',
  'ramp-lists.c',
  'recipe-check.c',
  'recipe-print.c',
  'recipe-read.c',
  'recipe-store.c',
  'recipe.c',
  'references.c',
  'renames.c',
  'sections.c',
  'values.c',
  'variants.c',
  dependencies: recipe_needs,
)
recipe = declare_dependency(link_with: recipe_library, dependencies: recipe_needs)
