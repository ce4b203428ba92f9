/* The findings that come from the colours of each layer. */
#include "analysis/art.h"
#include "analysis/check/inspection.h"

#include <math.h>

/* How far from a whole step a deep value may be and still be that step, stored with an error. */
#define STEP_SLACK 0.05F

/* A fixed colour within this many steps of an unused entry is likely meant to be that entry. Two
 * ways of widening 5 bits differ by up to 7, and of 4 bits by up to 15. */
#define MISS_REACH 15

static gboolean
is_between_steps (DyeDeepColor deep)
{
  const float channels[] = { deep.r, deep.g, deep.b, deep.a };

  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    if (fabsf (channels[i] * 255 - dye_byte_from_unit (channels[i])) > STEP_SLACK)
      return TRUE;
  return FALSE;
}

static void
count_band (const DyeBand *band, DyeCensus *census, DyeCount *translucent, DyeCount *between)
{
  gsize i = 0;

  for (int y = band->rect.y; y < band->rect.y + band->rect.height; y++)
    for (int x = band->rect.x; x < band->rect.x + band->rect.width; x++, i++)
      {
        if (band->pixels[i].a == 0)
          continue;
        dye_census_add (census, dye_color_opaque (band->pixels[i]), band->matches[i], x, y);
        if (band->pixels[i].a < 255)
          dye_count_add (translucent, x, y);
        if (band->deep != NULL && is_between_steps (band->deep[i]))
          dye_count_add (between, x, y);
      }
}

/* Files each colour as a stray or as fixed, or else adds it to @uses: the base entries in use. */
static void
sort_colors (DyeInspection *inspection, const DyeLayer *layer, const DyeCensus *census,
             GArray *uses)
{
  /* Soft parts go by their masks, so no colour is fixed where there are any. */
  const gboolean is_soft = dye_sprite_has_soft_parts (inspection->sprite, layer);

  for (guint i = 0; i < census->length; i++)
    {
      const DyeCensusRow *row = &census->rows[i];
      const DyeColor *entry = dye_match_entry (inspection->sprite, row->tag);
      DyeFinding finding = { layer, row->pixels, row->color, row->tag };

      if (row->tag == DYE_MATCH_FIXED && !is_soft)
        dye_inspection_add (inspection, DYE_FINDING_FIXED, finding);
      else if (dye_match_is_stray (inspection->sprite, row->tag, row->color))
        {
          finding.near = *entry;
          dye_inspection_add (inspection, DYE_FINDING_STRAY, finding);
        }
      else if (entry != NULL)
        {
          finding.color = *entry;
          g_array_append_val (uses, finding);
        }
    }
}

/* Ramps suit a layer unless it has more colours than they hold, which no part without one takes. */
static void
inspect_kind_of_art (DyeInspection *inspection, const DyeLayer *layer, const DyeCensus *census)
{
  const DyeSprite *sprite = inspection->sprite;
  DyeFinding finding = { layer };
  guint n_left = 0;

  for (const DyeCensusRow *row = census->rows; row < census->rows + census->length; row++)
    if (row->tag == DYE_MATCH_FIXED || dye_match_is_stray (sprite, row->tag, row->color))
      {
        finding.pixels =
            n_left++ == 0 ? (DyeCount){ 0, row->pixels.x, row->pixels.y } : finding.pixels;
        finding.pixels.count += row->pixels.count;
      }

  const GArray *parts = dye_sprite_parts_on (sprite, layer);
  gboolean has_ramp = sprite->recipe->parts->len == 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = sprite->recipe->parts->pdata[g_array_index (parts, guint, i)];

      has_ramp |= part->base != NULL && !dye_part_is_soft (part);
    }
  if (n_left <= DYE_MAX_ENTRIES || !has_ramp)
    return;
  finding.detail = g_strdup_printf (
      _ ("These have %u colours that no base lists. Snapping or a tolerance would flatten their "
         "shading. Pick the parts with the parts command or in the studio, and dye them."),
      n_left);
  dye_inspection_add (inspection, DYE_FINDING_PAINTED, finding);
}

static gboolean
inspect_layer (DyeInspection *inspection, const DyeLayer *layer, GArray *uses, GError **error)
{
  DyeSprite *sprite = inspection->sprite;
  g_autoptr (DyeCensus) census = dye_census_new ();
  g_auto (DyeBand) band = { { 0 } };
  DyeFinding translucent = { layer };
  DyeFinding between = { layer };
  DyeRect whole;

  if (!dye_rect_intersect (&layer->rect, &sprite->document->canvas, &whole))
    return TRUE;

  /* Matching leaves soft parts out, which would then seem to have no pixels. */
  if (dye_sprite_has_soft_parts (sprite, layer) && !dye_sprite_survey (sprite, layer, error))
    return FALSE;
  for (DyeRect rect = { 0 }; dye_rect_next_band (&whole, &rect);)
    {
      if (!dye_progress (sprite->reporter, layer->index, sprite->document->layers->len, error)
          || !dye_band_read (&band, sprite, layer, &rect, error))
        return FALSE;
      count_band (&band, census, &translucent.pixels, &between.pixels);
    }

  sort_colors (inspection, layer, census, uses);
  inspect_kind_of_art (inspection, layer, census);
  dye_inspect_art_for_palette (inspection, layer, census);
  if (translucent.pixels.count > 0)
    dye_inspection_add (inspection, DYE_FINDING_PARTIAL_ALPHA, translucent);
  if (between.pixels.count > 0)
    dye_inspection_add (inspection, DYE_FINDING_PRECISION, between);
  return TRUE;
}

