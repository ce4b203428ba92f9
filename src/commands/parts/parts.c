#include "analysis/finder.h"
#include "analysis/part-edits.h"
#include "analysis/wardrobe.h"
#include "base/names.h"
#include "commands/recipe-options.h"
#include "recipe/mask-files.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-store.h"
#include "recipe/references.h"
#include "recipe/values.h"

static const char *const *
list_kinds (void)
{
  static const char *const kinds[] = { "pixel", "painted", NULL };

  return kinds;
}

static const char *const *
list_kind_labels (void)
{
  static const char *const labels[] = { N_ ("Pixel art"), N_ ("Painted"), NULL };

  return labels;
}

static const DyeOption options[] = {
  { .name = "pick",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_REPEATABLE | DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME=X,Y",
    .help = N_ ("Put this pixel of the first input in the part NAME; 0,0 is the top left") },
  { .name = "skip",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_REPEATABLE | DYE_OPTION_NO_DIALOG,
    .placeholder = "X,Y",
    .help = N_ ("Keep this pixel of the first input out of all parts; in painted art, NAME=X,Y "
                "keeps it out of that part only") },
  { .name = "variants",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("_Variants to propose"),
    .help = N_ ("How many variants to propose"),
    .fallback = "3",
    .maximum = 1000 },
  { .name = "seed",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("_Shuffle number"),
    .help = N_ ("Another number proposes other variants, and the same number the same ones"),
    .fallback = "0",
    .maximum = G_MAXINT },
  { .name = "project-palette",
    .kind = DYE_OPTION_FILE,
    .placeholder = "FILE",
    .label = N_ ("Project _palette"),
    .help = N_ ("Keep the variants among the colours of this palette file") },
  { .name = "kind",
    .kind = DYE_OPTION_CHOICE,
    .flags = DYE_OPTION_OF_IMAGE,
    .placeholder = "KIND",
    .label = N_ ("_Kind of art"),
    .help = N_ ("By default, art of more than 256 colours is taken as painted"),
    .choices = list_kinds,
    .choice_labels = list_kind_labels,
    .unset_label = N_ ("Automatic") },
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .placeholder = "FILE",
    .label = N_ ("Write to a f_ile instead"),
    .help = N_ ("The .dye file to write, with any masks beside it; without it, GIMP keeps the "
                "recipe in the image") },
  { NULL },
};

static void
pick_clear (void *data)
{
  g_free ((char *) ((DyePick *) data)->part);
  g_free ((char *) ((DyePick *) data)->not_in);
}

/* Adds the pixels of a @text such as "hair=12,5" to @picks. A skip needs no name. */
static gboolean
add_picks (GArray *picks, const char *text, gboolean are_skips)
{
  const char *sign = strrchr (text, '=');
  g_autofree char *name = sign != NULL ? g_strstrip (g_strndup (text, sign - text)) : NULL;
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (DyePoint));

  if ((name != NULL ? *name == '\0' : !are_skips)
      || !dye_parse_points (sign != NULL ? sign + 1 : text, points, NULL))
    return FALSE;
  for (guint i = 0; i < points->len; i++)
    {
      const DyePick pick = { .part = are_skips ? NULL : g_strdup (name),
                             .point = g_array_index (points, DyePoint, i),
                             .not_in = are_skips ? g_strdup (name) : NULL };

      g_array_append_val (picks, pick);
    }
  return points->len > 0;
}

static gboolean
read_picks (const DyeArguments *arguments, GArray *picks, GError **error)
{
  for (const char *const *text = dye_arguments_list (arguments, "pick"); *text != NULL; text++)
    if (!add_picks (picks, *text, FALSE))
      return dye_fail_usage (error,
                             _ ("--pick takes a name and a pixel, counted from 0 at the top "
                                "left, such as hair=12,5. \"%s\" is not that."),
                             *text);
  for (const char *const *text = dye_arguments_list (arguments, "skip"); *text != NULL; text++)
    if (!add_picks (picks, *text, TRUE))
      return dye_fail_usage (error,
                             _ ("--skip takes a pixel, counted from 0 at the top left, such as "
                                "12,5. \"%s\" is not that."),
                             *text);
  return TRUE;
}

static GArray *
list_picks (const DyeArguments *arguments, GError **error)
{
  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (DyePick));

  g_array_set_clear_func (picks, pick_clear);
  return read_picks (arguments, picks, error) ? g_steal_pointer (&picks) : NULL;
}

