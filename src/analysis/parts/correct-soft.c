/* Finding and correcting the soft parts of painted art. */
#include "analysis/art.h"
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/finder-private.h"
#include "analysis/roles.h"
#include "effects/anchor.h"
#include "recolor/part-mask.h"
#include "recolor/render.h"

/* Of a stroke, one point in this many is kept as a click. */
#define STROKE_STEP 8

/* How many masks are kept, so that a further click need not find the last one again. */
#define MOST_MASKS_KEPT 4

/* The picture of frame number @index if frames are layers, and else of all the art. */
static DyeImage *
render_canvas (const DyeFinder *finder, guint sheet, guint index, GError **error)
{
  DyeSprite *sprite = dye_finder_sheet (finder, sheet)->sprite;
  const gboolean has_layers = sprite->frames->kind == DYE_FRAMES_LAYERS;

  for (guint i = 0; i < finder->panes->len && !finder->is_layered; i++)
    {
      const DyePane *pane = &g_array_index (finder->panes, DyePane, i);

      if (pane->sheet == sheet && pane->frame == index)
        return dye_image_ref (pane->picture);
    }
  return dye_render_image (
      sprite, NULL, has_layers ? dye_frame_layer (&sprite->frames->list[index]) : NULL, error);
}

/* All canvases of a sheet side by side, as a mask lies on them. */
static DyeImage *
render_row (const DyeFinder *finder, guint sheet, GError **error)
{
  const DyeSprite *sprite = dye_finder_sheet (finder, sheet)->sprite;
  const guint count = dye_sprite_count_canvases (sprite);
  DyeRect cell = sprite->document->canvas;

  if (count == 1)
    return render_canvas (finder, sheet, 0, error);

  g_autoptr (DyeImage) row = dye_image_new ((gint64) cell.width * count, cell.height, error);

  for (guint i = 0; row != NULL && i < count; i++, cell.x += cell.width)
    {
      g_autoptr (DyeImage) canvas = render_canvas (finder, sheet, i, error);
      const DyeRect whole = dye_image_rect (row);

      if (canvas == NULL)
        return NULL;
      dye_pixels_copy (row->pixels, &whole, canvas->pixels, &cell, sizeof (DyeColor));
    }
  return g_steal_pointer (&row);
}

static gboolean
prepare_sheet (DyeFinder *finder, guint index, GError **error)
{
  DyeFinderSheet *sheet = dye_finder_sheet (finder, index);

  if (sheet->picture == NULL)
    sheet->picture = render_row (finder, index, error);
  if (sheet->picture != NULL && sheet->painting == NULL)
    sheet->painting = dye_painting_new (sheet->picture, error);
  return sheet->painting != NULL;
}

/* Adds @points to @list. A click holds for the same spot of every frame. */
static void
add_in_all_frames (GArray *list, const GArray *points, const DyeSprite *sprite)
{
  const DyeFrames *frames = sprite->frames;
  const int step = frames->kind == DYE_FRAMES_LAYERS ? sprite->document->canvas.width : 0;

  for (guint i = 0; i < points->len; i++)
    {
      const DyePoint point = g_array_index (points, DyePoint, i);

      for (guint from = 0; from < frames->count; from++)
        {
          const DyeRect *rect = &frames->list[from].rect;
          const int x = point.x - rect->x - (int) from * step, y = point.y - rect->y;

          for (guint to = 0;
               x >= 0 && y >= 0 && x < rect->width && y < rect->height && to < frames->count; to++)
            g_array_append_vals (list,
                                 &(DyePoint){ frames->list[to].rect.x + (int) to * step + x,
                                              frames->list[to].rect.y + y },
                                 1);
        }
    }
}

