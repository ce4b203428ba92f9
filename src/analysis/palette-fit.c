/* The nearest colour for each would turn neighbouring shades into one and erase the drawing. So a
 * lost edge has a price, and colours move one at a time while that lowers error plus price. */
#include "analysis/palette-fit.h"

#include "image/census.h"
#include "image/oklab.h"

/* With more colours the art is painted, has no shades to keep apart, and takes the nearest ones. */
#define MOST_SHADES 1024

/* The price of a lost edge, in Oklab, rises in steps while the error stays within this factor of
 * the least that is possible. */
#define PRICE_STEP 0.01
#define HIGHEST_PRICE 0.3
#define MOST_ERROR 1.14

struct DyePaletteFit
{
  GArray *colors; /* of the palette, as DyeColors and as DyeOklabs */
  GArray *labs;

  DyeCensus *shades; /* the colours of the art, made opaque */
  DyeCensus *edges;  /* how often a colour touches an earlier shade, whose row is the tag */
  GArray *choices;   /* for each shade, as guint, its entry; filled in when it is first needed */
};

DyePaletteFit *
dye_palette_fit_new (const DyeRamp *palette, GError **error)
{
  g_autoptr (DyePaletteFit) fit = g_new (DyePaletteFit, 1);

  *fit = (DyePaletteFit){ g_array_new (FALSE, FALSE, sizeof (DyeColor)),
                          g_array_new (FALSE, FALSE, sizeof (DyeOklab)), dye_census_new (),
                          dye_census_new (), g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (guint i = 0; i < palette->length; i++)
    {
      const DyeEntry *entry = &palette->entries[i];
      const DyeOklab lab = dye_oklab_from_color (entry->color);

      if (entry->keep || entry->color.a == 0 || dye_ramp_find (palette, entry->color) < (int) i)
        continue;
      g_array_append_val (fit->colors, entry->color);
      g_array_append_val (fit->labs, lab);
    }
  if (fit->colors->len == 0)
    return dye_fail_null (error, _ ("The palette has no colours."));
  return g_steal_pointer (&fit);
}

void
dye_palette_fit_free (DyePaletteFit *fit)
{
  g_array_unref (fit->colors);
  g_array_unref (fit->labs);
  g_array_unref (fit->choices);
  dye_census_free (fit->shades);
  dye_census_free (fit->edges);
  g_free (fit);
}

/* Shades are given as their row plus one, and an empty pixel as 0. */
static void
add_edge (DyePaletteFit *fit, guint first, guint second)
{
  if (first != second && first > 0 && second > 0)
    dye_census_add (fit->edges, fit->shades->rows[MAX (first, second) - 1].color,
                    MIN (first, second) - 1, 0, 0);
}

void
dye_palette_fit_study (DyePaletteFit *fit, const DyeImage *picture)
{
  /* The shades of this row as far as it has been read, and from there on of the row above. */
  g_autofree guint *shades = g_new0 (guint, picture->width);

  for (int y = 0; y < picture->height && fit->shades->length <= MOST_SHADES; y++)
    for (int x = 0; x < picture->width; x++)
      {
        const DyeColor color = dye_image_row (picture, y)[x];
        const guint shade =
            color.a > 0 ? dye_census_add (fit->shades, dye_color_opaque (color), 0, x, y) + 1 : 0;

        add_edge (fit, shade, shades[x]);
        add_edge (fit, shade, x > 0 ? shades[x - 1] : 0);
        shades[x] = shade;
      }
}

static guint
find_nearest (const DyePaletteFit *fit, DyeColor color)
{
  const DyeOklab lab = dye_oklab_from_color (color);
  float least = G_MAXFLOAT;
  guint nearest = 0;

  for (guint i = 0; i < fit->labs->len; i++)
    {
      const float distance =
          dye_oklab_squared_distance (lab, g_array_index (fit->labs, DyeOklab, i));

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }
  return nearest;
}

typedef struct
{
  guint n_shades, n_entries;
  double *errors; /* for each shade and entry: its pixels times their distance from that entry */
  guint *edges;   /* for each pair of shades */
  guint *choices;
} Search;

static double
sum_errors (const Search *search)
{
  double sum = 0;

  for (guint i = 0; i < search->n_shades; i++)
    sum += search->errors[(gsize) i * search->n_entries + search->choices[i]];
  return sum;
}

/* Gives @shade its cheapest entry, and returns whether that is another one. */
static gboolean
move_shade (const Search *search, guint shade, double price)
{
  g_autofree double *costs = g_memdup2 (search->errors + (gsize) shade * search->n_entries,
                                        search->n_entries * sizeof (double));
  const guint old = search->choices[shade];

  for (guint other = 0; other < search->n_shades; other++)
    costs[search->choices[other]] += price * search->edges[shade * search->n_shades + other];
  for (guint entry = 0; entry < search->n_entries; entry++)
    if (costs[entry] < costs[search->choices[shade]] - 1e-6)
      search->choices[shade] = entry;
  return search->choices[shade] != old;
}

static void
keep_edges (const Search *search, guint *best)
{
  const double most_error = MOST_ERROR * sum_errors (search);

  for (int step = 1; step * PRICE_STEP <= HIGHEST_PRICE; step++)
    {
      for (gboolean has_moved = TRUE; has_moved;)
        {
          has_moved = FALSE;
          for (guint i = 0; i < search->n_shades; i++)
            has_moved |= move_shade (search, i, step * PRICE_STEP);
        }
      if (sum_errors (search) > most_error)
        return;
      memcpy (best, search->choices, search->n_shades * sizeof *best);
    }
}

static void
keep_shades_apart (const DyePaletteFit *fit)
{
  const guint n_shades = fit->shades->length, n_entries = fit->labs->len;
  g_autofree double *errors = g_new (double, (gsize) n_shades *n_entries);
  g_autofree guint *edges = g_new0 (guint, (gsize) n_shades * n_shades);
  g_autofree guint *choices = g_memdup2 (fit->choices->data, n_shades * sizeof (guint));

  for (guint i = 0; i < n_shades; i++)
    {
      const DyeCensusRow *row = &fit->shades->rows[i];
      const DyeOklab lab = dye_oklab_from_color (row->color);

      for (guint entry = 0; entry < n_entries; entry++)
        errors[(gsize) i * n_entries + entry] =
            (double) row->pixels.count
            * dye_oklab_distance (lab, g_array_index (fit->labs, DyeOklab, entry));
    }
  for (guint i = 0; i < fit->edges->length; i++)
    {
      const DyeCensusRow *edge = &fit->edges->rows[i];
      const gsize later = dye_census_find (fit->shades, edge->color, 0) - fit->shades->rows;

      edges[later * n_shades + edge->tag] = edge->pixels.count;
      edges[(gsize) edge->tag * n_shades + later] = edge->pixels.count;
    }
  keep_edges (&(Search){ n_shades, n_entries, errors, edges, choices },
              (guint *) (void *) fit->choices->data);
}

/* Gives the nearest entry to each shade that has none yet. */
static void
choose_nearest (const DyePaletteFit *fit)
{
  while (fit->choices->len < fit->shades->length)
    {
      const guint entry = find_nearest (fit, fit->shades->rows[fit->choices->len].color);

      g_array_append_val (fit->choices, entry);
    }
}

void
dye_palette_fit_apply (DyePaletteFit *fit, DyeColor *pixels, gsize count)
{
  if (fit->choices->len == 0)
    {
      choose_nearest (fit);
      if (fit->shades->length > 1 && fit->shades->length <= MOST_SHADES)
        keep_shades_apart (fit);
    }
  for (gsize i = 0; i < count; i++)
    {
      if (pixels[i].a == 0)
        continue;

      const DyeColor opaque = dye_color_opaque (pixels[i]);
      const DyeCensusRow *shade = dye_census_find (fit->shades, opaque, 0);
      const guint entry = shade != NULL
                              ? g_array_index (fit->choices, guint, shade - fit->shades->rows)
                              : find_nearest (fit, opaque);
      const DyeColor color = g_array_index (fit->colors, DyeColor, entry);

      pixels[i] = (DyeColor){ color.r, color.g, color.b, pixels[i].a };
    }
}

typedef struct
{
  DyeFilter parent;
  DyePaletteFit *fit;
} FitFilter;

static void
fit_filter_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  DyePaletteFit *fit = ((const FitFilter *) filter)->fit;

  if (format == DYE_FORMAT_BYTES)
    {
      dye_palette_fit_apply (fit, pixels, count);
      return;
    }
  for (DyeDeepColor *deep = pixels; deep < (DyeDeepColor *) pixels + count; deep++)
    {
      const float alpha = deep->a;
      DyeColor color = dye_color_opaque (dye_color_from_deep (*deep));

      dye_palette_fit_apply (fit, &color, 1);
      *deep = dye_color_to_deep (color);
      deep->a = alpha;
    }
}

static void
fit_filter_clear (DyeFilter *filter)
{
  dye_palette_fit_free (((FitFilter *) filter)->fit);
}

DyeFilter *
dye_palette_fit_to_filter (DyePaletteFit *fit)
{
  FitFilter *filter = g_atomic_rc_box_new (FitFilter);

  /* The colours are chosen now, so that applying them changes nothing in the fit. */
  dye_palette_fit_apply (fit, NULL, 0);
  *filter = (FitFilter){ { g_strdup (""), fit_filter_apply, fit_filter_clear }, fit };
  return &filter->parent;
}