static gboolean
check (const DyeJob *job, GError **error)
{
  g_autoptr (GArray) picks = list_picks (job->arguments, error);

  if (picks != NULL && job->inputs->len > 1 && !dye_arguments_has (job->arguments, "output"))
    return dye_fail_usage (error, _ ("Several sheets need masks of their own, so say where the "
                                     "recipe goes, with -o FILE.dye."));
  return picks != NULL;
}

/* Adds to @names what {name} stands for beside each input. */
static DyeFinder *
read_sheets (DyeJob *job, GPtrArray *names, GError **error)
{
  DyeSpriteOptions sprite_options = dye_job_sprite_options (job);
  const char *word = dye_arguments_text (job->arguments, "kind");
  const DyeArtKind kind = word == NULL                  ? DYE_ART_ANY
                          : g_str_equal (word, "pixel") ? DYE_ART_PIXEL
                                                        : DYE_ART_PAINTED;
  g_autoptr (DyeFinder) finder = NULL;

  /* The frames of a GIF that GIMP has opened share their parts, whether the user says so or not. */
  sprite_options.frames.from_layers |=
      !dye_arguments_has (job->arguments, "frame") && dye_layers_look_like_frames (job->document);
  for (guint i = 0; i < job->inputs->len; i++)
    {
      g_autoptr (DyeDocument) document = dye_job_open (job, i, error);

      if (document != NULL && i == 0)
        finder = dye_finder_new (document, &sprite_options, kind, error);
      if (document == NULL || finder == NULL
          || (i > 0 && !dye_finder_add_sheet (finder, document, error)))
        return NULL;
      g_ptr_array_add (names, dye_reference_locate ("{name}", ".", document, NULL));
    }
  return g_steal_pointer (&finder);
}

static gboolean
check_found (DyeJob *job, const DyeFinder *finder, const DyeRecipe *recipe, GError **error)
{
  const char *name = job->document->name;

  if (recipe->parts->len == 0 && dye_finder_is_painted (finder))
    return dye_fail (error,
                     _ ("\"%s\" is painted art, whose parts are found from clicks. Click on them "
                        "in the studio. Or give a few for each, such as --pick hair=120,40, and "
                        "--skip for what is to stay. If it is pixel art, add --kind pixel."),
                     name);
  if (recipe->parts->len == 0)
    return dye_fail (error,
                     dye_finder_has_one_color (finder)
                         ? _ ("\"%s\" has only one colour, so it has no parts to find.")
                         : _ ("\"%s\" has nothing left to make a part of."),
                     name);
  if (dye_finder_has_one_color (finder))
    dye_warn (job->reporter,
              _ ("\"%s\" has only one colour, so no parts can be told apart, and its variants have "
                 "no shading."),
              name);
  return TRUE;
}

/* Palette layers count beside any recipe, so their parts take the place of those that were found on
 * the same layers. */
static gboolean
keep_palette_layers (DyeJob *job, DyeRecipe *recipe, gboolean has_picks, GError **error)
{
  g_autoptr (DyeRecipe) painted = dye_palette_layers_read (job->document, FALSE, error);

  if (painted == NULL || painted->parts->len == 0)
    return painted != NULL;
  if (has_picks)
    return dye_fail (error,
                     _ ("\"%s\" takes its parts from its palette layers. To pick other parts, "
                        "rename or remove those layers first."),
                     job->document->name);
  return dye_recipe_yield_to (recipe, painted, job->document, error);
}

/* The palette that was named, or else that of the recipe which is being replaced. */
static gboolean
choose_palette (DyeJob *job, DyeRecipe *recipe, GError **error)
{
  const char *reference = dye_arguments_text (job->arguments, "project-palette");
  const char *stored = job->document->stored_recipe;
  const DyeRecipeContext context = { job->document, job->outputs, job->reporter };

  if (reference != NULL)
    {
      g_autoptr (DyeRamp) colors = dye_reference_read_colors (reference, ".", &context, error);

      recipe->palette = colors != NULL ? dye_ramp_copy_distinct (colors) : NULL;
      return colors != NULL;
    }

  g_autoptr (DyeRecipe) old =
      stored != NULL ? dye_recipe_parse (stored, strlen (stored), "", NULL, &context, NULL) : NULL;

  recipe->palette = old != NULL ? g_steal_pointer (&old->palette) : NULL;
  return TRUE;
}

static char *
summarize (const DyeRecipe *recipe)
{
  const guint count = recipe->parts->len;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((const DyePart *) recipe->parts->pdata[i])->name);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Found %u part: %s.", "Found %u parts: %s.", count), count,
      names->str);
}