/* The mask that the clicks of @recipe give @part, which must have picks. */
static DyeImage *
find_mask (DyeFinder *finder, guint index, const DyeRecipe *recipe, const DyePart *part,
           GError **error)
{
  const DyeFinderSheet *sheet = dye_finder_sheet (finder, index);
  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (DyePoint));
  g_autoptr (GArray) skips = g_array_new (FALSE, FALSE, sizeof (DyePoint));
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (DyePoint));

  add_in_all_frames (picks, part->clicks.picks, sheet->sprite);
  add_in_all_frames (skips, recipe->clicks.skips, sheet->sprite);
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *each = recipe->parts->pdata[i];

      add_in_all_frames (skips, each == part ? each->clicks.skips : each->clicks.picks,
                         sheet->sprite);
    }

  g_array_append_vals (all, &(DyePoint){ (int) index, (int) picks->len }, 1);
  g_array_append_vals (all, picks->data, picks->len);
  g_array_append_vals (all, skips->data, skips->len);

  g_autoptr (GBytes) key = g_bytes_new (all->data, all->len * sizeof (DyePoint));
  DyeImage *mask = g_hash_table_lookup (finder->found_masks, key);

  if (mask == NULL)
    {
      mask = dye_painting_find_part (sheet->painting, picks, skips, error);
      if (mask == NULL)
        return NULL;
      if (g_hash_table_size (finder->found_masks) == MOST_MASKS_KEPT)
        g_hash_table_remove_all (finder->found_masks);
      g_hash_table_insert (finder->found_masks, g_steal_pointer (&key), mask);
    }
  return dye_image_ref (mask);
}

static int
weight_at (const DyeImage *mask, gsize at)
{
  const DyeColor color = mask != NULL ? mask->pixels[at] : (DyeColor){ 0 };

  return dye_byte_multiply (MAX (color.r, MAX (color.g, color.b)), color.a);
}

static DyeColor
find_anchor (const DyeImage *picture, const DyeImage *mask)
{
  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();
  const gsize area = (gsize) picture->width * picture->height;

  /* A sample is enough, and keeps a click quick. */
  for (gsize i = 0; i < area; i += area / 50000 * 2 + 1)
    if (weight_at (mask, i) > 0)
      dye_anchor_search_add (search, picture->pixels[i], weight_at (mask, i) / 255.0);
  return dye_anchor_search_result (search);
}

gboolean
dye_finder_find_soft (DyeFinder *finder, guint sheet, DyeRecipe *recipe, GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];
      g_autoptr (DyeImage) mask = prepare_sheet (finder, sheet, error)
                                      ? find_mask (finder, sheet, recipe, part, error)
                                      : NULL;

      if (mask == NULL)
        return FALSE;
      g_clear_pointer (&part->base, dye_ramp_free);
      dye_part_set_mask (part, DYE_MASK_SOFT, NULL, mask);
      if (sheet == 0)
        part->anchor = find_anchor (dye_finder_sheet (finder, 0)->picture, mask);
    }
  return TRUE;
}

/* The mask of @part at the size of @picture. One of a canvas or a frame is repeated. */
static DyeImage *
read_mask (const DyeFinder *finder, const DyePart *part, GError **error)
{
  const DyeFinderSheet *sheet = dye_finder_sheet (finder, 0);
  const DyeImage *picture = sheet->picture;
  g_autoptr (DyeImage) own =
      dye_part_has_mask (part) ? dye_part_read_mask (part, sheet->sprite->document, error) : NULL;

  if (dye_part_has_mask (part)
      && (own == NULL || (own->width == picture->width && own->height == picture->height)))
    return g_steal_pointer (&own);

  DyeImage *mask = dye_image_new (picture->width, picture->height, error);

  for (int y = 0; mask != NULL && own != NULL && y < mask->height; y++)
    for (int x = 0; x < mask->width; x++)
      dye_image_row (mask, y)[x] = dye_image_row (own, y % own->height)[x % own->width];
  return mask;
}

/* Changes the weights of @part by those of @added less those of @taken; either may be NULL. So what
 * was painted on its channel, or came from a selection, outlasts a click. */
static gboolean
adjust (const DyeFinder *finder, DyePart *part, const DyeImage *added, const DyeImage *taken,
        GError **error)
{
  const DyeImage *picture = dye_finder_sheet (finder, 0)->picture;
  g_autoptr (DyeImage) old = read_mask (finder, part, error);
  g_autoptr (DyeImage) mask = old != NULL ? dye_image_new (old->width, old->height, error) : NULL;

  if (mask == NULL)
    return FALSE;
  for (gsize i = 0; i < (gsize) mask->width * mask->height; i++)
    {
      const int sum = weight_at (old, i) + weight_at (added, i) - weight_at (taken, i);
      const guint8 grey = CLAMP (sum, 0, 255);

      mask->pixels[i] = (DyeColor){ grey, grey, grey, 255 };
    }
  if (part->anchor.a == 0 || dye_color_equal (part->anchor, find_anchor (picture, old)))
    part->anchor = find_anchor (picture, mask);
  dye_part_set_mask (part, DYE_MASK_SOFT, NULL, mask);
  return TRUE;
}

