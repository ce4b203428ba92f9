/* Drawing the masks that labels need beside the bases. */
#include "analysis/parts/labels-private.h"

/* Whether @part takes the colours of its base wherever they are. */
static gboolean
goes_by_color (const DyePart *part)
{
  return part->base != NULL && (!dye_part_has_mask (part) || part->mask_kind == DYE_MASK_SHARED);
}

/* The row in the census of entry number @entry of @part, or 0 if the art lacks that colour. */
static guint
find_row (const DyeCensus *census, const DyePart *part, guint entry)
{
  const DyeCensusRow *row = dye_census_find (census, part->base->entries[entry].color, 0);

  return row != NULL ? (guint) (row - census->rows) : 0;
}

guint *
dye_labelling_count_claims (const DyeLabelling *labelling, guint pane)
{
  const DyeCensus *census = labelling->mosaic->census;
  guint *claims = g_new0 (guint, census->length);

  for (guint label = 1; label <= labelling->recipe->parts->len; label++)
    {
      const DyePart *part = dye_labelling_part (labelling, label);

      if (labelling->is_on[pane * labelling->n_labels + label] && goes_by_color (part))
        for (guint entry = 0; entry < part->base->length; entry++)
          claims[find_row (census, part, entry)]++;
    }
  claims[0] = 0;
  return claims;
}

static gboolean
needs_mask (const DyeLabelling *labelling, const DyePart *part, const guint *claims)
{
  if (!goes_by_color (part))
    return part->base == NULL && part->mask_kind == DYE_MASK_HARD && dye_part_has_mask (part);
  for (guint entry = 0; entry < part->base->length; entry++)
    if (claims[find_row (labelling->mosaic->census, part, entry)] > 1)
      return TRUE;
  return FALSE;
}

/* Frames that are layers get a row of canvases. Where that would be too wide they share one, and
 * what it cannot tell goes with its neighbours. */
static DyeImage *
mask_new (const DyePane *pane, GError **error)
{
  const gboolean is_row = pane->frames != NULL && pane->frames->kind == DYE_FRAMES_LAYERS;
  const gint64 width = (gint64) pane->picture->width * (is_row ? pane->frames->count : 1);
  const int height = pane->picture->height;

  return dye_image_new (dye_check_size (width, height, NULL) ? width : pane->picture->width, height,
                        error);
}

/* @masks has a picture for each label that needs one, and else NULL. */
static void
draw_pane (const DyeLabelling *labelling, const DyePane *pane, const guint *claims,
           DyeImage *const *masks)
{
  const DyeMosaic *mosaic = labelling->mosaic;
  const int width = pane->picture->width;

  for (int y = 0; y < pane->picture->height; y++)
    {
      const gsize row = dye_mosaic_locate (mosaic, pane, 0, y);
      const DyeColor *pixels = dye_image_row (pane->picture, y);

      for (int x = 0; x < width; x++)
        {
          if (pixels[x].a == 0)
            continue;

          const gsize at = row + (x + mosaic->shift_x) / mosaic->scale;
          DyeImage *mask = masks[labelling->labels[at]];

          if (mask == NULL)
            continue;

          DyeColor *mark =
              dye_image_row (mask, y) + (mask->width > width ? pane->frame * width : 0);

          if (dye_labelling_part (labelling, labelling->labels[at])->base == NULL)
            mark[x] = (DyeColor){ 255, 255, 255, 255 };
          else if (claims[mosaic->colors[at]] > 1)
            mark[x] = mosaic->census->rows[mosaic->colors[at]].color;
        }
    }
}

static void
mask_free (void *mask)
{
  if (mask != NULL)
    dye_image_unref (mask);
}

gboolean
dye_labelling_draw_masks (const DyeLabelling *labelling, guint sheet, GError **error)
{
  const guint n_parts = labelling->recipe->parts->len;
  g_autoptr (GPtrArray) masks = g_ptr_array_new_with_free_func (mask_free);
  g_autofree gboolean *is_seen = g_new0 (gboolean, n_parts + 1);

  g_ptr_array_set_size (masks, (int) n_parts + 1);
  for (guint i = 0; i < labelling->n_panes; i++)
    {
      const DyePane *pane = dye_mosaic_pane (labelling->mosaic, i);

      if (pane->sheet != sheet)
        continue;

      g_autofree guint *claims = dye_labelling_count_claims (labelling, i);

      for (guint label = 1; label <= n_parts; label++)
        {
          if (!labelling->is_on[i * labelling->n_labels + label] || masks->pdata[label] != NULL)
            continue;
          is_seen[label] = TRUE;
          if (!needs_mask (labelling, dye_labelling_part (labelling, label), claims))
            continue;
          masks->pdata[label] = mask_new (pane, error);
          if (masks->pdata[label] == NULL)
            return FALSE;
        }
      draw_pane (labelling, pane, claims, (DyeImage **) masks->pdata);
    }

  for (guint label = 1; label <= n_parts; label++)
    {
      DyePart *part = dye_labelling_part (labelling, label);

      if (is_seen[label] && (goes_by_color (part) || masks->pdata[label] != NULL))
        dye_part_set_mask (part, part->base != NULL ? DYE_MASK_SHARED : DYE_MASK_HARD, NULL,
                           masks->pdata[label]);
    }
  return TRUE;
}
