/* Whether effects survive being worked into rows. A row changes each plane before they blend, and
 * never sees a pixel's alpha, so it cannot stand for an effect that needs either. */
#include "indexmap/index-map-private.h"

/* A row rounds an effect's alpha before the pixel's is applied, and bake after. */
#define ROUNDING 2

#define CACHE_BITS 10

/* The different packed pixels, of the planes that a variant draws, that could go wrong. */
typedef struct
{
  GHashTable *translucent;
  GHashTable *covering; /* those that lie on top of a pixel of another plane */
} Risks;

static void
risks_free (void *data)
{
  Risks *risks = data;

  g_hash_table_unref (risks->translucent);
  g_hash_table_unref (risks->covering);
  g_free (risks);
}

/* @recent spares most pixels the hash table. */
static inline void
note_pixel (GHashTable *pixels, guint32 *recent, DyeColor pixel)
{
  const guint32 bits = dye_color_bits (pixel);
  guint32 *slot = &recent[(bits * 0x9e3779b1U) >> (32 - CACHE_BITS)];

  if (*slot != bits)
    g_hash_table_add (pixels, GUINT_TO_POINTER (*slot = bits));
}

static Risks *
find_risks (const GPtrArray *planes)
{
  const DyeImage *first = planes->len > 0 ? planes->pdata[0] : NULL;
  const gsize area = first != NULL ? (gsize) first->width * first->height : 0;
  guint32 recent[2][1 << CACHE_BITS] = { { 0 } };
  Risks *risks = g_new (Risks, 1);

  *risks = (Risks){ g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };
  for (gsize place = 0; place < area; place++)
    {
      DyeColor top = { 0 };
      guint count = 0;

      for (guint i = 0; i < planes->len; i++)
        {
          const DyeColor pixel = ((const DyeImage *) planes->pdata[i])->pixels[place];

          if (pixel.a == 0)
            continue;
          if (pixel.b < 255)
            note_pixel (risks->translucent, recent[0], pixel);
          top = pixel;
          count++;
        }
      if (count > 1)
        note_pixel (risks->covering, recent[1], top);
    }
  return risks;
}

/* The packed @pixel as bake has it just before the layers blend. */
static DyeColor
paint_pixel (const DyePages *pages, const DyeLook *look, DyeColor pixel)
{
  const DyeMapCell cell = DYE_CELL (pixel.g, pixel.r);
  DyeColor color = dye_cell_color (pages->map, cell);
  const gboolean is_scaled = color.a == 255;

  if (is_scaled)
    color.a = pixel.b;
  dye_look_paint (look, &pages->matches[cell], &color, DYE_FORMAT_BYTES, 1);
  if (!is_scaled)
    color.a = dye_byte_multiply (color.a, pixel.b);
  return color;
}

static gboolean
covers_fully (const DyePages *pages, const DyeLook *look, const DyeRowSet *set, GHashTable *pixels)
{
  GHashTableIter each;
  void *key;

  for (g_hash_table_iter_init (&each, pixels); g_hash_table_iter_next (&each, &key, NULL);)
    {
      const DyeColor pixel = dye_color_from_bits (GPOINTER_TO_UINT (key));

      if (paint_pixel (pages, look, pixel).a < 255
          || dye_index_map_look_up (pages->map, set, pixel).a < 255)
        return FALSE;
    }
  return TRUE;
}

static gboolean
scales_with_alpha (const DyePages *pages, const DyeLook *look, const DyeRowSet *set,
                   GHashTable *pixels)
{
  GHashTableIter each;
  void *key;

  for (g_hash_table_iter_init (&each, pixels); g_hash_table_iter_next (&each, &key, NULL);)
    {
      const DyeColor pixel = dye_color_from_bits (GPOINTER_TO_UINT (key));
      DyeColor baked = paint_pixel (pages, look, pixel);

      dye_filter_apply (look->effects, &baked, DYE_FORMAT_BYTES, 1);
      if (dye_visible_steps (baked, dye_index_map_look_up (pages->map, set, pixel)) > ROUNDING)
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_effects (const DyeVariant *variant)
{
  for (guint i = 0; i < variant->choices->len; i++)
    if (((const DyeChoice *) variant->choices->pdata[i])->effects != NULL)
      return TRUE;
  return variant->effects != NULL;
}

static gboolean
check_variant (const DyePages *pages, const DyeLook *look, const DyeRowSet *set, const Risks *risks,
               GError **error)
{
  const char *name = look->sprite->document->name;

  if (look->effects != NULL && !covers_fully (pages, look, set, risks->covering))
    return dye_fail (error,
                     _ ("The effects of variant \"%s\" act on the blended picture, but \"%s\" has "
                        "planes that show through each other, and a palette changes each alone. "
                        "Give the effects to the variant's parts, export them live with "
                        "--effects, or bake this variant."),
                     set->name, name);
  if (!scales_with_alpha (pages, look, set, risks->translucent))
    return dye_fail (error,
                     _ ("An effect of variant \"%s\" treats the translucent pixels of \"%s\" "
                        "unlike opaque ones, which a palette cannot. Export it live with "
                        "--effects, or bake this variant."),
                     set->name, name);
  return TRUE;
}

gboolean
dye_index_map_check_effects (const DyeSprite *sprite, const DyePages *pages,
                             const DyeMapSprite *drawn, const GPtrArray *variants,
                             const GPtrArray *sets, GError **error)
{
  g_autoptr (GHashTable) by_sheets = g_hash_table_new_full (NULL, NULL, NULL, risks_free);

  for (guint i = 0; i < variants->len; i++)
    {
      const DyeVariant *variant = variants->pdata[i];
      const DyeRowSet *set = sets->pdata[i];
      void *sheets = (void *) dye_map_sprite_shown (drawn, set->name);

      if (!has_effects (variant))
        continue;
      if (!g_hash_table_contains (by_sheets, sheets))
        {
          g_autoptr (GPtrArray) planes = dye_index_map_list_planes (pages->map, drawn, set->name);

          g_hash_table_insert (by_sheets, sheets, find_risks (planes));
        }

      g_autoptr (DyeLook) look = dye_look_new (sprite, variant, NULL, error);
      if (look == NULL)
        return FALSE;
      if (!check_variant (pages, look, set, g_hash_table_lookup (by_sheets, sheets), error))
        return dye_error_locate (error, variant->where);
    }
  return TRUE;
}
