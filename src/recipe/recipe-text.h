/* The text of a recipe: .dye files, and the parasite that travels in an XCF. */
#pragma once

#include "base/outputs.h"
#include "base/reporter.h"
#include "image/document.h"
#include "recipe/recipe.h"

#define DYE_RECIPE_VERSION 1

/* How a mask that came from a file stands in a recipe that must do without the file. */
#define DYE_RECIPE_INLINE_PNG "@data:image/png;base64,"

/* Where a recipe's references lead. Every member may be NULL or FALSE. */
typedef struct
{
  DyeDocument *document; /* for "@gimp:NAME", one of GIMP's own palettes */
  DyeOutputs *outputs;   /* is told of each file that is read */
  DyeReporter *reporter;
  gboolean columns;
  const char *format; /* of palette files whose extension leaves it open */
} DyeRecipeContext;

/* Reads the file @path; references are relative to its folder. */
DyeRecipe *dye_recipe_read (const char *path, const DyeRecipeContext *context, GError **error);

/* Reads @text, which messages call @origin. With no @folder, references to files are refused. */
DyeRecipe *dye_recipe_parse (const char *text, gsize length, const char *origin, const char *folder,
                             const DyeRecipeContext *context, GError **error);

/* The text of @recipe, with no references left in it. Without @whole, colours that came from a
 * palette layer are left out, so that they live in one place. */
char *dye_recipe_print (const DyeRecipe *recipe, gboolean whole);
