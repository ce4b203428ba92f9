#include "suggestions.h"

#include "base/names.h"
#include "commands/recipe-options.h"
#include "recipe/palette-layers.h"
#include "recipe/variants.h"

/* Other names may be typed, so a list need not be whole. */
#define MOST_NAMES 200

/* @named, which may be NULL, holds structs whose first member is their name. */
static GStrv
list_names (const GPtrArray *named)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; named != NULL && i < MIN (named->len, MOST_NAMES); i++)
    g_strv_builder_add (names, *(char **) named->pdata[i]);
  return g_strv_builder_end (names);
}

/* From the top down, as GIMP lists them. */
static GStrv
list_layers (const DyeDocument *document)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = document->layers->len - 1; i > 0; i--)
    if (!dye_layer_is_palette (document->layers->pdata[i]))
      g_strv_builder_add (names, ((const DyeLayer *) document->layers->pdata[i])->name);
  return g_strv_builder_end (names);
}

static GStrv
list_from_recipe (const DyeFieldContext *context, gboolean wants_parts)
{
  g_autoptr (DyeJob) job =
      dye_job_new_for_document (context->command, context->arguments, context->document, NULL);
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, context->document, NULL);

  if (recipe == NULL || wants_parts)
    return list_names (recipe != NULL ? recipe->parts : NULL);

  g_autoptr (GPtrArray) variants = dye_variants_list (recipe, NULL);

  return list_names (variants);
}

static GStrv
list_images (DyeDocument *document)
{
  return document->host->list_images != NULL ? document->host->list_images (document)
                                             : g_new0 (char *, 1);
}

static GStrv
list_host_palettes (DyeDocument *document)
{
  GStrv names =
      document->host->list_palettes != NULL ? document->host->list_palettes (document) : NULL;

  for (char **name = names; name != NULL && *name != NULL; name++)
    {
      g_autofree char *bare = *name;

      *name = g_strconcat ("gimp:", bare, NULL);
    }
  return names;
}

GStrv
dye_suggest_values (const DyeFieldContext *context, const DyeOption *option)
{
  const gboolean names_part = g_str_equal (option->name, "part");

  /* A command that takes no recipe makes the part, for a layer. */
  if (option->kind == DYE_OPTION_LAYER
      || (names_part && dye_arguments_find (context->arguments, "recipe") == NULL))
    return list_layers (context->document);
  if (option->kind == DYE_OPTION_IMAGE)
    return list_images (context->document);
  if (g_str_equal (option->name, "to") || g_str_equal (option->name, "project-palette"))
    return list_host_palettes (context->document);
  if (option->kind == DYE_OPTION_VARIANT || names_part)
    return list_from_recipe (context, names_part);
  return NULL;
}

/* The image's name, with the ending that the command's usage shows for its output. */
char *
dye_suggest_output (const DyeFieldContext *context, const DyeOption *option)
{
  g_autoptr (GRegex) pattern = g_regex_new ("-o \\w+(\\.\\w+)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *stem = dye_name_for_file (context->document->name);
  const DyeCommand *command = context->command;

  if (option->kind == DYE_OPTION_FOLDER)
    return g_strconcat (stem, "-", command->name, NULL);
  if (command->usage == NULL || !g_regex_match (pattern, command->usage, 0, &match))
    return NULL;

  g_autofree char *ending = g_match_info_fetch (match, 1);

  return g_strconcat (stem, ending, NULL);
}
