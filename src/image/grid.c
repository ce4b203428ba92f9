#include "image/grid.h"

#define DESCRIBED_RAMPS 8
#define DESCRIBED_ENTRIES 12

/* A swatch is at least this many times as thick as a grid line. */
#define LINES_TO_A_SWATCH 3

/* One row or column of pixels. */
typedef struct
{
  int n_painted;
  DyeColor color;   /* what all its painted pixels have, or transparent if they differ */
  gboolean differs; /* it is not the same as the line before it */
} Line;

/* Equal lines side by side. A transparent line ends a run, so a gap parts equal swatches. */
typedef struct
{
  int start, length;
  DyeColor color; /* transparent, unless its lines cross the whole grid in this one colour */
} Run;

/* The rows or the columns of a picture. */
typedef struct
{
  GArray *cells; /* for each cell, the int position of a line of pixels inside it */
  Run shortest;
  guint n_runs;
  guint n_long_runs; /* how many runs come to several cells */
} Axis;

static void
axis_clear (Axis *axis)
{
  g_clear_pointer (&axis->cells, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Axis, axis_clear)

static void
add_pixel (Line *line, DyeColor pixel)
{
  if (pixel.a > 0)
    line->color =
        line->n_painted++ == 0 || dye_color_equal (line->color, pixel) ? pixel : (DyeColor){ 0 };
}

static void
survey_lines (const DyeImage *image, Line *rows, Line *columns)
{
  for (int y = 0; y < image->height; y++)
    {
      const DyeColor *row = dye_image_row (image, y);
      const DyeColor *above = dye_image_row (image, MAX (y - 1, 0));

      for (int x = 0; x < image->width; x++)
        {
          add_pixel (&rows[y], row[x]);
          rows[y].differs |= !dye_color_looks_same (row[x], above[x]);
          add_pixel (&columns[x], row[x]);
          columns[x].differs |= x > 0 && !dye_color_looks_same (row[x], row[x - 1]);
        }
    }
}

static int
count_painted (const Line *lines, int n_lines)
{
  int count = 0;

  for (int i = 0; i < n_lines; i++)
    count += lines[i].n_painted > 0;
  return count;
}

/* The Runs that are not transparent. A line that crosses the whole grid has @breadth pixels. */
static GArray *
find_runs (const Line *lines, int n_lines, int breadth)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  for (int start = 0, end = 1; start < n_lines; start = end++)
    {
      const Line *line = &lines[start];

      while (end < n_lines && !lines[end].differs)
        end++;

      const Run run = { start, end - start,
                        line->n_painted == breadth ? line->color : (DyeColor){ 0 } };
      if (line->n_painted > 0)
        g_array_append_val (runs, run);
    }
  return runs;
}

static Run
find_shortest (const GArray *runs)
{
  Run shortest = { 0, G_MAXINT };

  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, Run, i).length < shortest.length)
      shortest = g_array_index (runs, Run, i);
  return shortest;
}

/* How thick the swatches are if @rule is one of the grid lines that part them all; otherwise 0. */
static int
measure_between_rules (const GArray *runs, Run rule)
{
  int thinnest = G_MAXINT;

  if (rule.color.a == 0 || runs->len < 3)
    return 0;
  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);
      const gboolean is_rule = dye_color_equal (run->color, rule.color);

      if (i > 0 && is_rule == dye_color_equal (run[-1].color, rule.color))
        return 0;
      thinnest = is_rule ? thinnest : MIN (thinnest, run->length);
    }
  return thinnest >= LINES_TO_A_SWATCH * rule.length ? thinnest : 0;
}

/* Swatches in the colour of the grid lines merge with those, so their room is measured. */
static void
add_ruled_cells (Axis *axis, const GArray *runs, Run rule, int thickness)
{
  for (guint i = 0; i < runs->len; i++)
    {
      const Run run = g_array_index (runs, Run, i);
      const int n_cells = dye_color_equal (run.color, rule.color)
                              ? (run.length + rule.length) / (thickness + rule.length)
                              : 1;

      for (int j = 0; j < n_cells; j++)
        g_array_append_val (axis->cells, run.start);
    }
  axis->n_runs = axis->cells->len;
}

