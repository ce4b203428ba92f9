/* The text of a recipe: .dye files, and the parasite that travels in an XCF. */
#pragma once

#include "base/outputs.h"
#include "base/reporter.h"
#include "image/document.h"
#include "recipe/recipe.h"

/* The newest version that is read. A recipe is written as the oldest that can hold it. */
#define DYE_RECIPE_VERSION 2

/* How a mask that came from a file stands in a recipe that must do without the file. */
#define DYE_RECIPE_INLINE_PNG "@data:image/png;base64,"

/* Where a recipe's references lead. Every member may be NULL or FALSE. */
typedef struct
{
  DyeDocument *document; /* gives {folder}, {name} and the palettes of "@gimp:NAME" */
  DyeOutputs *outputs;   /* is told of each file that is read */
  DyeReporter *reporter;
  gboolean columns;     /* ramps in pictures run downward */
  gboolean wrapped;     /* a picture is one list of colours, row by row */
  const char *format;   /* the format of all palette files, when the user has named it */
  const DyeRamp *table; /* with --by-index, the colour table that is the base of every part */
} DyeRecipeContext;

/* Reads a .dye file, whose name may have {folder} and {name} in it. The references in the file are
 * relative to its folder. */
DyeRecipe *dye_recipe_read (const char *reference, const DyeRecipeContext *context, GError **error);

/* Reads @text, which messages call @origin. With no @folder, references to files are refused. */
DyeRecipe *dye_recipe_parse (const char *text, gsize length, const char *origin, const char *folder,
                             const DyeRecipeContext *context, GError **error);

/* The text of @recipe, which refers to no file: masks in memory are embedded, unless their part has
 * a mask_file. Without @whole, colours that came from a palette layer are left out, so that they
 * live in one place. */
char *dye_recipe_print (const DyeRecipe *recipe, gboolean whole);