static const DyeLayer *
find_layer_of (const DyeSprite *sprite, const GPtrArray *layers, guint part)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const GArray *parts = dye_sprite_parts_on (sprite, layers->pdata[i]);

      for (guint j = 0; j < parts->len; j++)
        if (g_array_index (parts, guint, j) == part)
          return layers->pdata[i];
    }
  return NULL;
}

/* @entries has a finding for each entry of one base. The rarer of two is the likelier slip. */
static void
inspect_base (DyeInspection *inspection, const DyeFinding *entries, guint length)
{
  const int reach = inspection->sprite->options.tolerance;

  for (guint i = 0; i < length; i++)
    {
      DyeFinding finding = entries[i];

      if (finding.pixels.count == 0)
        dye_inspection_add (inspection, DYE_FINDING_UNUSED, finding);
      for (guint j = 0; j < length && finding.near.a == 0; j++)
        if ((entries[j].pixels.count > finding.pixels.count
             || (entries[j].pixels.count == finding.pixels.count && j < i))
            && dye_color_steps (entries[j].color, finding.color) <= reach
            && ABS (entries[j].color.a - finding.color.a) <= reach)
          finding.near = entries[j].color;
      if (finding.near.a > 0)
        dye_inspection_add (inspection, DYE_FINDING_NEAR_DUPLICATE, finding);
    }
}

/* An entry that several layers use is shown on the one that uses it most. */
static void
inspect_bases (DyeInspection *inspection, const GPtrArray *layers, const GArray *uses)
{
  const GPtrArray *parts = inspection->sprite->recipe->parts;

  for (guint i = 0; i < parts->len; i++)
    {
      const DyeRamp *base = ((const DyePart *) parts->pdata[i])->base;
      const DyeLayer *layer = find_layer_of (inspection->sprite, layers, i);

      if (base == NULL || layer == NULL)
        continue;

      g_autofree DyeFinding *entries = g_new0 (DyeFinding, base->length);
      for (guint j = 0; j < base->length; j++)
        entries[j] = (DyeFinding){ layer, { 0 }, base->entries[j].color, DYE_MATCH (i, j) };
      for (guint j = 0; j < uses->len; j++)
        {
          const DyeFinding *use = &g_array_index (uses, DyeFinding, j);

          if (DYE_MATCH_PART (use->match) == i
              && use->pixels.count > entries[DYE_MATCH_ENTRY (use->match)].pixels.count)
            entries[DYE_MATCH_ENTRY (use->match)] = *use;
        }
      inspect_base (inspection, entries, base->length);
    }
}

static int
compare_by_color (const void *a, const void *b)
{
  return dye_color_compare (&((const DyeFinding *) a)->color, &((const DyeFinding *) b)->color);
}

/* The names of the parts that make any of the @count @uses, if there are several. */
static char *
list_parts (const DyeInspection *inspection, const DyeFinding *uses, guint count)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    {
      char *name = dye_finding_part (inspection, &uses[i])->name;

      if (!g_ptr_array_find (names, name, NULL))
        g_ptr_array_add (names, name);
    }
  g_ptr_array_add (names, NULL);
  return names->len > 2 ? g_strjoinv (", ", (char **) names->pdata) : NULL;
}

static void
find_shared (DyeInspection *inspection, GArray *uses)
{
  g_array_sort (uses, compare_by_color);
  for (guint start = 0, end = 0; start < uses->len; start = end)
    {
      const DyeFinding *first = &g_array_index (uses, DyeFinding, start);

      while (end < uses->len && dye_color_equal (first[end - start].color, first->color))
        end++;

      g_autofree char *parts = list_parts (inspection, first, end - start);
      for (guint i = 0; parts != NULL && i < end - start; i++)
        {
          DyeFinding finding = first[i];

          finding.detail = g_strdup_printf (_ ("These parts are drawn in it: %s."), parts);
          dye_inspection_add (inspection, DYE_FINDING_SHARED, finding);
        }
    }
}

static int
compare_by_count (const void *a, const void *b)
{
  const guint first = ((const DyeFinding *) a)->pixels.count;
  const guint second = ((const DyeFinding *) b)->pixels.count;

  return (first < second) - (first > second);
}

/* Colours that are all more than @reach apart. A cube of side @reach + 1 holds at most one of them,
 * so the nearest to any colour is found by looking into 27 cubes. */
