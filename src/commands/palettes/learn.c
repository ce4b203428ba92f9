#include "analysis/art.h"
#include "analysis/learn/changes.h"
#include "analysis/learn/lesson.h"
#include "base/names.h"
#include "commands/inputs/file-input.h"
#include "commands/recipe-options.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"

static const DyeOption options[] = {
  { .name = "recolored",
    .kind = DYE_OPTION_LAYER,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "NAME",
    .label = N_ ("Recoloure_d layer"),
    .help = N_ ("A layer or group of the same image that is a recoloured copy") },
  { .name = "recolored-image",
    .kind = DYE_OPTION_IMAGE,
    .placeholder = "NAME",
    .label = N_ ("Or a_n open image"),
    .help = N_ ("In GIMP, another open image that is a recoloured copy of this one"),
    .unset_label = N_ ("None") },
  { .name = "recolored-file",
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_REPEATABLE | DYE_OPTION_OF_IMAGE,
    .placeholder = "FILE",
    .label = N_ ("Or _files"),
    .help = N_ ("A PNG, GIF or Aseprite file that is a recoloured copy of the whole image"),
    .unset_label = N_ ("None") },
  { .name = "layer",
    .kind = DYE_OPTION_LAYER,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME",
    .help = N_ ("The layer or group that --recolored is a copy of; in GIMP, the active one") },
  { .name = "majority",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Go by the _majority"),
    .help = N_ ("Where one colour became several, take the most common instead of failing") },
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .placeholder = "FILE",
    .label = N_ ("Write to a f_ile instead"),
    .help = N_ ("The .dye file to write; without it, GIMP keeps the recipe in the image") },
  { .name = "columns",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Ramps in the image's palette layers run downward") },
  { NULL },
};

/* The layer or group that was copied. Other files are copies of the whole image. */
static const DyeLayer *
find_original (const DyeJob *job, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "layer");

  if (!dye_arguments_has (job->arguments, "recolored"))
    return job->document->root;
  if (name != NULL)
    return dye_document_find_layer (job->document, name, error);
  if (!job->in_program && job->document->active != NULL)
    return job->document->active;
  (void) dye_fail_usage (error, _ ("Say which layer is the original, with --layer NAME."));
  return NULL;
}

/* The copies of the whole image: the other inputs, the files, and then the open image. */
static guint
count_images (const DyeJob *job)
{
  return job->inputs->len - 1
         + g_strv_length ((char **) dye_arguments_list (job->arguments, "recolored-file"))
         + dye_arguments_has (job->arguments, "recolored-image");
}

static DyeDocument *
open_file (DyeJob *job, const char *path, GError **error)
{
  g_autofree char *stem = dye_path_stem (path);
  g_autoptr (GPtrArray) inputs = dye_inputs_new ();
  DyeInput *input = dye_file_input_new (stem);

  g_ptr_array_add (inputs, input);
  dye_file_input_add (input, stem, path);
  dye_outputs_add_input (job->outputs, path);
  return input->open (input, error);
}

static DyeDocument *
open_image (DyeJob *job, guint index, GError **error)
{
  if (index + 1 < job->inputs->len)
    return dye_job_open (job, index + 1, error);

  const char *path =
      dye_arguments_list (job->arguments, "recolored-file")[index + 1 - job->inputs->len];
  if (path != NULL)
    return open_file (job, path, error);

  const char *name = dye_arguments_text (job->arguments, "recolored-image");
  const DyeDocumentClass *host = job->document->host;
  DyeDocument *image = host->open_image != NULL ? host->open_image (job->document, name) : NULL;
  return image != NULL ? image
                       : dye_fail_null (error, _ ("No image called \"%s\" is open in GIMP."), name);
}