/* Whether the soft part @part has any of the points of @correction. */
static gboolean
is_hit (const DyeFinder *finder, const DyePart *part, const GArray *points)
{
  g_autoptr (DyeImage) mask = dye_part_is_soft (part) ? read_mask (finder, part, NULL) : NULL;

  for (guint i = 0; mask != NULL && i < points->len; i++)
    {
      const DyePoint point = g_array_index (points, DyePoint, i);

      if (weight_at (mask, (gsize) point.y * mask->width + point.x) > 0)
        return TRUE;
    }
  return FALSE;
}

/* Brings @part up to date with the clicks of @recipe, which were those of @old_part in @old. */
static gboolean
follow_clicks (DyeFinder *finder, const DyeRecipe *old, const DyePart *old_part,
               const DyeRecipe *recipe, DyePart *part, GError **error)
{
  const gboolean had_picks = old_part->clicks.picks->len > 0;
  g_autoptr (DyeImage) before = had_picks ? find_mask (finder, 0, old, old_part, error) : NULL;
  g_autoptr (DyeImage) after = NULL;

  if (had_picks && before == NULL)
    return FALSE;
  if (part->clicks.picks->len > 0)
    {
      after = find_mask (finder, 0, recipe, part, error);
      if (after == NULL)
        return FALSE;
    }
  return adjust (finder, part, after, before, error);
}

/* A part that no pick has made loses what a click at @points would find. */
static gboolean
cut_out (DyeFinder *finder, DyePart *part, const GArray *points, GError **error)
{
  g_autoptr (DyeImage) patch =
      dye_painting_find_part (dye_finder_sheet (finder, 0)->painting, points, NULL, error);

  return patch != NULL && adjust (finder, part, NULL, patch, error);
}

static void
forget (GArray *clicks, const GArray *points)
{
  for (guint i = clicks->len; i-- > 0;)
    for (guint j = 0; j < points->len; j++)
      if (memcmp (&g_array_index (clicks, DyePoint, i), &g_array_index (points, DyePoint, j),
                  sizeof (DyePoint))
          == 0)
        {
          g_array_remove_index (clicks, i);
          break;
        }
}

