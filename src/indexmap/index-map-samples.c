/* Choosing the variants to compare with the host's picture, which costs a flatten each. Only where
 * pixels blend can the two differ, so of variants that colour those alike, one stands for all. */
#include "indexmap/index-map-private.h"

/* By cell: whether some row makes it translucent. */
static guint8 *
find_fading_cells (const DyeIndexMap *map)
{
  guint8 *fades = g_malloc0 (DYE_N_CELLS);

  for (guint i = 0; i < map->rows->len; i++)
    {
      const DyeMapRow *row = map->rows->pdata[i];

      for (guint column = 0; column < row->colors->length; column++)
        fades[DYE_CELL (row->page, column)] |= row->colors->entries[column].color.a < 255;
    }
  return fades;
}

/* Marks the cells of one pixel from the top down to the first opaque one, unless that is the top.
 */
static void
mark_pixel (const GPtrArray *planes, gsize place, const guint8 *fades, guint8 *blends)
{
  gboolean is_top = TRUE;

  for (guint i = planes->len; i-- > 0;)
    {
      const DyeColor pixel = ((const DyeImage *) planes->pdata[i])->pixels[place];

      if (pixel.a == 0)
        continue;

      const DyeMapCell cell = DYE_CELL (pixel.g, pixel.r);
      const gboolean is_opaque = pixel.b == 255 && !fades[cell];
      blends[cell] |= !(is_top && is_opaque);
      if (is_opaque)
        return;
      is_top = FALSE;
    }
}

/* The cells that take part in a blend, each as a packed pixel. */
static GArray *
list_blending (const DyeIndexMap *map, const GPtrArray *planes, const guint8 *fades)
{
  const DyeImage *first = planes->len > 0 ? planes->pdata[0] : NULL;
  g_autofree guint8 *blends = g_malloc0 (DYE_N_CELLS);
  GArray *pixels = g_array_new (FALSE, FALSE, sizeof (DyeColor));

  /* Ordinary pictures have no cells. */
  if (!dye_encoding_has_palette (map->encoding))
    return g_array_append_vals (pixels, &(DyeColor){ 0 }, planes->len > 1);

  for (gsize place = 0; first != NULL && place < (gsize) first->width * first->height; place++)
    mark_pixel (planes, place, fades, blends);
  for (guint cell = 0; cell < DYE_N_CELLS; cell++)
    if (blends[cell])
      g_array_append_vals (pixels, &(DyeColor){ cell & 255, cell >> 8, 255, 255 }, 1);
  return pixels;
}

static char *
fingerprint (const DyeIndexMap *map, const DyeRowSet *set, const char *sheets, const GArray *pixels)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  g_checksum_update (sum, (const guchar *) sheets, -1);
  if (map->encoding == DYE_ENCODING_SOFT)
    g_checksum_update (sum, (const guchar *) set->name, -1);
  for (guint i = 0; i < pixels->len; i++)
    {
      const DyeColor color = dye_index_map_look_up (map, set, g_array_index (pixels, DyeColor, i));

      g_checksum_update (sum, (const guchar *) &color, sizeof color);
    }
  return g_strdup (g_checksum_get_string (sum));
}

GArray *
dye_index_map_list_samples (const DyeIndexMap *map, const DyeMapSprite *drawn,
                            const GPtrArray *variants)
{
  g_autofree guint8 *fades = find_fading_cells (map);
  g_autoptr (GHashTable) sets = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) by_sheets =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (DyeMapSample));

  for (guint i = 0; i < map->variants->len; i++)
    g_hash_table_insert (sets, ((DyeRowSet *) map->variants->pdata[i])->name,
                         map->variants->pdata[i]);
  for (guint i = 0; i < variants->len; i++)
    {
      const DyeVariant *variant = variants->pdata[i];
      const DyeMapSample sample = { variant, g_hash_table_lookup (sets, variant->name) };
      g_autofree char *sheets =
          g_strjoinv ("\n", (GStrv) dye_map_sprite_shown (drawn, variant->name));
      GArray *pixels = g_hash_table_lookup (by_sheets, sheets);

      if (pixels == NULL)
        {
          g_autoptr (GPtrArray) planes = dye_index_map_list_planes (map, drawn, variant->name);

          pixels = list_blending (map, planes, fades);
          g_hash_table_insert (by_sheets, g_strdup (sheets), pixels);
        }
      if (pixels->len > 0 && g_hash_table_add (seen, fingerprint (map, sample.set, sheets, pixels)))
        g_array_append_val (samples, sample);
    }
  return samples;
}