static gboolean
study_copies (DyeJob *job, DyeLesson *lesson, GError **error)
{
  for (guint i = 0; i < count_images (job); i++)
    {
      g_autoptr (DyeDocument) copy = open_image (job, i, error);

      if (copy == NULL || !dye_lesson_study_image (lesson, copy, error))
        return FALSE;
    }
  for (const char *const *each = dye_arguments_list (job->arguments, "recolored"); *each; each++)
    {
      const DyeLayer *copy = dye_document_find_layer (job->document, *each, error);

      if (copy == NULL || !dye_lesson_study_layer (lesson, copy, error))
        return FALSE;
      if (copy->visible)
        dye_note (job->reporter, _ ("Hide \"%s\" before you recolour, or it will count as art."),
                  copy->name);
    }
  return TRUE;
}

static gboolean
judge_splits (const DyeJob *job, const DyeSplits *splits, GError **error)
{
  if (splits->n_pixels == 0)
    return TRUE;
  if (!dye_arguments_has (job->arguments, "majority"))
    return dye_fail (error,
                     g_dngettext (GETTEXT_PACKAGE,
                                  "A ramp gives a colour one result, and %lu pixel has another. "
                                  "Mend it, or add --majority to take the most common:%s",
                                  "A ramp gives a colour one result, and %lu pixels have another. "
                                  "Mend them, or add --majority to take the most common:%s",
                                  splits->n_pixels),
                     splits->n_pixels, splits->lines->str);
  dye_warn (job->reporter,
            g_dngettext (GETTEXT_PACKAGE, "By the majority, the recipe gets %lu pixel wrong:%s",
                         "By the majority, the recipe gets %lu pixels wrong:%s", splits->n_pixels),
            splits->n_pixels, splits->lines->str);
  return TRUE;
}

/* Bakes the recipe as it was written, since a copy can differ in more than its colours. */
static gboolean
verify (DyeJob *job, const char *text, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_parse (text, strlen (text), _ ("The learnt recipe"),
                                                   NULL, &(DyeRecipeContext){ NULL }, error);
  g_autoptr (DyeSprite) sprite =
      recipe != NULL ? dye_sprite_new (job->document, recipe, NULL, NULL, error) : NULL;
  g_autoptr (GPtrArray) variants = sprite != NULL ? dye_variants_list (recipe, error) : NULL;

  for (guint i = 0; variants != NULL && i < variants->len; i++)
    {
      g_autoptr (DyeDocument) document = open_image (job, i, error);
      g_autoptr (DyeSprite) copy =
          document != NULL ? dye_sprite_new_bare (document, NULL, error) : NULL;
      DyeCount wrong = { 0 };

      if (copy == NULL || !dye_count_differences (sprite, variants->pdata[i], copy, &wrong, error))
        return FALSE;
      if (wrong.count == 0)
        continue;

      g_autofree char *problem = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE,
                       "\"%s\" differs in more than the colours of its layers: the recipe gets %u "
                       "pixel wrong, at %d, %d.",
                       "\"%s\" differs in more than the colours of its layers: the recipe gets %u "
                       "pixels wrong, the first at %d, %d.",
                       wrong.count),
          copy->document->name, wrong.count, wrong.x, wrong.y);
      if (!dye_arguments_has (job->arguments, "majority"))
        return dye_fail (error, _ ("%s Add --majority to write it all the same."), problem);
      dye_warn (job->reporter, "%s", problem);
    }
  return variants != NULL;
}

static gboolean
check_usage (const DyeJob *job, GError **error)
{
  const gboolean names_layers = dye_arguments_has (job->arguments, "recolored");

  if (count_images (job) == 0 && !names_layers && !job->in_program)
    return dye_fail_usage (error, _ ("Choose the recoloured copy, with --recolored, "
                                     "--recolored-image or --recolored-file."));
  if (count_images (job) > 0 && names_layers && !job->in_program)
    return dye_fail_usage (error, _ ("A layer is a copy of the active layer, and an image or file "
                                     "is one of the whole image. Learn from one kind at a time."));
  if (count_images (job) == 0 && !names_layers)
    return dye_fail_usage (error,
                           _ ("learn needs a recoloured copy: another file, or a layer named "
                              "by --recolored."));
  if (count_images (job) > 0 && (names_layers || dye_arguments_has (job->arguments, "layer")))
    return dye_fail_usage (error, _ ("--layer and --recolored name layers of one image, so give "
                                     "only that image."));
  return TRUE;
}

