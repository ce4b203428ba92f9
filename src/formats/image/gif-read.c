/* Reading GIF files through giflib, and changing their colour tables in place. */
#include "formats/image/format.h"
#include "formats/image/player.h"

#include <gif_lib.h>

/* A code of 12 bits stands for at most 4,096 pixels. */
#define MOST_PIXELS_PER_BYTE 2731

#define LOOP_BLOCK_SIZE 3

/* A colour table, as the place of its bytes in the file. */
typedef struct
{
  gsize offset;
  guint length;
  int clear; /* the index that is transparent in every frame that uses it, or -1 */
} Table;

/* One frame as it is stored. */
typedef struct
{
  DyeFramePatch patch;
  int clear;   /* its transparent index, or -1 */
  guint table; /* its place among the tables */
} Frame;

/* One pass through a file. */
typedef struct
{
  GBytes *file;
  gsize position;
  gboolean ran_out;
  GifFileType *gif;

  GArray *tables; /* the global one first, which has no length if the file has none */
  GArray *frames;
  gboolean uses_global;
  guint plays;
  DyePlayer *player; /* gets each frame; NULL in a pass that only lists them */
} Pass;

static int
on_read (GifFileType *gif, GifByteType *to, int size)
{
  Pass *pass = gif->UserData;
  const guint8 *from = g_bytes_get_region (pass->file, 1, pass->position, size);

  pass->ran_out |= from == NULL;
  if (from == NULL)
    return 0;
  memcpy (to, from, size);
  pass->position += size;
  return size;
}

static void
pass_clear (Pass *pass)
{
  if (pass->gif != NULL)
    DGifCloseFile (pass->gif, NULL);
  g_clear_pointer (&pass->tables, g_array_unref);
  g_clear_pointer (&pass->frames, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, pass_clear)

static gboolean
fail_in_giflib (const Pass *pass, int code, GError **error)
{
  const char *cause = GifErrorString (code);

  return pass->ran_out ? dye_fail_cut_short ("GIF", error)
                       : dye_fail_damaged ("GIF", cause != NULL ? cause : "?", error);
}

/* Adds the table that ends @back bytes before the reading position. */
static void
add_table (Pass *pass, const ColorMapObject *colors, gsize back, int clear)
{
  const guint length = colors != NULL ? colors->ColorCount : 0;
  const Table table = { pass->position - back - (gsize) 3 * length, length, clear };

  g_array_append_val (pass->tables, table);
}

/* Into room for DYE_MAX_ENTRIES. An index past the table's end is black, as in browsers. */
static void
read_table (GBytes *file, const Table *table, int clear, DyeColor *colors)
{
  const guint8 *bytes = (const guint8 *) g_bytes_get_data (file, NULL) + table->offset;

  for (gsize i = 0; i < DYE_MAX_ENTRIES; i++)
    {
      colors[i] = (DyeColor){ .a = (int) i == clear ? 0 : 255 };
      if (i < table->length)
        memcpy (&colors[i], bytes + 3 * i, 3);
    }
}

static gboolean
read_extension (Pass *pass, GraphicsControlBlock *control)
{
  GifByteType *block; /* its length, and then its bytes */
  int code;

  if (DGifGetExtension (pass->gif, &code, &block) == GIF_ERROR)
    return FALSE;
  if (block != NULL && code == GRAPHICS_EXT_FUNC_CODE)
    DGifExtensionToGCB (block[0], block + 1, control);

  const gboolean is_loop = block != NULL && code == APPLICATION_EXT_FUNC_CODE
                           && memcmp (block, "\x0bNETSCAPE2.0", 12) == 0;
  while (block != NULL)
    {
      if (DGifGetExtensionNext (pass->gif, &block) == GIF_ERROR)
        return FALSE;

      /* The file counts the repeats after the first run. */
      if (is_loop && block != NULL && block[0] == LOOP_BLOCK_SIZE && block[1] == 1)
        pass->plays = (block[2] | block[3]) != 0 ? (block[2] | block[3] << 8) + 1 : 0;
    }
  return TRUE;
}

static gboolean
skip_pixels (Pass *pass, const DyeRect *rect, GError **error)
{
  const gsize start = pass->position;
  GifByteType *block;

  do
    if (DGifGetCodeNext (pass->gif, &block) == GIF_ERROR)
      return fail_in_giflib (pass, pass->gif->Error, error);
  while (block != NULL);
  return dye_rect_area (rect) / MOST_PIXELS_PER_BYTE <= pass->position - start
         || dye_fail_too_few_pixels ("GIF", error);
}

static gboolean
read_indices (const Pass *pass, const DyeRect *rect, guint8 *indices)
{
  static const struct
  {
    int first, step;
  } interlaced[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 } };
  const gboolean is_interlaced = pass->gif->Image.Interlace;

  for (guint i = 0; i < (is_interlaced ? G_N_ELEMENTS (interlaced) : 1); i++)
    for (int y = interlaced[i].first; y < rect->height; y += is_interlaced ? interlaced[i].step : 1)
      if (DGifGetLine (pass->gif, indices + (gsize) y * rect->width, rect->width) == GIF_ERROR)
        return FALSE;
  return TRUE;
}

