#include "commands/palettes/palette-files.h"

#include "analysis/art.h"
#include "commands/recipe-options.h"
#include "formats/palette/palette.h"
#include "image/census.h"
#include "recipe/ramp-lists.h"

const DyeOption dye_gather_options[] = {
  { .name = "part",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("Only this par_t"),
    .unset_label = N_ ("All parts"),
    .help = N_ ("Take only this part's base and ramps") },
  { .name = "art",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("The colours of the _art"),
    .help = N_ ("Take the colours that the art is drawn in, light to dark, instead of any ramps") },
  { .name = "table",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("The colour table of an inde_xed image"),
    .help = N_ ("Take the colour table of an indexed picture, in its own order") },
  { NULL },
};

/* The colours that the art is drawn in, light to dark. */
static DyeRamp *
list_art_colors (const DyeSprite *sprite, GError **error)
{
  g_autoptr (GPtrArray) layers = dye_art_layers (sprite, FALSE);
  g_autoptr (DyeCensus) census = dye_census_new ();

  for (guint i = 0; i < layers->len; i++)
    if (!dye_census_add_layer (census, sprite->document, layers->pdata[i], FALSE, error))
      return NULL;
  if (census->length == 0)
    return dye_fail_null (error, _ ("\"%s\" has no visible art to take colours from."),
                          sprite->document->name);

  DyeRamp *ramp = dye_ramp_new (NULL);
  for (guint i = 0; i < census->length; i++)
    dye_ramp_append (ramp, census->rows[i].color);
  qsort (ramp->entries, ramp->length, sizeof (DyeEntry), dye_color_compare);
  return ramp;
}

static DyeRamp *
copy_table (const DyeDocument *document, GError **error)
{
  return document->table != NULL
             ? dye_ramp_copy (document->table, NULL)
             : dye_fail_null (error,
                              _ ("\"%s\" is not an indexed picture, so it has no colour table."),
                              document->name);
}

GPtrArray *
dye_job_gather_ramps (DyeJob *job, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "part");
  const gboolean takes_art = dye_arguments_has (job->arguments, "art");
  const gboolean takes_table = dye_arguments_has (job->arguments, "table");

  if (takes_art + takes_table + (name != NULL) > 1)
    {
      (void) dye_fail_usage (error, _ ("--%s and --%s do not go together."),
                             takes_art ? "art" : "table", name != NULL ? "part" : "table");
      return NULL;
    }

  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) sprite = document ? dye_job_new_sprite (job, document, error) : NULL;
  if (sprite == NULL)
    return NULL;

  g_autoptr (GPtrArray) ramps = takes_art || takes_table
                                    ? dye_ramps_new ()
                                    : dye_recipe_list_ramps (sprite->recipe, name, error);
  if (ramps == NULL || ramps->len > 0)
    return g_steal_pointer (&ramps);

  DyeRamp *colors = takes_table ? copy_table (document, error) : list_art_colors (sprite, error);
  if (colors == NULL)
    return NULL;
  g_ptr_array_add (ramps, colors);
  return g_steal_pointer (&ramps);
}

gboolean
dye_job_write_palette (DyeJob *job, const GPtrArray *ramps, const char *format, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  const DyePaletteOptions options = { .format = format,
                                      .columns = dye_arguments_has (job->arguments, "columns"),
                                      .reporter = job->reporter };
  g_autoptr (GBytes) bytes = dye_palette_encode (ramps, path, &options, error);

  return bytes != NULL
         && dye_outputs_write (job->outputs, path, g_bytes_get_data (bytes, NULL),
                               g_bytes_get_size (bytes), error);
}
