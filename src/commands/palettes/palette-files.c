#include "commands/palettes/palette-files.h"

#include "analysis/tally.h"
#include "base/names.h"
#include "commands/palettes/art.h"
#include "commands/recipe-options.h"
#include "formats/palette/palette.h"

const DyeOption dye_gather_options[] = {
  { .name = "part",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("Only this par_t"),
    .help = N_ ("Take only this part's base and ramps") },
  { .name = "art",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("The colours of the _art"),
    .help = N_ ("Take the colours that the art is drawn in, light to dark, instead of any ramps") },
  { NULL },
};

static gboolean
count_layer (DyeDocument *document, const DyeLayer *layer, DyeTally *tally, GError **error)
{
  DyeRect whole;

  if (!dye_rect_intersect (&layer->rect, &document->canvas, &whole))
    return TRUE;

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&whole));
  for (DyeRect band = { 0 }; dye_rect_next_band (&whole, &band);)
    {
      if (!dye_document_read (document, layer, &band, DYE_FORMAT_BYTES, pixels, error))
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        if (pixels[i].a > 0)
          dye_tally_add (tally, pixels[i], 0, 0, 0);
    }
  return TRUE;
}

static int
compare_entries (const void *a, const void *b)
{
  const guint64 first = dye_color_rank (((const DyeEntry *) a)->color);
  const guint64 second = dye_color_rank (((const DyeEntry *) b)->color);

  return (first > second) - (first < second);
}

static GPtrArray *
gather_art (const DyeSprite *sprite, GError **error)
{
  g_autoptr (GPtrArray) layers = dye_art_layers (sprite, FALSE);
  g_autoptr (DyeTally) tally = dye_tally_new ();
  const GPtrArray *rows = dye_tally_rows (tally);

  for (guint i = 0; i < layers->len; i++)
    if (!count_layer (sprite->document, layers->pdata[i], tally, error))
      return NULL;
  if (rows->len == 0)
    return dye_fail_null (error, _ ("\"%s\" has no visible art to take colours from."),
                          sprite->document->name);

  DyeRamp *ramp = dye_ramp_new (NULL);
  GPtrArray *ramps = dye_ramps_new ();
  for (guint i = 0; i < rows->len; i++)
    dye_ramp_append (ramp, ((const DyeTallyRow *) rows->pdata[i])->color);
  qsort (ramp->entries, ramp->length, sizeof (DyeEntry), compare_entries);
  g_ptr_array_add (ramps, ramp);
  return ramps;
}

/* In a palette file "/" parts a group from a name, so it cannot stand in either. */
static void
add_ramp (GPtrArray *ramps, const DyeRamp *ramp, const char *group, const char *name)
{
  g_autofree char *outer = group != NULL ? g_strdelimit (g_strdup (group), "/", '_') : NULL;
  g_autofree char *inner = g_strdelimit (g_strdup (name), "/", '_');
  g_autofree char *whole = outer != NULL ? g_strjoin ("/", outer, inner, NULL) : g_strdup (inner);

  g_ptr_array_add (ramps, dye_ramp_copy (ramp, whole));
}

/* Several parts are a group each. */
static GPtrArray *
gather_parts (const GPtrArray *parts)
{
  GPtrArray *ramps = dye_ramps_new ();

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = parts->pdata[i];
      const char *group = parts->len > 1 ? part->name : NULL;

      add_ramp (ramps, part->base, group, DYE_BASE);
      for (guint j = 0; j < part->ramps->len; j++)
        add_ramp (ramps, part->ramps->pdata[j], group, ((DyeRamp *) part->ramps->pdata[j])->name);
    }
  return ramps;
}

GPtrArray *
dye_job_gather_ramps (DyeJob *job, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "part");
  const gboolean takes_art = dye_arguments_has (job->arguments, "art");
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  if (takes_art && name != NULL)
    {
      (void) dye_fail_usage (error, _ ("--%s and --%s do not go together."), "art", "part");
      return NULL;
    }

  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) sprite = document ? dye_job_new_sprite (job, document, error) : NULL;
  if (sprite == NULL)
    return NULL;

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      DyePart *part = sprite->recipe->parts->pdata[i];

      if (part->base != NULL && (name == NULL || dye_name_equal (name, part->name)))
        g_ptr_array_add (parts, part);
    }
  if (name != NULL && parts->len == 0)
    {
      g_autofree char *hint = dye_name_suggest_among (name, sprite->recipe->parts);

      return dye_fail_null (error, _ ("There is no part \"%s\" with a base.%s"), name, hint);
    }
  return takes_art || parts->len == 0 ? gather_art (sprite, error) : gather_parts (parts);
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
