#include "commands/recipe-options.h"

#include "base/input.h"
#include "effects/dye.h"
#include "formats/palette/palette.h"
#include "recipe/alignment.h"
#include "recipe/palette-layers.h"
#include "recipe/references.h"
#include "recipe/renames.h"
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
    .unset_label = N_ ("Found in the art"),
    .help = N_ ("Which named ramp of the palette files the art is drawn in") },
  { .name = "columns",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Ramps run _downward"),
    .help = N_ ("Ramps in palette layers and pictures run downward, with the base on the left") },
  { .name = "wrapped",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("A palette picture is one _list"),
    .help = N_ ("Read a palette picture as one list of colours, row by row") },
  { .name = "input-format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .label = N_ ("Format of palette files"),
    .help =
        N_ ("The format of the palette files to read, whatever their names and content suggest"),
    .choices = dye_palette_format_names,
    .choice_labels = dye_palette_format_labels,
    .unset_label = N_ ("Automatic") },
  { .name = "by-index",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_OF_IMAGE,
    .label = N_ ("Go by position in the colour _table"),
    .help = N_ ("Entry i of a ramp is the new colour of index i, and the sprite's own colour table "
                "is the base") },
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
    .flags = DYE_OPTION_OF_IMAGE,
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

DyeSpriteOptions
dye_arguments_sprite_options (const DyeArguments *arguments)
{
  return (DyeSpriteOptions){ .tolerance = dye_arguments_integer (arguments, "tolerance"),
                             .by_index = dye_arguments_has (arguments, "by-index"),
                             .frames = dye_arguments_frames (arguments) };
}

DyeSpriteOptions
dye_job_sprite_options (const DyeJob *job)
{
  return dye_arguments_sprite_options (job->arguments);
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

  if (written == NULL)
    return FALSE;
  dye_recipe_merge (recipe, written);
  if (text == NULL && path == NULL)
    dye_recipe_follow_renames (recipe, context->document);
  return TRUE;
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
  dye_part_align (part, context->table);

  const int same = dye_recipe_find_part (recipe, part->name);
  if (same >= 0)
    g_ptr_array_remove_index (recipe->parts, same);
  g_ptr_array_add (recipe->parts, g_steal_pointer (&part));
  return TRUE;
}

/* Without --variant or [variant] sections, every ramp is wanted. */
static void
drop_unwanted_misfits (DyeRecipe *recipe, DyeJob *job)
{
  g_autoptr (GPtrArray) wanted =
      dye_arguments_has (job->arguments, "variant") || recipe->variants->len > 0
          ? dye_job_list_variants (job, recipe, NULL)
          : NULL;

  if (wanted != NULL)
    dye_recipe_drop_misfits (recipe, wanted, job->reporter);
}

DyeRecipe *
dye_job_read_recipe (DyeJob *job, DyeDocument *document, GError **error)
{
  DyeSpriteOptions options = dye_job_sprite_options (job);
  const DyeRecipeContext context = { .document = document,
                                     .outputs = job->outputs,
                                     .reporter = job->reporter,
                                     .columns = dye_arguments_has (job->arguments, "columns"),
                                     .wrapped = dye_arguments_has (job->arguments, "wrapped"),
                                     .format = dye_arguments_text (job->arguments, "input-format"),
                                     .table = options.by_index ? document->table : NULL };

  if (options.by_index && document->table == NULL)
    return dye_fail_null (error,
                          _ ("\"%s\" is not an indexed picture, so --by-index has no colour table "
                             "to go by."),
                          document->name);

  g_autoptr (DyeRecipe) recipe = dye_arguments_has (job->arguments, "recipe-text")
                                     ? dye_recipe_new ()
                                     : dye_palette_layers_read (document, context.columns, error);
  for (guint i = 0; recipe != NULL && options.by_index && i < recipe->parts->len; i++)
    dye_part_align (recipe->parts->pdata[i], context.table);

  /* A sprite that is to be copied needs its variants, even if it is in none of the ramps. */
  options.is_lenient = g_strcmp0 (dye_arguments_text (job->arguments, "unmatched"), "copy") == 0;
  if (recipe == NULL || !add_written (recipe, job, &context, error)
      || !add_palettes (recipe, job, &context, error)
      || !dye_recipe_find_bases (recipe, document, &options, job->reporter, error))
    return NULL;
  drop_unwanted_misfits (recipe, job);
  return g_steal_pointer (&recipe);
}

