#include "commands/variants/contact-sheet.h"

#include "commands/pictures.h"
#include "image/cells.h"
#include "recolor/sheet.h"

/* The pixels of art between two pictures, so that those that fill their frames do not touch. */
#define GAP 2

const DyeOption dye_contact_sheet_options[] = {
  { .name = "contact-sheet",
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_RARE,
    .placeholder = "FILE",
    .label = N_ ("Contact sheet"),
    .help = N_ ("Show all variants in this one PNG or GIF file, animated if the sprite is") },
  { .name = "tag",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME",
    .help = N_ ("In the contact sheet, play only the frames that have this tag") },
  { .name = "zoom",
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "N",
    .help = N_ ("In the contact sheet, draw each pixel N times as large"),
    .fallback = "1",
    .minimum = 1,
    .maximum = 64 },
  { NULL },
};

/* One sprite's share. It is all zeros for a sprite that was left out. */
typedef struct
{
  DyeFrames *frames;   /* only their cells and durations count, since the document is gone */
  GPtrArray *pictures; /* the sheet of those frames, for each variant */
} Entry;

struct DyeContactSheet
{
  DyeJob *job;
  Entry *entries; /* by input */
  gsize n_pixels; /* in all their pictures, which are in memory at once */
};

typedef struct
{
  int width, height; /* of the place that each picture has */
  guint columns, rows;
  const DyeFrames *longest; /* the frames whose timing all the sprites follow */
} Layout;

gboolean
dye_contact_sheet_check (const DyeJob *job, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "contact-sheet");

  if (path == NULL)
    return !(dye_arguments_has (job->arguments, "tag")
             || dye_arguments_has (job->arguments, "zoom"))
           || dye_fail_usage (error, _ ("--tag and --zoom go with --contact-sheet."));
  return dye_image_format_for_path (path) != NULL
         || dye_fail_usage (error, _ ("The contact sheet %s must end in .png or .gif."), path);
}

DyeContactSheet *
dye_contact_sheet_new (DyeJob *job)
{
  if (!dye_arguments_has (job->arguments, "contact-sheet"))
    return NULL;

  DyeContactSheet *sheet = g_new (DyeContactSheet, 1);
  *sheet = (DyeContactSheet){ job, g_new0 (Entry, job->inputs->len) };
  return sheet;
}

void
dye_contact_sheet_free (DyeContactSheet *sheet)
{
  for (guint i = 0; i < sheet->job->inputs->len; i++)
    {
      g_clear_pointer (&sheet->entries[i].frames, dye_frames_unref);
      g_clear_pointer (&sheet->entries[i].pictures, g_ptr_array_unref);
    }
  g_free (sheet->entries);
  g_free (sheet);
}

static gboolean
fail_too_large (GError **error)
{
  return dye_fail (error, _ ("The contact sheet would be past the limit of 268 million pixels. "
                             "Show fewer variants or frames."));
}

static gboolean
is_empty_cell (const GPtrArray *pictures, const DyeRect *cell)
{
  for (guint i = 0; i < pictures->len; i++)
    {
      const DyeRows rows = dye_rows_of_image (pictures->pdata[i]);
      DyeRect bounds;

      if (dye_rows_measure (&rows, cell, &bounds) > 0)
        return FALSE;
    }
  return TRUE;
}

/* The rows of a sheet are often not full, and their empty cells would make it flicker. */
static void
drop_empty_cells (DyeFrames *frames, const GPtrArray *pictures)
{
  guint kept = 0;

  for (guint i = 0; i < frames->count; i++)
    if (!is_empty_cell (pictures, &frames->list[i].cell))
      frames->list[kept++] = frames->list[i];
  frames->count = MAX (kept, 1);
}

gboolean
dye_contact_sheet_add (DyeContactSheet *sheet, guint index, DyeSprite *sprite,
                       const GPtrArray *variants, GError **error)
{
  const char *tag = dye_arguments_text (sheet->job->arguments, "tag");
  g_autoptr (DyeFrames) picked = tag != NULL ? dye_frames_pick_tag (sprite->frames, tag, error)
                                             : dye_frames_ref (sprite->frames);

  if (picked == NULL)
    return FALSE;

  g_autoptr (DyeFrames) frames = dye_frames_line_up (picked, DYE_MAX_SIDE);
  g_autoptr (GPtrArray) pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dye_image_unref);
  const gssize size = (gssize) MIN (frames->width * frames->height * variants->len, DYE_MAX_PIXELS);
  if ((gssize) g_atomic_pointer_add (&sheet->n_pixels, size) + size >= DYE_MAX_PIXELS)
    return fail_too_large (error);

  for (guint i = 0; i < variants->len; i++)
    {
      DyeImage *picture = dye_progress (sprite->reporter, i, variants->len, error)
                              ? dye_render_sheet (sprite, variants->pdata[i], frames, error)
                              : NULL;

      if (picture == NULL)
        return FALSE;
      g_ptr_array_add (pictures, picture);
    }
  if (!dye_sprite_check_matched (sprite, error))
    return FALSE;
  if (frames->kind == DYE_FRAMES_GRID)
    drop_empty_cells (frames, pictures);
  sheet->entries[index] = (Entry){ g_steal_pointer (&frames), g_steal_pointer (&pictures) };
  return TRUE;
}

