#include "analysis/parts/mosaic.h"

/* With fewer edges than this, that they all lie on a coarse grid may be chance. */
#define FEWEST_EDGES 6

/* A colour that is this faint and this dark is a cast shadow. */
#define SHADOW_ALPHA 200
#define SHADOW_STEPS 64

/* The places along one axis at which colours change. */
typedef struct
{
  int first; /* or 0 while there is none */
  int step;  /* the greatest number that divides the distances between them all */
  int last;  /* the greatest of them */
} Edges;

static int
common_divisor (int a, int b)
{
  return b == 0 ? a : common_divisor (b, a % b);
}

static void
add_edge (Edges *edges, int place)
{
  if (edges->first == 0)
    edges->first = place;
  edges->step = common_divisor (edges->step, ABS (place - edges->first));
  edges->last = MAX (edges->last, place);
}

static void
find_edges (const DyeImage *picture, Edges *across, Edges *down)
{
  for (int y = 0; y < picture->height && across->step != 1 && down->step != 1; y++)
    {
      const DyeColor *row = dye_image_row (picture, y);
      const DyeColor *above = dye_image_row (picture, MAX (y - 1, 0));

      for (int x = 0; x < picture->width; x++)
        {
          if (x > 0 && !dye_color_looks_same (row[x], row[x - 1]))
            add_edge (across, x);
          if (!dye_color_looks_same (row[x], above[x]))
            add_edge (down, y);
        }
    }
}

static void
find_scale (DyeMosaic *mosaic)
{
  Edges across = { 0 }, down = { 0 };

  for (guint i = 0; i < mosaic->panes->len; i++)
    find_edges (dye_mosaic_pane (mosaic, i)->picture, &across, &down);

  const int step = common_divisor (across.step, down.step);

  mosaic->scale = step > 1 && down.last - down.first >= FEWEST_EDGES * step ? step : 1;
  mosaic->shift_x = (mosaic->scale - across.first % mosaic->scale) % mosaic->scale;
  mosaic->shift_y = (mosaic->scale - down.first % mosaic->scale) % mosaic->scale;
}

static gboolean
place_panes (DyeMosaic *mosaic, GError **error)
{
  gint64 height = DYE_MOSAIC_BORDER;

  for (guint i = 0; i < mosaic->panes->len; i++)
    {
      DyePane *pane = &g_array_index (mosaic->panes, DyePane, i);

      pane->dots = (DyeRect){ DYE_MOSAIC_BORDER, (int) height,
                              (pane->picture->width + mosaic->shift_x - 1) / mosaic->scale + 1,
                              (pane->picture->height + mosaic->shift_y - 1) / mosaic->scale + 1 };
      mosaic->width = MAX (mosaic->width, pane->dots.width + 2 * DYE_MOSAIC_BORDER);
      height += pane->dots.height + DYE_MOSAIC_BORDER;
      if (mosaic->width * height > DYE_MAX_PIXELS)
        return dye_fail (error,
                         _ ("Parts can be found in at most %ld pixels at once. Give fewer "
                            "sheets or layers."),
                         (long) DYE_MAX_PIXELS);
    }
  mosaic->area = (gsize) mosaic->width * height;
  return TRUE;
}

/* A base entry takes its colour at any alpha. Only a shadow keeps its alpha, so that it can be told
 * from an outline of the same black. */
static DyeColor
count_as (DyeColor color)
{
  const gboolean is_shadow =
      color.a <= SHADOW_ALPHA && MAX (color.r, MAX (color.g, color.b)) <= SHADOW_STEPS;

  return is_shadow ? color : dye_color_opaque (color);
}

static gboolean
read_pane (DyeMosaic *mosaic, const DyePane *pane, GError **error)
{
  for (int y = 0; y < pane->dots.height; y++)
    {
      const int top = MAX (y * mosaic->scale - mosaic->shift_y, 0);
      const DyeColor *row = dye_image_row (pane->picture, top);
      guint16 *colors = mosaic->colors + dye_mosaic_at (mosaic, pane->dots.x, pane->dots.y + y);

      for (int x = 0; x < pane->dots.width; x++)
        {
          const int left = MAX (x * mosaic->scale - mosaic->shift_x, 0);

          if (row[left].a > 0)
            colors[x] = dye_census_add (mosaic->census, count_as (row[left]), 0, left, top);
        }
      if (mosaic->census->length > G_MAXUINT16)
        return dye_fail (error,
                         _ ("The art has more than %d colours, which is too many for pixel art. "
                            "Take it as painted."),
                         G_MAXUINT16 - 1);
    }
  return TRUE;
}

static void
pane_clear (void *data)
{
  dye_image_unref (((DyePane *) data)->picture);
}

GArray *
dye_panes_new (void)
{
  GArray *panes = g_array_new (FALSE, FALSE, sizeof (DyePane));

  g_array_set_clear_func (panes, pane_clear);
  return panes;
}

DyeMosaic *
dye_mosaic_new (GArray *panes, GError **error)
{
  g_autoptr (DyeMosaic) mosaic = g_new0 (DyeMosaic, 1);

  mosaic->panes = g_array_ref (panes);
  mosaic->census = dye_census_new ();
  mosaic->figures = g_array_new (FALSE, FALSE, sizeof (DyeRect));
  find_scale (mosaic);
  if (!place_panes (mosaic, error))
    return NULL;

  mosaic->colors = g_new0 (guint16, mosaic->area);
  dye_census_add (mosaic->census, (DyeColor){ 0 }, 0, 0, 0);
  for (guint i = 0; i < panes->len; i++)
    if (!read_pane (mosaic, dye_mosaic_pane (mosaic, i), error))
      return NULL;
  dye_mosaic_find_tones (mosaic);
  dye_mosaic_find_figures (mosaic);
  return g_steal_pointer (&mosaic);
}

void
dye_mosaic_free (DyeMosaic *mosaic)
{
  g_array_unref (mosaic->panes);
  g_array_unref (mosaic->figures);
  dye_census_free (mosaic->census);
  g_free (mosaic->colors);
  g_free (mosaic->tones);
  g_free (mosaic->heights);
  g_free (mosaic->offsets);
  g_free (mosaic->filled);
  g_free (mosaic);
}
