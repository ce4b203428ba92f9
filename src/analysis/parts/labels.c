#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/labels-private.h"
#include "analysis/roles.h"
#include "effects/anchor.h"

DyeLabel *
dye_labels_read (const DyeMosaic *mosaic, DyeSprite *sprite, GError **error)
{
  const int width = sprite->document->canvas.width;
  g_autofree DyeLabel *labels = g_new0 (DyeLabel, mosaic->area);
  g_autofree DyeMatch *matches = g_new (DyeMatch, width);

  for (guint i = 0; i < mosaic->panes->len && dye_mosaic_pane (mosaic, i)->sheet == 0; i++)
    {
      const DyePane *pane = dye_mosaic_pane (mosaic, i);

      for (int y = 0; y < pane->dots.height; y++)
        {
          const int top = MAX (y * mosaic->scale - mosaic->shift_y, 0);
          DyeLabel *row = labels + dye_mosaic_at (mosaic, pane->dots.x, pane->dots.y + y);

          if (!dye_sprite_match (sprite, pane->layer, &(DyeRect){ 0, top, width, 1 },
                                 dye_image_row (pane->picture, top), matches, error))
            return NULL;
          for (int x = 0; x < pane->dots.width; x++)
            row[x] = DYE_MATCH_PART (matches[MAX (x * mosaic->scale - mosaic->shift_x, 0)]) + 1;
        }
    }
  return g_steal_pointer (&labels);
}

/* The dots of a pane are one stretch of the mosaic, with the empty ones beside them. */
static gsize
pane_start (const DyeLabelling *labelling, guint pane)
{
  return pane < labelling->mosaic->panes->len ? dye_mosaic_at (
             labelling->mosaic, 0, dye_mosaic_pane (labelling->mosaic, pane)->dots.y)
                                              : labelling->mosaic->area;
}

/* Counts the dots of each colour with each label, which is the tag. */
static DyeCensus *
count_dots (const DyeLabelling *labelling, const DyeLabel *labels)
{
  const DyeMosaic *mosaic = labelling->mosaic;
  const gsize end = pane_start (labelling, labelling->n_panes);
  DyeCensus *census = dye_census_new ();

  for (gsize at = 0; labels != NULL && at < end; at++)
    if (mosaic->colors[at] != 0)
      dye_census_add (census, mosaic->census->rows[mosaic->colors[at]].color, labels[at], 0, 0);
  return census;
}

static guint
count_in (const DyeCensus *census, DyeColor color, guint label)
{
  const DyeCensusRow *row = dye_census_find (census, color, label);

  return row != NULL ? row->pixels.count : 0;
}

static DyeColor
find_anchor (const DyeCensus *census, guint label)
{
  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();

  for (guint i = 0; i < census->length; i++)
    if (census->rows[i].tag == label)
      dye_anchor_search_add (search, census->rows[i].color, census->rows[i].pixels.count);
  return dye_anchor_search_result (search);
}

/* Entries go and come only where dots have moved, so a base keeps the colours of other sheets. A
 * part with more colours than a base holds goes by a mask alone, which is drawn later. */
static gboolean
write_base (const DyeLabelling *labelling, guint label, const DyeCensus *was, const DyeCensus *now,
            GError **error)
{
  DyePart *part = dye_labelling_part (labelling, label);
  const gboolean is_fresh = part->base->length == 0;
  const gboolean follows_art = is_fresh || dye_color_equal (part->anchor, find_anchor (was, label));

  for (guint i = 0; i < now->length && part->base->length <= DYE_MAX_ENTRIES; i++)
    if (now->rows[i].tag == label
        && (is_fresh || count_in (was, now->rows[i].color, label) != now->rows[i].pixels.count))
      dye_part_add_entry (part, now->rows[i].color);
  for (guint entry = part->base->length; entry-- > 0;)
    {
      const DyeColor color = part->base->entries[entry].color;

      if (count_in (was, color, label) > 0 && count_in (now, color, label) == 0)
        dye_part_remove_entry (part, entry);
    }
  if (is_fresh)
    qsort (part->base->entries, part->base->length, sizeof (DyeEntry), dye_color_compare);
  if (follows_art)
    part->anchor = find_anchor (now, label);
  if (part->base->length <= DYE_MAX_ENTRIES)
    return TRUE;
  if (part->ramps->len > 0)
    return dye_fail (error, _ ("\"%s\" would have more than the %d colours that a ramp holds."),
                     part->name, DYE_MAX_ENTRIES);
  g_clear_pointer (&part->base, dye_ramp_free);
  dye_part_set_mask (part, DYE_MASK_HARD, part->name, NULL);
  return TRUE;
}