typedef struct
{
  int reach;
  int side; /* in cubes, with an empty one at each end */
  DyeColor *cubes;
} Lattice;

static DyeColor *
find_cube (const Lattice *lattice, DyeColor color, int neighbor)
{
  const int size = lattice->reach + 1;
  const int red = color.r / size + neighbor / 9;
  const int green = color.g / size + neighbor / 3 % 3;
  const int blue = color.b / size + neighbor % 3;

  return &lattice->cubes[(red * lattice->side + green) * lattice->side + blue];
}

/* The nearest colour within reach; or @color itself, which then joins the lattice. */
static DyeColor
settle (Lattice *lattice, DyeColor color)
{
  const int n_neighbors = 27;
  DyeColor nearest = color;
  int least = lattice->reach + 1;

  for (int i = 0; i < n_neighbors; i++)
    {
      const DyeColor other = *find_cube (lattice, color, i);

      if (other.a > 0 && dye_color_steps (other, color) < least)
        {
          least = dye_color_steps (other, color);
          nearest = other;
        }
    }
  if (least > lattice->reach)
    *find_cube (lattice, color, n_neighbors / 2) = color;
  return nearest;
}

static const DyePart *
find_part_that_fixes (const DyeSprite *sprite, const DyeFinding *finding)
{
  const GArray *parts = dye_sprite_parts_on (sprite, finding->layer);

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = sprite->recipe->parts->pdata[g_array_index (parts, guint, i)];

      for (guint j = 0; j < part->fixed->length; j++)
        if (dye_color_equal (dye_color_opaque (part->fixed->entries[j].color), finding->color))
          return part;
    }
  return NULL;
}

/* The fixed colour on the layer of an @unused entry that is nearest to it, if one is within reach.
 */
static const DyeFinding *
find_miss (const DyeInspection *inspection, const DyeFinding *unused)
{
  const GArray *fixed = inspection->kinds[DYE_FINDING_FIXED];
  const DyeFinding *nearest = NULL;
  int least = MISS_REACH + 1;

  for (guint i = 0; i < fixed->len; i++)
    {
      const DyeFinding *each = &g_array_index (fixed, DyeFinding, i);
      const int steps = dye_color_steps (each->color, unused->color);

      if (steps < least && each->layer == unused->layer
          && find_part_that_fixes (inspection->sprite, each) == NULL)
        {
          least = steps;
          nearest = each;
        }
    }
  return nearest;
}

/* In painted art some colour is near anything. */
static void
find_misses (DyeInspection *inspection)
{
  const GArray *unused = inspection->kinds[DYE_FINDING_UNUSED];

  for (guint i = 0; inspection->kinds[DYE_FINDING_PAINTED]->len == 0 && i < unused->len; i++)
    {
      const DyeFinding *entry = &g_array_index (unused, DyeFinding, i);
      const DyeFinding *miss = find_miss (inspection, entry);

      if (miss == NULL)
        continue;
      dye_inspection_add (
          inspection, DYE_FINDING_MISSED,
          (DyeFinding){ miss->layer, miss->pixels, miss->color, entry->match, entry->color });
      inspection->mending_tolerance =
          MAX (inspection->mending_tolerance, dye_color_steps (miss->color, entry->color));
    }
}

/* Fixed colours come most used first, so each is held against those that are more used. */
static void
inspect_fixed (DyeInspection *inspection)
{
  const GArray *fixed = inspection->kinds[DYE_FINDING_FIXED];
  const int reach = inspection->sprite->options.tolerance;
  const int side = 255 / (reach + 1) + 3;
  g_autofree DyeColor *cubes = g_new0 (DyeColor, reach > 0 ? side * side * side : 0);
  Lattice lattice = { reach, side, cubes };

  for (guint i = 0; i < fixed->len; i++)
    {
      DyeFinding *finding = &g_array_index (fixed, DyeFinding, i);
      const DyePart *part = find_part_that_fixes (inspection->sprite, finding);
      DyeFinding twin = *finding;

      twin.near = reach > 0 ? settle (&lattice, twin.color) : twin.color;
      if (part != NULL)
        finding->detail = g_strdup_printf (_ ("Part \"%s\" lists it as fixed."), part->name);
      else if (!dye_color_equal (twin.near, twin.color))
        dye_inspection_add (inspection, DYE_FINDING_NEAR_DUPLICATE, twin);
    }
}

gboolean
dye_inspect_colors (DyeInspection *inspection, const GPtrArray *layers, GError **error)
{
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (DyeFinding));

  for (guint i = 0; i < layers->len; i++)
    if (!inspect_layer (inspection, layers->pdata[i], uses, error))
      return FALSE;

  g_array_sort (inspection->kinds[DYE_FINDING_STRAY], compare_by_count);
  g_array_sort (inspection->kinds[DYE_FINDING_FIXED], compare_by_count);
  inspect_bases (inspection, layers, uses);
  find_misses (inspection);
  inspect_fixed (inspection);
  dye_inspect_ramps_for_palette (inspection);
  find_shared (inspection, uses);
  return TRUE;
}
