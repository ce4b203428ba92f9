#include "commands/recipe-options.h"

#include "recipe/palette-layers.h"
#include "recipe/references.h"
#include "recipe/variants.h"
#include "recolor/base-search.h"

const DyeOption dye_recipe_options[] = {
  { .name = "recipe",
    .letter = 'r',
    .kind = DYE_OPTION_FILE,
    .placeholder = "FILE",
    .label = N_ ("_Recipe file"),
    .help = N_ ("A .dye file to use instead of the recipe stored in the image") },
  { .name = "palette",
    .letter = 'p',
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "FILE",
    .label = N_ ("_Palette files"),
    .help = N_ ("Ramps for all art that no part names; the first file or top row is the base") },
  { .name = "base",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("_Base ramp"),
    .help = N_ ("Which named ramp of the palette files the art is drawn in") },
  { .name = "columns",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Ramps run _downward"),
    .help = N_ ("Ramps in palette layers and pictures run downward, with the base on the left") },
  { .name = "recipe-text",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "TEXT",
    .help = N_ ("The whole recipe itself; palette layers and the stored recipe are ignored") },
  { NULL },
};

const DyeOption dye_variant_options[] = {
  { .name = "tolerance",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("_Tolerance"),
    .help = N_ ("Also take pixels within N steps of a base entry on each channel"),
    .fallback = "0",
    .maximum = 255 },
  { .name = "combinations",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Every co_mbination of ramps"),
    .help = N_ ("Make a variant of every combination of the parts' ramps") },
  { NULL },
};

static DyeSpriteOptions
read_sprite_options (const DyeJob *job)
{
  return (DyeSpriteOptions){
    .tolerance = dye_arguments_integer (job->arguments, "tolerance"),
    .layers_as_frames = dye_arguments_has (job->arguments, "layers-as-frames"),
  };
}

static gboolean
add_written (DyeRecipe *recipe, const DyeJob *job, const DyeRecipeContext *context, GError **error)
{
  const char *text = dye_arguments_text (job->arguments, "recipe-text");
  const char *path = dye_arguments_text (job->arguments, "recipe");
  const char *stored = context->document->stored_recipe;
  g_autoptr (DyeRecipe) written = NULL;

  if (text != NULL)
    written = dye_recipe_parse (text, strlen (text), "--recipe-text", ".", context, error);
  else if (path != NULL)
    written = dye_recipe_read (path, context, error);
  else if (stored != NULL && stored[0] != '\0')
    written =
        dye_recipe_parse (stored, strlen (stored), _ ("The stored recipe"), NULL, context, error);
  else
    return TRUE;

  if (written != NULL)
    dye_recipe_merge (recipe, written);
  return written != NULL;
}

static gboolean
add_palettes (DyeRecipe *recipe, const DyeJob *job, const DyeRecipeContext *context, GError **error)
{
  const char *const *references = dye_arguments_list (job->arguments, "palette");
  const char *base = dye_arguments_text (job->arguments, "base");

  if (references[0] == NULL)
    return base == NULL || dye_fail_usage (error, _ ("--base goes with --palette."));

  g_autoptr (DyePart) part = dye_part_new (DYE_DEFAULT_PART);
  part->where = g_strdup (references[0]);
  if (!dye_part_add_palettes (part, references, ".", base, context, error))
    return FALSE;
  dye_part_drop_unused (part);

  const int same = dye_recipe_find_part (recipe, part->name);
  if (same >= 0)
    g_ptr_array_remove_index (recipe->parts, same);
  g_ptr_array_add (recipe->parts, g_steal_pointer (&part));
  return TRUE;
}

DyeRecipe *
dye_job_read_recipe (DyeJob *job, DyeDocument *document, GError **error)
{
  const DyeSpriteOptions options = read_sprite_options (job);
  const DyeRecipeContext context = { .document = document,
                                     .outputs = job->outputs,
                                     .reporter = job->reporter,
                                     .columns = dye_arguments_has (job->arguments, "columns") };
  g_autoptr (DyeRecipe) recipe = dye_arguments_has (job->arguments, "recipe-text")
                                     ? dye_recipe_new ()
                                     : dye_palette_layers_read (document, context.columns, error);

  if (recipe == NULL || !add_written (recipe, job, &context, error)
      || !add_palettes (recipe, job, &context, error)
      || !dye_recipe_find_bases (recipe, document, &options, job->reporter, error))
    return NULL;
  return g_steal_pointer (&recipe);
}

DyeSprite *
dye_job_new_sprite (DyeJob *job, DyeDocument *document, GError **error)
{
  const DyeSpriteOptions options = read_sprite_options (job);
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, document, error);

  return recipe != NULL ? dye_sprite_new (document, recipe, &options, job->reporter, error) : NULL;
}

DyeSprite *
dye_job_new_colored_sprite (DyeJob *job, DyeDocument *document, GError **error)
{
  g_autoptr (DyeSprite) sprite = dye_job_new_sprite (job, document, error);

  if (sprite != NULL && sprite->recipe->parts->len == 0 && sprite->recipe->variants->len == 0)
    return dye_fail_null (error,
                          _ ("\"%s\" has no recipe. Add a layer called \"palette\", make one with "
                             "Filters > Spritedye > Recolor, or give --recipe or --palette."),
                          document->name);
  return g_steal_pointer (&sprite);
}

GPtrArray *
dye_sprite_list_frames (const DyeSprite *sprite, GError **error)
{
  const gboolean as_frames = sprite->options.layers_as_frames;
  g_autoptr (GPtrArray) frames = as_frames ? dye_sprite_top_layers (sprite) : g_ptr_array_new ();

  if (!as_frames)
    g_ptr_array_add (frames, NULL);
  if (frames->len == 0)
    return dye_fail_null (error, _ ("\"%s\" has no layers of art."), sprite->document->name);
  if (frames->len > DYE_MAX_FRAMES)
    return dye_fail_null (error, _ ("That makes more than the limit of 65,536 frames."));
  return g_steal_pointer (&frames);
}

GPtrArray *
dye_job_list_variants (DyeJob *job, const DyeRecipe *recipe, GError **error)
{
  const char *const *names = dye_arguments_list (job->arguments, "variant");
  g_autoptr (GPtrArray) all = dye_arguments_has (job->arguments, "combinations")
                                  ? dye_variants_combine (recipe, error)
                                  : dye_variants_list (recipe, error);

  if (all == NULL || names[0] == NULL)
    return g_steal_pointer (&all);

  g_autoptr (GPtrArray) picked = dye_variants_new ();
  for (; *names != NULL; names++)
    {
      DyeVariant *variant = dye_variants_pick (recipe, all, *names, error);

      if (variant == NULL)
        return NULL;
      g_ptr_array_add (picked, variant);
    }
  return g_steal_pointer (&picked);
}

gboolean
dye_check_has_variants (const GPtrArray *variants, GError **error)
{
  return variants->len > 0
         || dye_fail (error, _ ("The recipe has no variants. Add a ramp besides the base, or a "
                                "[variant] section."));
}