/* Adds the @learnt parts to the image's recipe, on their palette layers where they have any. */
static gboolean
store (DyeJob *job, const DyeRecipe *learnt, GError **error)
{
  DyeDocument *document = job->document;
  g_autoptr (DyeSprite) sprite = dye_job_new_sprite (job, document, error);
  g_autoptr (DyeRecipe) recipe = sprite != NULL ? dye_recipe_copy (sprite->recipe) : NULL;
  g_autoptr (GPtrArray) painted = g_ptr_array_new ();

  if (recipe == NULL)
    return FALSE;
  for (guint i = 0; i < learnt->parts->len; i++)
    {
      DyePart *part = dye_recipe_absorb (recipe, sprite, learnt->parts->pdata[i], error);

      if (part == NULL)
        return FALSE;

      /* Where a palette layer could not hold the colours, a stored base takes its place. */
      if (!document->holds_any_color)
        g_clear_pointer (&part->palette_layer, g_free);
      if (part->palette_layer != NULL && !g_ptr_array_find (painted, part, NULL))
        g_ptr_array_add (painted, part);
    }
  if (!dye_recipe_check (recipe, error))
    return FALSE;

  for (guint i = 0; i < painted->len; i++)
    {
      DyePart *part = painted->pdata[i];

      part->n_layer_ramps = part->ramps->len;
      if (!dye_palette_layer_write (document, part, dye_arguments_has (job->arguments, "columns"),
                                    error))
        return FALSE;
    }

  g_autofree char *text = dye_recipe_print (recipe, FALSE);
  document->host->store_recipe (document, text);
  return TRUE;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");

  if (!check_usage (job, error) || dye_job_document (job, error) == NULL)
    return FALSE;

  const DyeLayer *original = find_original (job, error);
  g_autoptr (DyeLesson) lesson =
      original != NULL ? dye_lesson_new (job->document, original, error) : NULL;

  if (lesson == NULL || !study_copies (job, lesson, error)
      || !(dye_lesson_goes_by_index (lesson) || judge_splits (job, &lesson->splits, error)))
    return FALSE;

  const gboolean should_be_exact =
      count_images (job) > 0 && (lesson->splits.n_pixels == 0 || dye_lesson_goes_by_index (lesson));
  g_autoptr (DyeRecipe) recipe = dye_lesson_conclude (lesson, error);
  g_autofree char *text = recipe != NULL ? dye_recipe_print (recipe, TRUE) : NULL;

  if (text == NULL || (should_be_exact && !verify (job, text, error)))
    return FALSE;
  if (path != NULL)
    return dye_outputs_write (job->outputs, path, text, strlen (text), error);
  if (!job->in_program && !store (job, recipe, error))
    return FALSE;
  g_string_append (job->report, text);
  return TRUE;
}

const DyeCommand dye_command_learn = {
  .name = "learn",
  .label = N_ ("Learn Ramp_s..."),
  .summary = N_ ("Work out the recipe from recoloured copies"),
  .description = N_ ("Compares a sprite with recoloured copies of it, and writes the recipe that "
                     "makes them: a part for each layer that changed, and a ramp named after each "
                     "copy. In GIMP the active layer or group is the original of a layer, and the "
                     "whole image that of another image or a file."),
  .usage = "BASE OTHER... -o OUT.dye",
  .examples = "spritedye learn hair.png chestnut.png raven.png -o hair.dye\n"
              "spritedye learn witch.xcf frost=old/witch2.png -o learnt.dye\n",
  .options = { options, dye_frame_options },
  .arguments = { "recolored" },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};