static Axis
axis_from_runs (const Line *lines, int n_lines, int breadth)
{
  g_autoptr (GArray) runs = find_runs (lines, n_lines, breadth);
  Axis axis = { g_array_new (FALSE, FALSE, sizeof (int)), find_shortest (runs) };
  const int thickness = measure_between_rules (runs, axis.shortest);

  if (thickness > 0)
    {
      add_ruled_cells (&axis, runs, axis.shortest, thickness);
      return axis;
    }
  for (; axis.n_runs < runs->len; axis.n_runs++)
    {
      const Run run = g_array_index (runs, Run, axis.n_runs);
      const int n_cells = (2 * run.length + axis.shortest.length) / (2 * axis.shortest.length);

      axis.n_long_runs += n_cells > 1;
      for (int i = 0; i < n_cells; i++)
        g_array_append_val (axis.cells, run.start);
    }
  return axis;
}

static Axis
axis_from_pixels (int n_lines)
{
  Axis axis = { g_array_new (FALSE, FALSE, sizeof (int)), { 0, 1 }, n_lines };

  for (int line = 0; line < n_lines; line++)
    g_array_append_val (axis.cells, line);
  return axis;
}

static gboolean
is_mostly_long (const Axis *axis)
{
  return 2 * axis->n_long_runs > axis->n_runs;
}

/* A stray pixel makes a thin run, against which whole swatches count as several cells. Where every
 * entry is one pixel wide there are no swatches, and long runs are only ramps that repeat. */
static gboolean
has_stray (const Axis *entries, const Axis *ramps)
{
  const gboolean is_pixel_grid =
      entries->shortest.length == 1 && entries->n_long_runs == 0 && ramps->shortest.length == 1;

  return is_mostly_long (entries) || (is_mostly_long (ramps) && !is_pixel_grid);
}

static gboolean
keeps_all (const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    if (!ramp->entries[i].keep)
      return FALSE;
  return TRUE;
}

/* A row that has nothing but grid lines is empty, and is dropped as others are. */
static GPtrArray *
sample_cells (const DyeImage *image, const Axis *entries, const Axis *lines, gboolean columns,
              guint most_ramps)
{
  GPtrArray *ramps = dye_ramps_new ();

  for (guint i = 0; i < MIN (lines->cells->len, most_ramps); i++)
    {
      const int line = g_array_index (lines->cells, int, i);
      DyeRamp *ramp = dye_ramp_new (NULL);

      for (guint j = 0; j < entries->cells->len; j++)
        {
          const int at = g_array_index (entries->cells, int, j);
          const DyeColor color = dye_image_row (image, columns ? at : line)[columns ? line : at];

          if (color.a == 0)
            dye_ramp_append_keep (ramp);
          else
            dye_ramp_append (ramp, color);
        }
      if (keeps_all (ramp))
        dye_ramp_free (ramp);
      else
        g_ptr_array_add (ramps, ramp);
    }
  return ramps;
}

static GPtrArray *
fail_no_swatches (GError **error)
{
  return dye_fail_null (error, _ ("There are no swatches: every pixel is transparent."));
}

static GPtrArray *
read_swatches (const DyeImage *image, const Axis *across, const Axis *down, gboolean columns,
               GError **error)
{
  const Axis *entries = columns ? down : across;
  const Axis *lines = columns ? across : down;

  if (has_stray (entries, lines))
    {
      g_autoptr (GPtrArray) first =
          sample_cells (image, entries, lines, columns, DESCRIBED_RAMPS + 1);
      g_autofree char *grid = dye_grid_describe (first);

      return dye_fail_null (error,
                            _ ("The swatches are uneven: look for a stray pixel near %d,%d, or "
                               "leave gaps between equal swatches. They were read as %u x %u "
                               "cells:%s"),
                            across->shortest.start, down->shortest.start, across->cells->len,
                            down->cells->len, grid);
    }
  if (entries->cells->len > DYE_MAX_ENTRIES)
    return dye_fail_null (error,
                          _ ("The swatches were read as %u x %u cells, which is past the limit of "
                             "%d entries in a ramp."),
                          across->cells->len, down->cells->len, DYE_MAX_ENTRIES);

  g_autoptr (GPtrArray) ramps = sample_cells (image, entries, lines, columns, G_MAXUINT);
  return ramps->len > 0 ? g_steal_pointer (&ramps) : fail_no_swatches (error);
}