static gboolean
pane_has_changed (const DyeLabelling *labelling, guint pane, const DyeLabel *before)
{
  const gsize start = pane_start (labelling, pane);

  return before == NULL
         || memcmp (labelling->labels + start, before + start,
                    (pane_start (labelling, pane + 1) - start) * sizeof *before)
                != 0;
}

/* Sets is_on, and returns a flag for each label that lies on a pane where dots have moved. */
static gboolean *
place_parts (const DyeLabelling *labelling, const DyeLabel *before, const DyeSprite *sprite)
{
  gboolean *is_affected = g_new0 (gboolean, labelling->n_labels);

  for (guint i = 0; i < labelling->n_panes; i++)
    {
      guint8 *is_on = labelling->is_on + (gsize) i * labelling->n_labels;
      const gsize end = pane_start (labelling, i + 1);

      if (sprite != NULL)
        {
          const GArray *parts =
              dye_sprite_parts_on (sprite, dye_mosaic_pane (labelling->mosaic, i)->layer);

          for (guint j = 0; j < parts->len; j++)
            is_on[g_array_index (parts, guint, j) + 1] = TRUE;
          for (gsize at = pane_start (labelling, i); at < end; at++)
            is_on[labelling->labels[at]] = TRUE;
        }
      else
        memset (is_on, TRUE, labelling->n_labels);
      if (pane_has_changed (labelling, i, before))
        for (guint label = 1; label < labelling->n_labels; label++)
          is_affected[label] |= is_on[label];
    }
  return is_affected;
}

static guint
ensure_details (DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (dye_name_is_details (part->name) && part->base != NULL)
        return i + 1;
    }
  dye_recipe_add_empty_part (recipe, dye_role_name (DYE_ROLE_DETAILS));
  return recipe->parts->len;
}

/* Returns the label of the details, or 0 if no dot had to go there. */
static guint
gather_details (const DyeLabelling *labelling)
{
  const DyeCensus *census = labelling->mosaic->census;
  guint details = 0;

  for (guint i = 0; i < labelling->n_panes; i++)
    {
      g_autofree guint *claims = dye_labelling_count_claims (labelling, i);
      const gsize end = pane_start (labelling, i + 1);

      /* An entry takes its colour at any alpha, and so would take a shadow too. */
      for (guint row = 1; row < census->length; row++)
        {
          const DyeCensusRow *opaque =
              dye_census_find (census, dye_color_opaque (census->rows[row].color), 0);

          claims[row] |= opaque != NULL ? claims[opaque - census->rows] : 0;
        }
      for (gsize at = pane_start (labelling, i); at < end; at++)
        if (claims[labelling->mosaic->colors[at]] > 0 && labelling->labels[at] == 0)
          {
            details = details > 0 ? details : ensure_details (labelling->recipe);
            labelling->labels[at] = details;
            labelling->is_on[i * labelling->n_labels + details] = TRUE;
          }
    }
  return details;
}

static gboolean
has_part (const DyeSprite *sprite, const DyeLayer *layer, guint label)
{
  const GArray *parts = dye_sprite_parts_on (sprite, layer);

  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, guint, i) + 1 == label)
      return TRUE;
  return FALSE;
}

/* The names of the layers that a part has in @sprite, and of those that it has come to lie on. NULL
 * if there are no new ones, unless @always. */
static GStrv
list_layers (const DyeLabelling *labelling, const DyeSprite *sprite, guint label, gboolean always)
{
  const GPtrArray *layers = sprite->document->layers;
  g_auto (GStrv) names = g_new0 (char *, 1);

  for (guint i = 0; i < labelling->n_panes; i++)
    {
      const DyeLayer *layer = dye_mosaic_pane (labelling->mosaic, i)->layer;

      if (labelling->is_on[i * labelling->n_labels + label] && !has_part (sprite, layer, label))
        dye_names_add (&names, layer->name);
    }
  if (names[0] == NULL && !always)
    return NULL;
  for (guint i = 0; i < layers->len; i++)
    if (has_part (sprite, layers->pdata[i], label))
      dye_names_add (&names, ((const DyeLayer *) layers->pdata[i])->name);
  return g_steal_pointer (&names);
}