GStrv
dye_list_recipe_files (const DyeArguments *arguments, const char *input)
{
  const char *text = dye_arguments_text (arguments, "recipe-text");
  const char *recipe = dye_arguments_text (arguments, "recipe");
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (const char *const *item = dye_arguments_list (arguments, "palette"); *item != NULL; item++)
    dye_reference_list_file (*item, ".", input, paths);
  if (text != NULL)
    dye_references_list (text, strlen (text), ".", input, paths);
  else if (recipe != NULL)
    {
      g_autofree char *path = dye_reference_expand (recipe, ".", input);
      g_autofree char *folder = g_path_get_dirname (path);

      /* A pipe can be read only once, which must be when the recipe is used. */
      g_autoptr (GBytes) bytes =
          g_file_test (path, G_FILE_TEST_IS_REGULAR) ? dye_read_file (path, NULL) : NULL;

      g_strv_builder_add (paths, path);
      if (bytes != NULL)
        dye_references_list (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), folder,
                             input, paths);
    }
  return g_strv_builder_end (paths);
}

static gboolean
is_dyed_from_the_art (const DyeRecipe *recipe, const DyePart *part)
{
  for (guint i = 0; part->anchor.a == 0 && part->base == NULL && i < recipe->variants->len; i++)
    {
      const DyeChoice *choice = dye_variant_find_choice (recipe->variants->pdata[i], part->name);

      if (choice != NULL && dye_filter_needs_anchor (choice->effects))
        return TRUE;
    }
  return FALSE;
}

/* The sheets of one character may differ in their main tones, and would then be dyed differently.
 * This is said once, for the first input. */
static void
note_found_anchors (const DyeJob *job, const DyeSprite *sprite)
{
  const DyeInput *first = job->inputs->len > 1 ? job->inputs->pdata[0] : NULL;

  if (first == NULL || g_strcmp0 (first->paths[0], sprite->document->path) != 0)
    return;
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePart *part = sprite->recipe->parts->pdata[i];

      if (is_dyed_from_the_art (sprite->recipe, part))
        dye_note (job->reporter,
                  _ ("Part \"%s\" is dyed from each sprite's own main tone. To give all sprites "
                     "the very same colours, add anchor=%s to it."),
                  part->name, dye_color_name (dye_sprite_anchor (sprite, i)).text);
    }
}

DyeSprite *
dye_job_new_sprite (DyeJob *job, DyeDocument *document, GError **error)
{
  const DyeSpriteOptions options = dye_job_sprite_options (job);
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, document, error);
  DyeSprite *sprite =
      recipe != NULL ? dye_sprite_new (document, recipe, &options, job->reporter, error) : NULL;

  if (sprite == NULL)
    return NULL;
  dye_job_warn_of_strokes (job, document);
  note_found_anchors (job, sprite);
  return sprite;
}

DyeSprite *
dye_job_new_colored_sprite (DyeJob *job, DyeDocument *document, GError **error)
{
  g_autoptr (DyeSprite) sprite = dye_job_new_sprite (job, document, error);

  if (sprite != NULL && sprite->recipe->parts->len == 0 && sprite->recipe->variants->len == 0)
    return dye_fail_null (error,
                          _ ("\"%s\" has no recipe. Add a layer called \"palette\", make one with "
                             "Filters > Spritedye > Colour Studio, or give --recipe or --palette."),
                          document->name);
  return g_steal_pointer (&sprite);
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
