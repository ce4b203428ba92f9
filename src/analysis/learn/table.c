#include "analysis/learn/table.h"

#include "recolor/render.h"

/* Returns FALSE at an index that has two colours in @picture, or whose alpha has changed. */
static gboolean
fill_ramp (DyeRamp *ramp, const DyeRamp *table, const guint8 *indices, const DyeImage *picture)
{
  for (gsize i = 0; i < (gsize) picture->width * picture->height; i++)
    {
      const DyeColor color = picture->pixels[i];

      if (indices[i] >= table->length || color.a != table->entries[indices[i]].color.a)
        return FALSE;

      DyeEntry *entry = &ramp->entries[indices[i]];

      if (color.a == 0)
        continue;
      if (!entry->keep && !dye_color_equal (entry->color, color))
        return FALSE;
      *entry = (DyeEntry){ color };
    }
  return TRUE;
}

gboolean
dye_learn_table (DyeDocument *document, const DyeLayer *layer, DyeSprite *copy, const char *name,
                 DyeRamp **ramp, GError **error)
{
  const DyeRect *canvas = &document->canvas;

  *ramp = NULL;
  if (document->table == NULL || memcmp (&layer->rect, canvas, sizeof *canvas) != 0)
    return TRUE;

  g_autofree guint8 *indices = g_malloc (dye_rect_area (canvas));
  g_autoptr (DyeImage) picture = dye_render_image (copy, NULL, NULL, error);
  g_autoptr (DyeRamp) learnt = dye_ramp_new (name);

  if (picture == NULL)
    return FALSE;
  while (learnt->length < document->table->length)
    dye_ramp_append_keep (learnt);
  if (dye_document_read_indices (document, layer, canvas, indices)
      && fill_ramp (learnt, document->table, indices, picture))
    *ramp = g_steal_pointer (&learnt);
  return TRUE;
}

DyePart *
dye_part_new_for_table (const char *name, const DyeDocument *document, const GPtrArray *ramps)
{
  DyePart *part = dye_part_new (name);

  part->base = dye_ramp_new (DYE_BASE);

  /* A base has no transparent entries, and no pixel asks for this one. */
  for (guint i = 0; i < document->table->length; i++)
    {
      const DyeColor color = document->table->entries[i].color;

      dye_ramp_append (part->base, color.a > 0 ? color : dye_color_opaque (color));
    }
  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];

      g_ptr_array_add (part->ramps, dye_ramp_copy (ramp, ramp->name));
    }
  return part;
}