static gboolean
show_pixels (Pass *pass, const Frame *frame, GError **error)
{
  DyeFramePatch patch = frame->patch;
  g_autofree guint8 *indices = dye_allocate_pixels (patch.rect.width, patch.rect.height, 1, error);
  g_autoptr (DyeImage) image =
      indices != NULL ? dye_image_new (patch.rect.width, patch.rect.height, error) : NULL;
  DyeColor colors[DYE_MAX_ENTRIES];

  if (image == NULL)
    return FALSE;
  if (!read_indices (pass, &patch.rect, indices))
    return fail_in_giflib (pass, pass->gif->Error, error);

  read_table (pass->file, &g_array_index (pass->tables, Table, frame->table), frame->clear, colors);
  for (gsize i = 0; i < dye_rect_area (&patch.rect); i++)
    image->pixels[i] = colors[indices[i]];
  patch.pixels = image->pixels;
  patch.indices = indices;
  dye_player_show (pass->player, &patch);
  return TRUE;
}

static gboolean
read_frame (Pass *pass, const GraphicsControlBlock *control, GError **error)
{
  const GifImageDesc *stored = &pass->gif->Image;

  if (DGifGetImageHeader (pass->gif) == GIF_ERROR)
    return fail_in_giflib (pass, pass->gif->Error, error);

  const Frame frame = {
    .patch = { .rect = { stored->Left, stored->Top, stored->Width, stored->Height },
               .disposal = control->DisposalMode == DISPOSE_BACKGROUND ? DYE_DISPOSE_CLEAR
                           : control->DisposalMode == DISPOSE_PREVIOUS ? DYE_DISPOSE_UNDO
                                                                       : DYE_DISPOSE_KEEP,
               .milliseconds = 10.0 * control->DelayTime },
    .clear = control->TransparentColor,
    .table = stored->ColorMap != NULL ? pass->tables->len : 0,
  };
  Table *global = &g_array_index (pass->tables, Table, 0);
  if (stored->ColorMap == NULL && global->length == 0)
    return fail_in_giflib (pass, D_GIF_ERR_NO_COLOR_MAP, error);
  if (stored->ColorMap == NULL)
    {
      global->clear = !pass->uses_global || global->clear == frame.clear ? frame.clear : -1;
      pass->uses_global = TRUE;
    }
  else
    add_table (pass, stored->ColorMap, 1, frame.clear); /* giflib has read the size of a code too */

  g_array_append_val (pass->frames, frame);
  return pass->player != NULL ? show_pixels (pass, &frame, error)
                              : skip_pixels (pass, &frame.patch.rect, error);
}

