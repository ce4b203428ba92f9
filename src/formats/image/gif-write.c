/* Writing GIF files through giflib. Nothing is dithered or merged: a picture that a GIF cannot hold
 * exactly is refused. */
#include "formats/image/format.h"

#include <gif_lib.h>

/* The colours of a whole picture, or of one frame. */
typedef struct
{
  GifColorType colors[DYE_MAX_ENTRIES];
  guint length;
  int clear;          /* the transparent index, or NO_TRANSPARENT_COLOR */
  GHashTable *places; /* from a colour's bits to its index; empty for an indexed picture */
} Table;

typedef struct
{
  const DyePicture *picture;
  GifFileType *gif;
  Table global;
  gboolean has_global; /* or else each frame has a table of its own */
  gboolean has_holes;
  DyeColor *row;
} Writer;

static void
table_clear (Table *table)
{
  g_clear_pointer (&table->places, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static Table
table_start (void)
{
  return (Table){ .clear = NO_TRANSPARENT_COLOR, .places = g_hash_table_new (NULL, NULL) };
}

static void *
key_of (DyeColor color)
{
  return GUINT_TO_POINTER (color.a > 0 ? dye_color_bits (color) : 0);
}

static void
table_append (Table *table, DyeColor color)
{
  if (color.a == 0 && table->clear == NO_TRANSPARENT_COLOR)
    table->clear = (int) table->length;
  table->colors[table->length++] = (GifColorType){ color.r, color.g, color.b };
}

/* Returns FALSE when @color is new and the table is full. */
static gboolean
table_add (Table *table, DyeColor color)
{
  if (g_hash_table_contains (table->places, key_of (color)))
    return TRUE;
  if (table->length == DYE_MAX_ENTRIES)
    return FALSE;
  g_hash_table_insert (table->places, key_of (color), GUINT_TO_POINTER (table->length));
  table_append (table, color);
  return TRUE;
}

static gboolean
table_add_frame (Table *table, const Writer *writer, guint frame)
{
  const DyeRect cell = dye_picture_cell (writer->picture, frame);

  for (int y = cell.y; y < cell.y + cell.height; y++)
    {
      dye_picture_read_row (writer->picture, cell.x, y, cell.width, writer->row);
      for (int x = 0; x < cell.width; x++)
        if ((x == 0 || !dye_color_equal (writer->row[x], writer->row[x - 1]))
            && !table_add (table, writer->row[x]))
          return FALSE;
    }
  return TRUE;
}

/* A GIF's table has 2, 4, 8 and so on entries. */
static ColorMapObject
table_describe (Table *table)
{
  const int bits = GifBitSize ((int) table->length);

  return (ColorMapObject){ .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table->colors };
}

static gboolean
check_alphas (Writer *writer, GError **error)
{
  DyeAlphas alphas = 0;

  for (guint frame = 0; frame < dye_picture_count_frames (writer->picture); frame++)
    {
      const DyeRect cell = dye_picture_cell (writer->picture, frame);

      for (int y = cell.y; y < cell.y + cell.height; y++)
        {
          dye_picture_read_row (writer->picture, cell.x, y, cell.width, writer->row);
          alphas |= dye_pixels_find_alphas (writer->row, DYE_FORMAT_BYTES, cell.width);
        }
    }
  writer->has_holes = (alphas & DYE_ALPHA_CLEAR) != 0;
  return !(alphas & DYE_ALPHA_PARTIAL)
         || dye_fail (error, _ ("Some pixels are half transparent, which a GIF cannot hold. Write "
                                "an APNG instead."));
}

static void
choose_global_table (Writer *writer)
{
  const DyePicture *picture = writer->picture;

  writer->has_global = TRUE;
  if (picture->pixels == NULL)
    for (guint i = 0; i < picture->table_length; i++)
      table_append (&writer->global, picture->table[i]);
  else
    for (guint frame = 0; frame < dye_picture_count_frames (picture) && writer->has_global; frame++)
      writer->has_global = table_add_frame (&writer->global, writer, frame);
}

static void
put_screen (Writer *writer)
{
  const DyeFrames *frames = writer->picture->frames;
  const DyeRect size = dye_picture_cell (writer->picture, 0);
  const ColorMapObject colors = table_describe (&writer->global);

  EGifSetGifVersion (writer->gif, TRUE);
  EGifPutScreenDesc (writer->gif, size.width, size.height, 8,
                     writer->has_global ? MAX (writer->global.clear, 0) : 0,
                     writer->has_global ? &colors : NULL);
  if (frames == NULL || frames->plays == 1)
    return;

  /* The file counts the repeats after the first run. */
  const guint repeats = frames->plays > 0 ? MIN (frames->plays - 1, G_MAXUINT16) : 0;
  EGifPutExtensionLeader (writer->gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock (writer->gif, 11, "NETSCAPE2.0");
  EGifPutExtensionBlock (writer->gif, 3, (guint8[]){ 1, repeats & 255, repeats >> 8 });
  EGifPutExtensionTrailer (writer->gif);
}

static void
put_control (const Writer *writer, guint frame, int clear)
{
  const DyeFrames *frames = writer->picture->frames;
  const double hundredths = frames != NULL ? frames->list[frame].milliseconds / 10 + 0.5 : 0;

  /* Browsers play anything quicker than 20 ms at 100 ms. */
  const GraphicsControlBlock control = {
    .DisposalMode = writer->has_holes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
    .DelayTime = frames != NULL ? (int) CLAMP (hundredths, 2, G_MAXUINT16) : 0,
    .TransparentColor = clear,
  };
  GifByteType bytes[4];

  EGifPutExtension (writer->gif, GRAPHICS_EXT_FUNC_CODE, (int) EGifGCBToExtension (&control, bytes),
                    bytes);
}

static void
put_pixels (const Writer *writer, const DyeRect *cell, const Table *table)
{
  const DyePicture *picture = writer->picture;
  g_autofree guint8 *indices = g_malloc (cell->width);

  for (int y = cell->y; y < cell->y + cell->height; y++)
    {
      dye_picture_read_row (picture, cell->x, y, cell->width, writer->row);
      for (int x = 0; x < cell->width; x++)
        if (writer->row[x].a == 0)
          indices[x] = table->clear;
        else if (picture->pixels == NULL)
          indices[x] = picture->indices[(gsize) y * picture->width + cell->x + x];
        else
          indices[x] =
              GPOINTER_TO_UINT (g_hash_table_lookup (table->places, key_of (writer->row[x])));
      EGifPutLine (writer->gif, indices, cell->width);
    }
}

static gboolean
put_frame (Writer *writer, guint frame, GError **error)
{
  const DyeRect cell = dye_picture_cell (writer->picture, frame);
  g_auto (Table) own = table_start ();

  if (!writer->has_global && !table_add_frame (&own, writer, frame))
    return dye_fail (error, _ ("A picture has more than the 256 colours that a GIF holds. Write an "
                               "APNG instead."));

  /* Some readers clear the screen to transparent only after a frame that has such an index. */
  if (!writer->has_global && writer->has_holes)
    table_add (&own, (DyeColor){ 0 });

  const Table *table = writer->has_global ? &writer->global : &own;
  const ColorMapObject colors = table_describe (&own);
  put_control (writer, frame, table->clear);
  EGifPutImageDesc (writer->gif, 0, 0, cell.width, cell.height, FALSE,
                    writer->has_global ? NULL : &colors);
  put_pixels (writer, &cell, table);
  return TRUE;
}

static int
on_write (GifFileType *gif, const GifByteType *data, int size)
{
  g_byte_array_append (gif->UserData, data, size);
  return size;
}

/* Writing to memory cannot fail, so what giflib returns is not looked at. */
GBytes *
dye_gif_write (const DyePicture *picture, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree DyeColor *row = g_new (DyeColor, picture->width);
  Writer writer = { .picture = picture, .row = row };
  gboolean done = TRUE;

  if (!check_alphas (&writer, error))
    return NULL;
  writer.global = table_start ();
  writer.gif = EGifOpen (bytes, on_write, NULL);
  choose_global_table (&writer);
  put_screen (&writer);
  for (guint frame = 0; frame < dye_picture_count_frames (picture) && done; frame++)
    done = put_frame (&writer, frame, error);
  EGifCloseFile (writer.gif, NULL);
  table_clear (&writer.global);
  return done ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}
