/* Findings as a selection. */
#include "analysis/art.h"
#include "analysis/check/inspection.h"

static guint64
key_of (DyeColor color, DyeMatch match)
{
  return (guint64) match << 32 | dye_color_bits (dye_color_opaque (color));
}

/* For each layer by its index, the set of its pixels' keys that findings are about. */
static GPtrArray *
gather (const GArray *findings, guint n_layers)
{
  GPtrArray *sets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);

  while (sets->len < n_layers)
    g_ptr_array_add (sets, g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL));
  for (guint i = 0; i < findings->len; i++)
    {
      const DyeFinding *finding = &g_array_index (findings, DyeFinding, i);
      const guint64 key = key_of (finding->color, finding->match);

      if (finding->layer != NULL)
        g_hash_table_add (sets->pdata[finding->layer->index], g_memdup2 (&key, sizeof key));
    }
  return sets;
}

static void
mark_band (const DyeBand *band, DyeFindingKind kind, GHashTable *set, DyeColor *marks)
{
  for (gsize i = 0; i < dye_rect_area (&band->rect); i++)
    {
      const DyeColor color = band->pixels[i];
      const guint64 key = key_of (color, band->matches[i]);

      if (color.a > 0
          && (kind == DYE_FINDING_PARTIAL_ALPHA ? color.a < 255
                                                : g_hash_table_contains (set, &key)))
        marks[i].a = 255;
    }
}

gboolean
dye_inspection_select (const DyeInspection *inspection, DyeFindingKind kind, GError **error)
{
  DyeDocument *document = inspection->sprite->document;
  const DyePictureRequest picture = { "", document->canvas, DYE_FORMAT_BYTES, DYE_PLACE_SELECTION };
  g_autoptr (DyeSink) sink = document->host->add_picture (document, &picture, error);
  g_autoptr (GPtrArray) sets = gather (inspection->kinds[kind], document->layers->len);
  g_auto (DyeBand) band = { { 0 } };

  if (sink == NULL)
    return FALSE;
  for (DyeRect rect = { 0 }; dye_rect_next_band (&document->canvas, &rect);)
    {
      g_autofree DyeColor *marks = g_new0 (DyeColor, dye_rect_area (&rect));

      for (guint i = 0; i < sets->len; i++)
        {
          if (g_hash_table_size (sets->pdata[i]) == 0)
            continue;
          if (!dye_band_read (&band, inspection->sprite, document->layers->pdata[i], &rect, error))
            return FALSE;
          mark_band (&band, kind, sets->pdata[i], marks);
        }
      if (!dye_sink_write (sink, marks, rect.height, error))
        return FALSE;
    }
  return TRUE;
}