/* A part that takes whatever no other names would lose a layer to the first that does, so its
 * layers are spelt out as well. */
static void
write_layers (const DyeLabelling *labelling, const DyeSprite *sprite)
{
  const guint n_parts = labelling->recipe->parts->len;
  gboolean is_any_named = FALSE;

  for (guint label = 1; label <= n_parts && !is_any_named; label++)
    {
      g_auto (GStrv) names = list_layers (labelling, sprite, label, FALSE);

      is_any_named = names != NULL;
    }
  for (guint label = 1; label <= n_parts && is_any_named; label++)
    {
      DyePart *part = dye_labelling_part (labelling, label);
      GStrv names =
          list_layers (labelling, sprite, label, dye_part_takes_the_rest (part, sprite->document));

      if (names != NULL)
        {
          g_strfreev (part->layers);
          part->layers = names;
        }
    }
}

static gboolean
write_bases (const DyeLabelling *labelling, const gboolean *is_affected, const DyeLabel *before,
             GError **error)
{
  g_autoptr (DyeCensus) was = count_dots (labelling, before);
  g_autoptr (DyeCensus) now = count_dots (labelling, labelling->labels);

  for (guint label = 1; label <= labelling->recipe->parts->len; label++)
    {
      DyePart *part = dye_labelling_part (labelling, label);

      if (!is_affected[label] || dye_part_is_soft (part))
        continue;

      /* A part that went by its layers or its mask alone now goes by its colours. */
      if (part->base == NULL)
        part->base = dye_ramp_new (DYE_BASE);
      dye_part_set_mask (part, DYE_MASK_SHARED, NULL, NULL);
      if (!write_base (labelling, label, was, now, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_details (const DyeLabelling *labelling, const DyeLabel *before, GError **error)
{
  const guint details = gather_details (labelling);
  g_autoptr (DyeCensus) was = count_dots (labelling, details > 0 ? before : NULL);
  g_autoptr (DyeCensus) now = count_dots (labelling, labelling->labels);

  if (details > 0 && !write_base (labelling, details, was, now, error))
    return FALSE;
  for (guint label = 1; label <= labelling->recipe->parts->len; label++)
    for (guint i = 0; dye_labelling_part (labelling, label)->base != NULL && i < now->length; i++)
      if (now->rows[i].tag == 0 && now->rows[i].color.a == 255)
        dye_part_spare_color (dye_labelling_part (labelling, label), now->rows[i].color);
  return TRUE;
}

gboolean
dye_labels_write (const DyeMosaic *mosaic, DyeLabel *labels, const DyeLabel *before,
                  const DyeSprite *sprite, DyeRecipe *recipe, GError **error)
{
  /* There is room for label 0, and for the details. */
  const guint n_labels = recipe->parts->len + 2;
  g_autofree guint8 *is_on = g_new0 (guint8, (gsize) mosaic->panes->len * n_labels);
  DyeLabelling labelling = { mosaic, labels, recipe, 0, is_on, n_labels };

  while (labelling.n_panes < mosaic->panes->len
         && (sprite == NULL || dye_mosaic_pane (mosaic, labelling.n_panes)->sheet == 0))
    labelling.n_panes++;

  const gboolean is_everywhere = sprite == NULL || dye_recipe_takes_all_layers (sprite->recipe);
  g_autofree gboolean *is_affected =
      place_parts (&labelling, before, is_everywhere ? NULL : sprite);

  if (!write_bases (&labelling, is_affected, before, error)
      || !write_details (&labelling, before, error))
    return FALSE;
  if (!is_everywhere)
    write_layers (&labelling, sprite);
  return dye_labelling_draw_masks (&labelling, 0, error);
}

gboolean
dye_labels_write_masks (const DyeMosaic *mosaic, DyeLabel *labels, guint sheet, DyeRecipe *recipe,
                        GError **error)
{
  const guint n_labels = recipe->parts->len + 1;
  g_autofree guint8 *is_on = g_malloc ((gsize) mosaic->panes->len * n_labels);

  memset (is_on, TRUE, (gsize) mosaic->panes->len * n_labels);
  return dye_labelling_draw_masks (
      &(DyeLabelling){ mosaic, labels, recipe, mosaic->panes->len, is_on, n_labels }, sheet, error);
}