/* A grid about as wide as a screen is, with no more columns than its rows need. */
static Layout
plan_layout (const DyeContactSheet *sheet)
{
  Layout layout = { .columns = 1 };
  guint count = 0;
  guint most = 0;

  for (const Entry *entry = sheet->entries; entry < sheet->entries + sheet->job->inputs->len;
       entry++)
    if (entry->frames != NULL)
      {
        layout.width = MAX (layout.width, entry->frames->list[0].cell.width + GAP);
        layout.height = MAX (layout.height, entry->frames->list[0].cell.height + GAP);
        if (layout.longest == NULL || entry->frames->count > layout.longest->count)
          layout.longest = entry->frames;
        count += entry->pictures->len;
        most = MAX (most, entry->pictures->len);
      }
  if (count == 0)
    return layout;

  /* With several sprites, a column has one variant in it. */
  const guint step = most < count ? most : 1;
  layout.columns = step;
  while (layout.columns < count
         && 9.0 * layout.columns * layout.columns * layout.width < 16.0 * count * layout.height)
    layout.columns += step;
  layout.rows = (count + layout.columns - 1) / layout.columns;
  while (layout.columns > step && (layout.columns - step) * layout.rows >= count)
    layout.columns -= step;
  return layout;
}

static void
draw_zoomed (DyeImage *to, int left, int top, const DyeImage *from, const DyeRect *cell, int zoom)
{
  for (int y = 0; y < cell->height * zoom; y++)
    {
      const DyeColor *source = dye_image_row (from, cell->y + y / zoom) + cell->x;
      DyeColor *row = dye_image_row (to, top + y) + left;

      for (int x = 0; x < cell->width * zoom; x++)
        row[x] = source[x / zoom];
    }
}

/* Each picture stands in the middle of its place, on its floor. Shorter animations start again. */
static void
draw_frame (const DyeContactSheet *sheet, const Layout *layout, guint frame, const DyeRect *area,
            DyeImage *image)
{
  const int zoom = dye_arguments_integer (sheet->job->arguments, "zoom");
  guint place = 0;

  for (const Entry *entry = sheet->entries; entry < sheet->entries + sheet->job->inputs->len;
       entry++)
    for (guint i = 0; entry->frames != NULL && i < entry->pictures->len; i++, place++)
      {
        const DyeRect *cell = &entry->frames->list[frame % entry->frames->count].cell;
        const int left = (int) (place % layout->columns) * layout->width
                         + (layout->width - GAP - cell->width) / 2;
        const int top = (int) (place / layout->columns + 1) * layout->height - GAP - cell->height;

        draw_zoomed (image, area->x + left * zoom, area->y + top * zoom, entry->pictures->pdata[i],
                     cell, zoom);
      }
}

static gboolean
write_file (DyeJob *job, const DyeImage *image, const DyeFrames *frames, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "contact-sheet");
  const DyePictureRequest picture = { .rect = dye_image_rect (image),
                                      .frames = frames->count > 1 ? frames : NULL };
  g_autoptr (DyeSink) sink = dye_job_add_file (job, path, &picture, error);

  return sink != NULL && dye_sink_write (sink, image->pixels, image->height, error);
}

gboolean
dye_contact_sheet_write (const DyeContactSheet *sheet, GError **error)
{
  const Layout layout = plan_layout (sheet);
  const gint64 zoom = dye_arguments_integer (sheet->job->arguments, "zoom");
  const gint64 width = ((gint64) layout.columns * layout.width - GAP) * zoom;
  const gint64 height = ((gint64) layout.rows * layout.height - GAP) * zoom;

  if (layout.longest == NULL)
    return dye_fail (error, _ ("No sprite is left to show in the contact sheet."));

  g_autoptr (DyeFrames) frames =
      dye_check_size (width, height, NULL)
          ? dye_frames_new_for_file ((int) width, (int) height, layout.longest->count, NULL)
          : NULL;
  if (frames == NULL)
    return fail_too_large (error);

  g_autoptr (DyeImage) image = dye_image_new (frames->width, frames->height, error);
  for (guint i = 0; image != NULL && i < frames->count; i++)
    {
      frames->list[i].milliseconds = layout.longest->list[i].milliseconds;
      draw_frame (sheet, &layout, i, &frames->list[i].cell, image);
    }
  return image != NULL && write_file (sheet->job, image, frames, error);
}