static gboolean
click (DyeFinder *finder, DyeRecipe *recipe, DyePart *target, gboolean gives, const GArray *points,
       GError **error)
{
  g_autoptr (DyeRecipe) old = dye_recipe_copy (recipe);
  DyeClicks *clicks = target != NULL ? &target->clicks : &recipe->clicks;

  /* A new click replaces an earlier one on the same pixel. */
  forget (recipe->clicks.skips, points);
  forget (clicks->skips, points);
  forget (clicks->picks, points);
  for (guint i = 0; gives && i < recipe->parts->len; i++)
    forget (((DyePart *) recipe->parts->pdata[i])->clicks.picks, points);
  g_array_append_vals (gives && target != NULL ? clicks->picks : clicks->skips, points->data,
                       points->len);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];
      const DyePart *old_part = old->parts->pdata[i];
      const gboolean is_target = target != NULL && part == target;

      if (!is_target && !(gives && is_hit (finder, part, points)))
        continue;
      if (!(part->clicks.picks->len + old_part->clicks.picks->len == 0
                ? cut_out (finder, part, points, error)
                : follow_clicks (finder, old, old_part, recipe, part, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
give_area (const DyeFinder *finder, DyeRecipe *recipe, const DyePart *target, const DyeImage *area,
           GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      if (dye_part_is_soft (part)
          && !adjust (finder, part, part == target ? area : NULL, part == target ? NULL : area,
                      error))
        return FALSE;
    }
  return TRUE;
}

static DyeImage *
draw_area (const DyeFinder *finder, const guint8 *coverage, GError **error)
{
  const DyeFinderSheet *sheet = dye_finder_sheet (finder, 0);
  const int width = sheet->sprite->document->canvas.width;
  DyeImage *area = dye_image_new (sheet->picture->width, sheet->picture->height, error);

  for (int y = 0; area != NULL && y < area->height; y++)
    for (int x = 0; x < area->width; x++)
      dye_image_row (area, y)[x] =
          (DyeColor){ 255, 255, 255, coverage[(gsize) y * width + x % width] };
  return area;
}

static gboolean
merge (const DyeFinder *finder, DyeRecipe *recipe, int *position, guint other_position,
       GError **error)
{
  DyePart *part = recipe->parts->pdata[*position];
  const DyePart *other = recipe->parts->pdata[other_position];
  g_autoptr (DyeImage) added = part != other ? read_mask (finder, other, error) : NULL;

  if (added == NULL || !adjust (finder, part, added, NULL, error))
    return part == other;
  g_array_append_vals (part->clicks.picks, other->clicks.picks->data, other->clicks.picks->len);
  dye_recipe_remove_part (recipe, other_position);
  *position -= (guint) *position > other_position;
  return TRUE;
}

/* A new part lies on all the art, also on layers that other parts name. */
static DyePart *
add_part (const DyeFinder *finder, DyeRecipe *recipe, const char *name)
{
  const gboolean takes_all = dye_recipe_takes_all_layers (recipe);
  g_autoptr (GPtrArray) layers = dye_art_layers (dye_finder_sheet (finder, 0)->sprite, FALSE);
  DyePart *part = dye_recipe_add_empty_part (recipe, name);

  g_clear_pointer (&part->base, dye_ramp_free);
  part->mask_kind = DYE_MASK_SOFT;
  for (guint i = 0; !takes_all && i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];
      gboolean is_named = FALSE;

      for (guint j = 0; j + 1 < recipe->parts->len; j++)
        is_named |= dye_part_names_layer (recipe->parts->pdata[j], layer);
      if (is_named)
        dye_names_add (&part->layers, layer->name);
    }
  return part;
}

/* The points of a click or stroke that lie on the art, thinned out. */
static GArray *
list_clicks (const DyeFinder *finder, const DyeCorrection *correction)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (DyePoint));

  for (guint i = 0, seen = 0; i < correction->n_points; i++)
    {
      DyePoint point = correction->points[i];

      if (dye_finder_locate (finder, &point) != NULL && seen++ % STROKE_STEP == 0)
        g_array_append_val (points, correction->points[i]);
    }
  return points;
}

static gboolean
check_soft (const DyePart *part, GError **error)
{
  return dye_part_is_soft (part)
         || dye_fail (error,
                      _ ("\"%s\" goes by its layers and colours. In painted art, make a new part "
                         "to click on."),
                      part->name);
}

gboolean
dye_finder_correct_soft (DyeFinder *finder, DyeRecipe *recipe, int *part,
                         const DyeCorrection *correction, GError **error)
{
  DyePart *target = *part >= 0 ? recipe->parts->pdata[*part] : NULL;

  if (correction->kind == DYE_CORRECTION_SPLIT)
    return dye_fail (error, _ ("To split a painted part, make a new part by clicking on it."));
  if ((target != NULL && !check_soft (target, error)) || !prepare_sheet (finder, 0, error))
    return FALSE;
  if (correction->kind == DYE_CORRECTION_MERGE)
    return check_soft (recipe->parts->pdata[correction->other], error)
           && merge (finder, recipe, part, correction->other, error);

  const DyeImage *picture = dye_finder_sheet (finder, 0)->picture;
  const gboolean is_area = correction->kind == DYE_CORRECTION_GIVE_AREA;
  g_autoptr (GArray) points = list_clicks (finder, correction);
  g_autoptr (DyeImage) area = is_area ? draw_area (finder, correction->coverage, error) : NULL;

  if (is_area ? area == NULL : points->len == 0)
    return !is_area && dye_fail_on_nothing (error);
  if (*part == DYE_NEW_PART)
    {
      const DyePoint first = is_area ? (DyePoint){ 0 } : g_array_index (points, DyePoint, 0);
      const DyeColor color =
          is_area ? find_anchor (picture, area) : dye_image_row (picture, first.y)[first.x];

      *part = (int) recipe->parts->len;
      target = add_part (finder, recipe,
                         correction->name != NULL ? correction->name : dye_color_word (color));
    }
  return is_area ? give_area (finder, recipe, target, area, error)
                 : click (finder, recipe, target, correction->kind == DYE_CORRECTION_GIVE, points,
                          error);
}