static char *
mask_path (const char *recipe_path, const char *sheet, const DyePart *part)
{
  g_autofree char *safe_name = dye_name_for_file (part->name);
  g_autofree char *ending = g_strconcat (".", sheet, ".", safe_name, ".png", NULL);

  return dye_path_with_ending (recipe_path, ending);
}

/* Writes each sheet's masks as STEM.SHEET.PART.png, and makes the first recipe refer to them all.
 */
static gboolean
write_masks_by_sheet (DyeJob *job, const GPtrArray *recipes, GPtrArray *names, const char *path,
                      GError **error)
{
  const GPtrArray *parts = ((const DyeRecipe *) recipes->pdata[0])->parts;

  for (guint i = 0; i < parts->len; i++)
    {
      DyePart *part = parts->pdata[i];
      g_autofree char *pattern = mask_path (path, "{name}", part);

      for (guint sheet = 0; part->mask_image != NULL && sheet < recipes->len; sheet++)
        {
          const DyeRecipe *own = recipes->pdata[sheet];
          const DyePart *same = own->parts->pdata[dye_recipe_find_part (own, part->name)];
          g_autofree char *file = mask_path (path, names->pdata[sheet], part);
          guint first;

          g_ptr_array_find_with_equal_func (names, names->pdata[sheet], (GEqualFunc) dye_name_equal,
                                            &first);
          if (first < sheet)
            return dye_fail (error,
                             _ ("Masks are named after their sheet, and two sheets are called "
                                "\"%s\". Rename one, or give each a recipe of its own."),
                             (const char *) names->pdata[sheet]);
          if (!dye_part_write_mask (same, job->outputs, file, error))
            return FALSE;
        }
      if (part->mask_image != NULL)
        part->mask_file = g_path_get_basename (pattern);
    }
  return TRUE;
}

/* @recipes has one for each of the inputs called @names. */
static gboolean
deliver (DyeJob *job, const GPtrArray *recipes, GPtrArray *names, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  DyeRecipe *recipe = recipes->pdata[0];
  g_autofree char *summary = summarize (recipe);

  if (path != NULL || job->in_program)
    dye_note (job->reporter, "%s", summary);
  if (path != NULL)
    return (recipes->len == 1 || write_masks_by_sheet (job, recipes, names, path, error))
           && dye_recipe_write (recipe, path, job->outputs, error);
  if (!job->in_program && !dye_recipe_move_masks_to_channels (recipe, job->document, error))
    return FALSE;

  g_autofree char *text = dye_recipe_print (recipe, job->in_program);

  if (job->in_program)
    g_string_append (job->report, text);
  else
    {
      job->document->host->store_recipe (job->document, text);
      g_string_append_printf (job->report, "%s\n", summary);
    }
  return TRUE;
}

static gboolean
run (DyeJob *job, GError **error)
{
  g_autoptr (GArray) picks = list_picks (job->arguments, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DyeFinder) finder =
      dye_job_document (job, error) != NULL ? read_sheets (job, names, error) : NULL;
  g_autoptr (GPtrArray) recipes = finder != NULL ? dye_finder_find (finder, picks, error) : NULL;
  DyeRecipe *recipe = recipes != NULL ? recipes->pdata[0] : NULL;

  if (recipe == NULL || !keep_palette_layers (job, recipe, picks->len > 0, error)
      || !check_found (job, finder, recipe, error) || !choose_palette (job, recipe, error))
    return FALSE;
  dye_recipe_propose_variants (recipe, dye_arguments_integer (job->arguments, "variants"),
                               dye_arguments_integer (job->arguments, "seed"));
  return deliver (job, recipes, names, error);
}

const DyeCommand dye_command_parts = {
  .name = "parts",
  .label = N_ ("Find _Parts..."),
  .summary = N_ ("Find the parts of a sprite, and propose variants"),
  .description = N_ ("Writes a recipe that bake takes as it is. Flat pixel art needs no help, and "
                     "a pick for each part makes it more exact. Layered art gets a part for each "
                     "layer. Painted art gets a soft mask for each part that is picked. Several "
                     "sheets of one character get the same parts. In GIMP the recipe replaces the "
                     "one in the image."),
  .usage = "IN... [--pick NAME=X,Y]... [--skip X,Y]... [--variants N] -o OUT.dye",
  .examples = "spritedye parts scout.png -o scout.dye\n"
              "spritedye parts walk.png jump.png --pick cape=20,31 --variants 8 -o hero.dye\n"
              "spritedye parts girl.png --pick dress=160,400 --skip 170,130 -o girl.dye\n",
  .options = { options, dye_frame_options },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .check = check,
  .run = run,
};
