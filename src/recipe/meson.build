recipe_needs = [image, effects, formats]
recipe_library = static_library('dye-recipe',
  'palette-layers.c',
  'recipe-check.c',
  'recipe-print.c',
  'recipe-read.c',
  'recipe.c',
  'references.c',
  'sections.c',
  'variants.c',
  dependencies: recipe_needs,
)
recipe = declare_dependency(link_with: recipe_library, dependencies: recipe_needs)