GPtrArray *
dye_grid_read (const DyeImage *image, gboolean columns, GError **error)
{
  g_autofree Line *row_lines = g_new0 (Line, image->height);
  g_autofree Line *column_lines = g_new0 (Line, image->width);

  survey_lines (image, row_lines, column_lines);

  g_auto (Axis) across =
      axis_from_runs (column_lines, image->width, count_painted (row_lines, image->height));
  g_auto (Axis) down =
      axis_from_runs (row_lines, image->height, count_painted (column_lines, image->width));
  if (across.n_runs == 0)
    return fail_no_swatches (error);

  if ((columns ? image->width : image->height) == 1)
    {
      g_auto (Axis) pixels = axis_from_pixels (columns ? image->height : image->width);

      return sample_cells (image, &pixels, columns ? &across : &down, columns, 1);
    }
  return read_swatches (image, &across, &down, columns, error);
}

/* A transparent row would be dropped, so a ramp that keeps everything is drawn as the base. */
static const DyeRamp *
ramp_to_draw (const GPtrArray *ramps, guint index)
{
  return ramps->pdata[keeps_all (ramps->pdata[index]) ? 0 : index];
}

/* Cells are @pitch pixels apart: 2 leaves gaps between them. */
static DyeImage *
draw_cells (const GPtrArray *ramps, guint pitch, GError **error)
{
  const DyeRamp *base = ramps->pdata[0];
  DyeImage *image = dye_image_new (((gint64) base->length - 1) * pitch + 1,
                                   ((gint64) ramps->len - 1) * pitch + 1, error);

  for (guint y = 0; image != NULL && y < ramps->len; y++)
    {
      const DyeRamp *ramp = ramp_to_draw (ramps, y);

      for (guint x = 0; x < ramp->length; x++)
        if (!ramp->entries[x].keep)
          dye_image_row (image, (int) (y * pitch))[x * pitch] = ramp->entries[x].color;
    }
  return image;
}

/* Cells are read in order, so the picture reads back if none is lost. */
static gboolean
reads_back (const DyeImage *image, const GPtrArray *ramps)
{
  g_autoptr (GPtrArray) read = dye_grid_read (image, FALSE, NULL);

  return read != NULL && read->len == ramps->len
         && ((DyeRamp *) read->pdata[0])->length == ((DyeRamp *) ramps->pdata[0])->length;
}

static gboolean
check_drawable (const GPtrArray *ramps, GError **error)
{
  const DyeRamp *base = ramps->len > 0 ? ramps->pdata[0] : NULL;

  if (base == NULL || keeps_all (base))
    return dye_fail (error, _ ("There are no colours to draw as swatches."));

  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];

      if (ramp->length != base->length)
        return dye_fail (error, _ ("Ramps of %u and %u entries cannot share one grid of swatches."),
                         base->length, ramp->length);
      for (guint j = 0; j < ramp->length; j++)
        if (!ramp->entries[j].keep && ramp->entries[j].color.a == 0)
          return dye_fail (error,
                           _ ("%s cannot be a swatch, because a transparent swatch keeps the base "
                              "colour. Put that ramp in a recipe."),
                           dye_color_name (ramp->entries[j].color).text);
    }
  return TRUE;
}

DyeImage *
dye_grid_draw (const GPtrArray *ramps, GError **error)
{
  if (!check_drawable (ramps, error))
    return NULL;

  /* Where equal neighbours would pass for one big swatch, gaps keep them apart. */
  for (guint pitch = 1; pitch <= 2; pitch++)
    {
      g_autoptr (DyeImage) image = draw_cells (ramps, pitch, error);

      if (image == NULL || reads_back (image, ramps))
        return g_steal_pointer (&image);
    }
  return dye_fail_null (error,
                        _ ("These ramps cannot be drawn as swatches: a grid holds up to %d entries "
                           "in a ramp, and needs a colour in each column."),
                        DYE_MAX_ENTRIES);
}

DyeImage *
dye_grid_transpose (const DyeImage *image, GError **error)
{
  DyeImage *turned = dye_image_new (image->height, image->width, error);

  for (int y = 0; turned != NULL && y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      dye_image_row (turned, x)[y] = dye_image_row (image, y)[x];
  return turned;
}

char *
dye_grid_describe (const GPtrArray *ramps)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (ramps->len, DESCRIBED_RAMPS); i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];

      g_string_append (text, "\n ");
      for (guint j = 0; j < MIN (ramp->length, DESCRIBED_ENTRIES); j++)
        g_string_append_printf (
            text, " %-7s",
            ramp->entries[j].keep ? "-" : dye_color_name (ramp->entries[j].color).text);
      if (ramp->length > DESCRIBED_ENTRIES)
        g_string_append (text, " ...");
    }
  if (ramps->len > DESCRIBED_RAMPS)
    g_string_append (text, "\n  ...");
  return g_string_free (text, FALSE);
}
