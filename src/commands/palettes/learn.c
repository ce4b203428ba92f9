#include "analysis/changes.h"
#include "analysis/fitting.h"
#include "base/names.h"
#include "commands/palettes/learn-store.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"

static const DyeOption options[] = {
  { .name = "recolored",
    .kind = DYE_OPTION_LAYER,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "NAME",
    .label = N_ ("_Recoloured copy"),
    .help = N_ ("A layer or group of the same image that is a recoloured copy") },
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

typedef struct
{
  DyeJob *job;
  DyeSprite *original; /* with no parts */
  GPtrArray *layers;   /* of the original */
  GPtrArray *names;    /* of the copies */
  GPtrArray *settled;  /* for each layer, an array with a table for each copy */
  DyeSplits splits;
} Lesson;

static void
lesson_clear (Lesson *lesson)
{
  g_clear_pointer (&lesson->original, dye_sprite_free);
  g_clear_pointer (&lesson->layers, g_ptr_array_unref);
  g_ptr_array_unref (lesson->names);
  g_ptr_array_unref (lesson->settled);
  g_string_free (lesson->splits.lines, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lesson, lesson_clear)

static DyeSprite *
open_plain (DyeJob *job, guint index, GError **error)
{
  g_autoptr (DyeDocument) document = dye_job_open (job, index, error);
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();

  return document != NULL ? dye_sprite_new (document, no_parts, NULL, NULL, error) : NULL;
}

static gboolean
choose_layers (Lesson *lesson, const DyeLayer *top, GError **error)
{
  lesson->layers = dye_list_shown_layers (lesson->original, top);
  while (lesson->settled->len < lesson->layers->len)
    g_ptr_array_add (lesson->settled,
                     g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref));
  return lesson->layers->len > 0
         || dye_fail (error, _ ("\"%s\" has no layers of art."), lesson->original->document->name);
}

/* Takes over @changes, which is NULL after a failure. */
static gboolean
add_copy (Lesson *lesson, const char *name, GPtrArray *changes, GError **error)
{
  g_autoptr (GPtrArray) owned = changes;

  if (owned == NULL)
    return FALSE;
  if (dye_name_equal (name, DYE_BASE)
      || g_ptr_array_find_with_equal_func (lesson->names, name, (GEqualFunc) dye_name_equal, NULL))
    return dye_fail (error,
                     _ ("A ramp is named after its copy, and \"%s\" is taken. Rename the copy, or "
                        "give it as NAME=PATH."),
                     name);

  g_ptr_array_add (lesson->names, g_utf8_make_valid (name, -1));
  for (guint i = 0; i < lesson->layers->len; i++)
    g_ptr_array_add (lesson->settled->pdata[i],
                     dye_changes_settle (owned->pdata[i], name,
                                         ((const DyeLayer *) lesson->layers->pdata[i])->name,
                                         &lesson->splits));
  return TRUE;
}

static gboolean
study_inputs (Lesson *lesson, GError **error)
{
  DyeJob *job = lesson->job;

  if (!choose_layers (lesson, job->document->root, error))
    return FALSE;
  for (guint i = 1; i < job->inputs->len; i++)
    {
      g_autoptr (DyeSprite) copy = open_plain (job, i, error);

      if (copy == NULL
          || !add_copy (lesson, copy->document->name,
                        dye_changes_in_sprite (lesson->original, lesson->layers, copy, error),
                        error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
study_layers (Lesson *lesson, GError **error)
{
  DyeJob *job = lesson->job;
  const char *name = dye_arguments_text (job->arguments, "layer");
  const DyeLayer *original = job->document->active;

  if (name == NULL && (job->in_program || original == NULL))
    return dye_fail_usage (error, _ ("Say which layer is the original, with --layer NAME."));
  if (name != NULL)
    original = dye_document_find_layer (job->document, name, error);
  if (original == NULL || !choose_layers (lesson, original, error))
    return FALSE;

  for (const char *const *each = dye_arguments_list (job->arguments, "recolored"); *each; each++)
    {
      const DyeLayer *copy = dye_document_find_layer (job->document, *each, error);

      if (copy == NULL
          || !add_copy (lesson, copy->name,
                        dye_changes_in_layer (lesson->original, original, copy, error), error))
        return FALSE;
      if (copy->visible)
        dye_note (job->reporter, _ ("Hide \"%s\" before you recolour, or it will count as art."),
                  copy->name);
    }
  return TRUE;
}

static gboolean
judge_splits (const Lesson *lesson, GError **error)
{
  const DyeSplits *splits = &lesson->splits;

  if (splits->n_pixels == 0)
    return TRUE;
  if (!dye_arguments_has (lesson->job->arguments, "majority"))
    return dye_fail (error,
                     g_dngettext (GETTEXT_PACKAGE,
                                  "A ramp gives a colour one result, and %lu pixel has another. "
                                  "Mend it, or add --majority to take the most common:%s",
                                  "A ramp gives a colour one result, and %lu pixels have another. "
                                  "Mend them, or add --majority to take the most common:%s",
                                  splits->n_pixels),
                     splits->n_pixels, splits->lines->str);
  dye_warn (lesson->job->reporter,
            g_dngettext (GETTEXT_PACKAGE, "By the majority, the recipe gets %lu pixel wrong:%s",
                         "By the majority, the recipe gets %lu pixels wrong:%s", splits->n_pixels),
            splits->n_pixels, splits->lines->str);
  return TRUE;
}

static DyeRecipe *
fit_recipe (const Lesson *lesson, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();

  for (guint i = 0; i < lesson->layers->len; i++)
    {
      g_autofree char *name = g_utf8_make_valid (((DyeLayer *) lesson->layers->pdata[i])->name, -1);
      g_autoptr (DyePart) part =
          dye_part_fit (name, lesson->settled->pdata[i], lesson->names, error);

      if (part == NULL)
        return NULL;
      if (part->base->length > 0)
        g_ptr_array_add (recipe->parts, g_steal_pointer (&part));
    }
  if (recipe->parts->len == 0)
    return dye_fail_null (error,
                          _ ("No colour of \"%s\" is changed, so there is nothing to learn."),
                          lesson->original->document->name);
  return g_steal_pointer (&recipe);
}

/* Bakes the recipe as it was written, since copies can differ in more than their layers' colours.
 */
static gboolean
verify (const Lesson *lesson, const char *text, GError **error)
{
  DyeJob *job = lesson->job;
  g_autoptr (DyeRecipe) recipe = dye_recipe_parse (text, strlen (text), _ ("The learnt recipe"),
                                                   NULL, &(DyeRecipeContext){ NULL }, error);
  g_autoptr (DyeSprite) sprite =
      recipe != NULL ? dye_sprite_new (job->document, recipe, NULL, NULL, error) : NULL;
  g_autoptr (GPtrArray) variants = sprite != NULL ? dye_variants_list (recipe, error) : NULL;

  for (guint i = 0; variants != NULL && i < variants->len; i++)
    {
      g_autoptr (DyeSprite) copy = open_plain (job, i + 1, error);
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

  if (job->inputs->len == 1 && !names_layers)
    return dye_fail_usage (error,
                           _ ("learn needs a recoloured copy: another file, or a layer named "
                              "by --recolored."));
  if (job->inputs->len > 1 && (names_layers || dye_arguments_has (job->arguments, "layer")))
    return dye_fail_usage (error, _ ("--layer and --recolored name layers of one image, so give "
                                     "only that image."));
  return TRUE;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  const gboolean has_copies = job->inputs->len > 1;
  g_auto (Lesson) lesson = {
    .job = job,
    .names = g_ptr_array_new_with_free_func (g_free),
    .settled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .splits.lines = g_string_new (NULL),
  };

  if (!check_usage (job, error) || dye_job_document (job, error) == NULL)
    return FALSE;
  lesson.original = open_plain (job, 0, error);
  if (lesson.original == NULL || !(has_copies ? study_inputs : study_layers) (&lesson, error)
      || !judge_splits (&lesson, error))
    return FALSE;

  g_autoptr (DyeRecipe) recipe = fit_recipe (&lesson, error);
  g_autofree char *text = recipe != NULL ? dye_recipe_print (recipe, TRUE) : NULL;
  if (text == NULL || (has_copies && lesson.splits.n_pixels == 0 && !verify (&lesson, text, error)))
    return FALSE;
  if (path != NULL)
    return dye_outputs_write (job->outputs, path, text, strlen (text), error);
  if (!job->in_program && !dye_job_store_learnt (job, recipe, error))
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
                     "copy. In GIMP the active layer or group is the original."),
  .usage = "BASE OTHER... -o OUT.dye",
  .examples = "spritedye learn hair.png chestnut.png raven.png -o hair.dye\n"
              "spritedye learn witch.xcf frost=old/witch2.png -o learnt.dye\n",
  .options = { options },
  .arguments = { "recolored" },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};
