#include "commands/palettes/art.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "recolor/render.h"

static const DyeOption options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "FILE",
    .help = N_ ("The PNG file to write, or an XCF file for the image with its layers") },
  { NULL },
};

/* Writes the whole of @layer, snapped, to @sink. Without one it only counts. */
static gboolean
snap_layer (DyeJob *job, DyeSprite *sprite, const DyeLayer *layer, DyeSink *sink, guint *moved,
            GError **error)
{
  DyeDocument *document = sprite->document;
  const gboolean in_selection =
      document->has_selection && !dye_job_writes_png (job) && !job->in_program;
  g_autofree float *coverage = g_new (float, in_selection ? dye_rect_band_area (&layer->rect) : 0);
  g_auto (DyeBand) band = { { 0 } };

  *moved = 0;
  for (DyeRect rect = { 0 }; dye_rect_next_band (&layer->rect, &rect);)
    {
      if (!dye_progress (job->reporter, layer->index, document->layers->len, error)
          || !dye_band_read (&band, sprite, layer, &rect, error))
        return FALSE;
      if (coverage != NULL)
        document->host->read_selection (document, &rect, coverage);
      *moved += dye_band_snap (&band, sprite, coverage);

      const void *rows = band.deep != NULL ? (void *) band.deep : (void *) band.pixels;
      if (sink != NULL && !dye_sink_write (sink, rows, rect.height, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_layer (DyeJob *job, DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  const DyeDocument *document = sprite->document;
  const DyePlace place = document->holds_any_color ? DYE_PLACE_INTO : DYE_PLACE_NEW_IMAGE;
  const DyePictureRequest picture = { layer->name, layer->rect, document->format,
                                      place,       layer,       !layer->visible };
  g_autoptr (DyeSink) sink = dye_job_add_picture (job, &picture, error);
  guint moved;

  return sink != NULL && snap_layer (job, sprite, layer, sink, &moved, error);
}

/* A picture of one layer keeps even the colours under its transparent pixels. Any other is the
 * variant that gives each part its base. */
static gboolean
write_png (DyeJob *job, DyeSprite *sprite, const GPtrArray *layers, GError **error)
{
  const DyeDocument *document = sprite->document;
  const DyeLayer *first = layers->len > 0 ? layers->pdata[0] : NULL;
  g_autoptr (DyeVariant) base = dye_variant_new (DYE_BASE);
  g_autoptr (DyeLook) look = dye_look_new (sprite, base, NULL, NULL);

  if (layers->len == 1 && look->shown[first->index] && dye_look_is_plain (look)
      && memcmp (&first->rect, &document->canvas, sizeof (DyeRect)) == 0)
    return write_layer (job, sprite, first, error);

  const DyePictureRequest picture = { DYE_BASE, document->canvas, document->format };
  g_autoptr (DyeSink) sink = dye_job_add_picture (job, &picture, error);
  if (layers->len > 1)
    dye_warn (job->reporter, _ ("A PNG file holds the layers flattened. To keep them, write an XCF "
                                "file, or snap each layer's own PNG file."));
  return sink != NULL && dye_render (sprite, look, picture.format, sink, job->reporter, error);
}

/* An image that may not hold the base colours stays as it is, and all its art goes to a new one. */
static gboolean
write_layers (DyeJob *job, DyeSprite *sprite, const GPtrArray *layers, const GPtrArray *changed,
              GError **error)
{
  const gboolean is_apart = changed->len > 0 && !sprite->document->holds_any_color;
  const GPtrArray *written = is_apart ? layers : changed;

  if (is_apart)
    dye_warn (job->reporter, _ ("This image cannot hold every colour, so the snapped layers make a "
                                "new image. To mend them in place, convert the image to RGB."));
  for (guint i = 0; i < written->len; i++)
    if (!write_layer (job, sprite, written->pdata[i], error))
      return FALSE;
  return TRUE;
}

/* Adds those of @layers that have strays to @changed, and a line about each to @summary. */
static gboolean
count_strays (DyeJob *job, DyeSprite *sprite, const GPtrArray *layers, GPtrArray *changed,
              GString *summary, GError **error)
{
  for (guint i = 0; i < layers->len; i++)
    {
      DyeLayer *layer = layers->pdata[i];
      guint moved;

      if (!snap_layer (job, sprite, layer, NULL, &moved, error))
        return FALSE;
      if (moved == 0)
        continue;
      g_string_append (summary, changed->len > 0 ? "\n" : "");
      g_string_append_printf (summary,
                              g_dngettext (GETTEXT_PACKAGE, "Snapped %u pixel of layer \"%s\".",
                                           "Snapped %u pixels of layer \"%s\".", moved),
                              moved, layer->name);
      g_ptr_array_add (changed, layer);
    }
  return dye_sprite_check_matched (sprite, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) sprite =
      document != NULL ? dye_job_new_colored_sprite (job, document, error) : NULL;

  if (sprite == NULL)
    return FALSE;

  g_autoptr (GPtrArray) layers =
      dye_art_layers (sprite, dye_arguments_has (job->arguments, "hidden"));
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  g_autoptr (GString) summary = g_string_new (NULL);
  if (!count_strays (job, sprite, layers, changed, summary, error)
      || !(dye_job_writes_png (job) ? write_png (job, sprite, layers, error)
                                    : write_layers (job, sprite, layers, changed, error)))
    return FALSE;
  dye_note (job->reporter, "%s",
            changed->len > 0 ? summary->str : _ ("There are no strays to snap."));
  return TRUE;
}

const DyeCommand dye_command_snap = {
  .name = "snap",
  .label = N_ ("S_nap Stray Colours..."),
  .summary = N_ ("Move stray colours to their nearest base entry"),
  .description = N_ ("A stray is a colour a few steps from a base entry, which recolouring would "
                     "leave behind. This gives each the entry's colour and keeps its alpha. No "
                     "other pixel changes, nor a colour that its part lists as fixed. In GIMP the "
                     "layers themselves change, within the selection."),
  .usage = "IN [--tolerance 5] -o OUT.png",
  .examples = "spritedye snap slime.png --palette greens.gpl -o clean.png\n"
              "spritedye snap witch.xcf --recipe witch.dye --tolerance 8 -o clean.xcf\n",
  .options = { options, dye_stray_options, dye_recipe_options },
  .arguments = { "tolerance" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};
