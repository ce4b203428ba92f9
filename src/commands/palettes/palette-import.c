#include "base/names.h"
#include "commands/job.h"
#include "formats/palette/palette.h"
#include "recipe/alignment.h"
#include "recipe/palette-layers.h"
#include "recipe/references.h"
#include "recolor/base-search.h"

static const DyeOption options[] = {
  { .name = "file",
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "FILE",
    .label = N_ ("F_ile"),
    .help = N_ ("A palette of any format; FILE#GROUP/NAME takes only some of its ramps") },
  { .name = "part",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("For the par_t"),
    .help = N_ ("The layer or group that the ramps are for; by default, all the art") },
  { .name = "base",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("_Base ramp"),
    .help = N_ ("Which named ramp the art is drawn in; by default, the one that covers most") },
  { .name = "format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .label = N_ ("_Format"),
    .help = N_ ("The format of the file, where its content does not settle it"),
    .choices = dye_palette_format_names },
  { .name = "replace",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Re_place the part's palette layer"),
    .help = N_ ("Start the part's palette layer anew, instead of adding ramps to it") },
  { .name = "columns",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Ramps run _downward"),
    .help = N_ ("Ramps in palette layers and pictures run downward, with the base on the left") },
  { .name = "gimp-palette",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Add to _GIMP's palettes instead"),
    .help = N_ ("Make a GIMP palette of each ramp, instead of a palette layer") },
  { NULL },
};

typedef struct
{
  const DyeArguments *arguments;
  DyeRecipeContext context;
  const DyeRecipe *layers; /* what the image's palette layers hold */
} Import;

static DyePalette *
read_file (const Import *import, DyeReporter *reporter, GError **error)
{
  const DyePaletteOptions reading = { .format = import->context.format,
                                      .columns = import->context.columns,
                                      .reporter = reporter,
                                      .whole_names = TRUE };

  return dye_palette_read (dye_arguments_text (import->arguments, "file"), NULL, &reading, error);
}

static gboolean
has_alpha (const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    if (ramp->entries[i].color.a < 255)
      return TRUE;
  return FALSE;
}

static gboolean
add_to_gimp (const Import *import, GError **error)
{
  DyeDocument *document = import->context.document;
  DyeReporter *reporter = import->context.reporter;
  g_autoptr (DyePalette) palette = read_file (import, reporter, error);

  if (palette == NULL)
    return FALSE;

  g_autoptr (GPtrArray) ramps = dye_palette_resolve (palette->ramps);
  g_autofree char *stem = dye_path_stem (palette->path);
  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];
      g_autofree char *row = i > 0 ? g_strdup_printf ("%u", i) : NULL;
      g_autofree char *name = g_strjoin (" ", stem, ramp->name != NULL ? ramp->name : row, NULL);
      g_autoptr (DyeRamp) named = dye_ramp_copy (ramp, name);

      if (has_alpha (ramp))
        dye_warn (reporter, _ ("GIMP's palettes have no alpha, so \"%s\" is made opaque."), name);
      document->host->add_palette (document, named);
    }
  return TRUE;
}

/* A ramp that comes again takes the place of the older one. */
static void
replace_older (DyePart *part, guint n_older)
{
  for (guint i = n_older; i < part->ramps->len; i++)
    for (guint j = 0; j < n_older; j++)
      if (dye_name_equal (((DyeRamp *) part->ramps->pdata[i])->name,
                          ((DyeRamp *) part->ramps->pdata[j])->name))
        {
          dye_ramp_free (part->ramps->pdata[j]);
          part->ramps->pdata[j] = g_ptr_array_steal_index (part->ramps, i--);
          break;
        }
}

/* The part called @name as its palette layer has it, or a new one. */
static DyePart *
start_part (const Import *import, const char *name)
{
  const int index = dye_recipe_find_part (import->layers, name);
  DyePart *part =
      index >= 0 ? dye_part_copy (import->layers->parts->pdata[index]) : dye_part_new (name);

  g_clear_pointer (&part->where, g_free);
  if (dye_arguments_has (import->arguments, "replace"))
    g_ptr_array_set_size (part->ramps, 0);
  if (dye_arguments_has (import->arguments, "replace")
      || dye_arguments_has (import->arguments, "base"))
    g_clear_pointer (&part->base, dye_ramp_free);
  return part;
}