static gboolean
go_through (Pass *pass, GError **error)
{
  static const GraphicsControlBlock no_control = { .TransparentColor = NO_TRANSPARENT_COLOR };
  GraphicsControlBlock control = no_control;
  int code = 0;

  pass->tables = g_array_new (FALSE, FALSE, sizeof (Table));
  pass->frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  pass->plays = 1;
  pass->gif = DGifOpen (pass, on_read, &code);
  if (pass->gif == NULL)
    return fail_in_giflib (pass, code, error);
  add_table (pass, pass->gif->SColorMap, 0, -1);

  for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;)
    if (DGifGetRecordType (pass->gif, &type) == GIF_ERROR
        || (type == EXTENSION_RECORD_TYPE && !read_extension (pass, &control)))
      return fail_in_giflib (pass, pass->gif->Error, error);
    else if (type == IMAGE_DESC_RECORD_TYPE)
      {
        if (!read_frame (pass, &control, error))
          return FALSE;
        control = no_control;
      }
  return pass->frames->len > 0 || dye_fail_too_few_pixels ("GIF", error);
}

/* If all frames have the same colours, gives them in @colors and returns their number. Optimisers
 * give each frame another transparent index, of which the first frame's counts. */
static guint
find_only_table (const Pass *pass, DyeColor *colors)
{
  const Table *tables = &g_array_index (pass->tables, Table, 0);
  const Table *first = &tables[pass->uses_global ? 0 : 1];
  const guint8 *bytes = g_bytes_get_data (pass->file, NULL);

  for (const Table *table = first + 1; table < tables + pass->tables->len; table++)
    if (table->length != first->length
        || memcmp (bytes + table->offset, bytes + first->offset, (gsize) 3 * first->length) != 0)
      return 0;
  read_table (pass->file, first, g_array_index (pass->frames, Frame, 0).clear, colors);
  return first->length;
}

static DyeDocument *
read_gif (GBytes *file, const char *name, GError **error)
{
  g_auto (Pass) listing = { file };
  DyeColor table[DYE_MAX_ENTRIES];

  if (!go_through (&listing, error))
    return NULL;

  /* Some programs leave the screen's size at 0, and browsers then take the first frame's. */
  const DyeRect *first = &g_array_index (listing.frames, Frame, 0).patch.rect;
  g_autoptr (DyePlayer) player =
      dye_player_new (listing.gif->SWidth > 0 ? listing.gif->SWidth : first->x + first->width,
                      listing.gif->SHeight > 0 ? listing.gif->SHeight : first->y + first->height,
                      listing.frames->len, table, find_only_table (&listing, table), error);
  g_auto (Pass) playing = { file, .player = player };
  if (player == NULL || !go_through (&playing, error))
    return NULL;

  DyeDocument *document = dye_player_finish (player, name, listing.plays);
  dye_document_keep_file (document, &dye_image_gif, file)->is_all_tables = TRUE;
  return document;
}

static GBytes *
paint_tables (GBytes *file, DyeTablePainter paint, void *data)
{
  g_auto (Pass) pass = { file };
  g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (file, NULL), g_bytes_get_size (file));

  if (!go_through (&pass, NULL))
    return NULL;
  for (guint i = 0; i < pass.tables->len; i++)
    {
      const Table *table = &g_array_index (pass.tables, Table, i);
      DyeColor colors[DYE_MAX_ENTRIES];

      read_table (file, table, table->clear, colors);
      paint (data, colors, table->length);
      for (gsize entry = 0; entry < table->length; entry++)
        {
          if ((int) entry != table->clear && colors[entry].a != 255 && (i > 0 || pass.uses_global))
            return NULL;
          memcpy (bytes + table->offset + 3 * entry, &colors[entry], 3);
        }
    }
  return g_bytes_new_take (g_steal_pointer (&bytes), g_bytes_get_size (file));
}

static gboolean
recognizes (const guint8 *data, gsize size)
{
  return size >= GIF_STAMP_LEN
         && (memcmp (data, GIF87_STAMP, GIF_STAMP_LEN) == 0
             || memcmp (data, GIF89_STAMP, GIF_STAMP_LEN) == 0);
}

const DyeImageFormat dye_image_gif = {
  .name = "gif",
  .extensions = { ".gif" },
  .holds_frames = TRUE,
  .recognizes = recognizes,
  .read = read_gif,
  .write = dye_gif_write,
  .paint_tables = paint_tables,
};