static gboolean
import_part (const Import *import, const char *name, const char *reference, GError **error)
{
  const DyeRecipeContext *context = &import->context;
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  DyePart *part = start_part (import, name);
  const guint n_older = part->ramps->len;

  g_ptr_array_add (recipe->parts, part);
  if (!dye_part_add_palettes (part, (const char *[]){ reference, NULL }, ".",
                              dye_arguments_text (import->arguments, "base"), context, error))
    return FALSE;
  replace_older (part, n_older);
  dye_part_align (part, NULL);

  /* One ramp alone needs no seeking: it can only be the base. */
  if (part->base == NULL && part->ramps->len == 1)
    part->base = g_ptr_array_steal_index (part->ramps, 0);
  if (!dye_recipe_find_bases (recipe, context->document, NULL, context->reporter, error)
      || !dye_recipe_check (recipe, error))
    return dye_error_locate (error, reference);
  return dye_palette_layer_write (context->document, part, context->columns, error);
}

/* The groups of the ramps that the job's file gives, each once. */
static GPtrArray *
list_groups (const DyePalette *palette)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; palette != NULL && i < palette->ramps->len; i++)
    {
      const char *name = ((const DyeRamp *) palette->ramps->pdata[i])->name;
      const char *slash = name != NULL ? strchr (name, '/') : NULL;
      g_autofree char *group = slash != NULL ? g_strndup (name, slash - name) : NULL;

      if (group != NULL && !g_ptr_array_find_with_equal_func (groups, group, g_str_equal, NULL))
        g_ptr_array_add (groups, g_steal_pointer (&group));
    }
  return groups;
}

/* Each group that is called like a layer becomes the part of that layer. */
static gboolean
import_groups (const Import *import, const char *path, const GPtrArray *groups, GError **error)
{
  g_autoptr (GString) left_out = g_string_new (NULL);
  guint n_imported = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const char *group = groups->pdata[i];
      const DyeLayer *layer = dye_document_find_layer (import->context.document, group, NULL);
      g_autofree char *reference = g_strjoin ("#", path, group, NULL);

      if (layer == NULL)
        g_string_append_printf (left_out, "%s%s", left_out->len > 0 ? ", " : "", group);
      else if (!import_part (import, layer->name, reference, error))
        return FALSE;
      n_imported += layer != NULL;
    }
  if (n_imported == 0)
    return dye_fail (error,
                     _ ("%s holds groups of ramps, and none is called like a layer: %s. Choose one "
                        "by adding #GROUP to the file's name."),
                     path, left_out->str);
  if (left_out->len > 0)
    dye_warn (import->context.reporter,
              _ ("These groups are left out, since no layer is called like them: %s."),
              left_out->str);
  return TRUE;
}

static gboolean
add_to_image (const Import *import, GError **error)
{
  const char *file = dye_arguments_text (import->arguments, "file");
  const char *name = dye_arguments_text (import->arguments, "part");

  /* This is only a look ahead. What is wrong with the file comes out when it is imported. */
  g_autoptr (DyePalette) palette = read_file (import, NULL, NULL);
  g_autoptr (GPtrArray) groups = list_groups (palette);

  if (groups->len <= 1)
    return import_part (import, name != NULL ? name : DYE_DEFAULT_PART, file, error);
  if (name == NULL)
    return import_groups (import, palette->path, groups, error);

  g_autofree char *reference = g_strjoin ("#", palette->path, name, NULL);
  return import_part (import, name, reference, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  Import import = { job->arguments,
                    { .document = dye_job_document (job, error),
                      .outputs = job->outputs,
                      .reporter = job->reporter,
                      .format = dye_arguments_text (job->arguments, "format"),
                      .columns = dye_arguments_has (job->arguments, "columns") } };

  if (import.context.document == NULL)
    return FALSE;
  if (dye_arguments_has (job->arguments, "gimp-palette"))
    return add_to_gimp (&import, error);
  if (!import.context.document->holds_any_color)
    dye_warn (job->reporter,
              _ ("This image cannot hold every colour, so the palette layer opens as "
                 "a new image. To have it here, convert the image to RGB."));

  g_autoptr (DyeRecipe) layers =
      dye_palette_layers_read (import.context.document, import.context.columns, error);
  import.layers = layers;
  return layers != NULL && add_to_image (&import, error);
}

const DyeCommand dye_command_palette_import = {
  .name = "palette-import",
  .label = N_ ("Import _Palette..."),
  .gimp_only = TRUE,
  .summary = N_ ("Bring a palette file in as a palette layer or a GIMP palette"),
  .description = N_ ("Reads GPL, PAL, hex, Paint.NET, ACT, ACO, ASE, JSON and PNG palettes. A part "
                     "that has no palette layer gets one, with the file's first ramp as its base. "
                     "Otherwise the file's ramps are added to the layer."),
  .options = { options },
  .arguments = { "file" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};
