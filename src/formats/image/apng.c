/* Animated PNG. libpng knows nothing of it, so each frame is handed to it as a file of its own. */
#include "formats/image/player.h"
#include "formats/image/png-private.h"

#include <math.h>

/* Places in the data of acTL and fcTL. Each fcTL and fdAT starts with its number in the file. */
#define ANIMATION_PLAYS 4
#define ANIMATION_SIZE 8
#define SEQUENCE_SIZE 4
#define FRAME_WIDTH 4
#define FRAME_X 12
#define FRAME_DELAY 20
#define FRAME_DISPOSAL 24
#define FRAME_BLEND 25
#define FRAME_SIZE 26

/* One frame as it is stored. */
typedef struct
{
  DyeFramePatch patch;
  DyePngChunk control; /* the fcTL chunk after which the frame's pixels come */
} Frame;

static gboolean
recognizes (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) file = g_bytes_new_static (data, size);

  if (dye_png_has_signature (data, size))
    for (DyePngChunk chunk = { NULL };
         dye_png_next_chunk (file, &chunk) && !dye_png_chunk_is (&chunk, "IDAT");)
      if (dye_png_chunk_is (&chunk, "acTL"))
        return TRUE;
  return FALSE;
}

static gboolean
read_control (const DyePngChunk *chunk, const guint8 *header, DyeFramePatch *patch)
{
  guint32 size[2], corner[2];

  if (chunk->size != FRAME_SIZE || chunk->data[FRAME_DISPOSAL] > DYE_DISPOSE_UNDO)
    return FALSE;
  for (gsize i = 0; i < 2; i++)
    {
      size[i] = png_get_uint_32 (chunk->data + FRAME_WIDTH + 4 * i);
      corner[i] = png_get_uint_32 (chunk->data + FRAME_X + 4 * i);
      if (size[i] == 0 || (guint64) corner[i] + size[i] > png_get_uint_32 (header + 4 * i))
        return FALSE;
    }

  /* The delay is a fraction of a second, in which a denominator of 0 stands for 100. */
  const guint parts = png_get_uint_16 (chunk->data + FRAME_DELAY + 2);
  *patch =
      (DyeFramePatch){ .rect = { (int) corner[0], (int) corner[1], (int) size[0], (int) size[1] },
                       .replaces = chunk->data[FRAME_BLEND] == 0,
                       .disposal = chunk->data[FRAME_DISPOSAL],
                       .milliseconds = 1000.0 * png_get_uint_16 (chunk->data + FRAME_DELAY)
                                       / (parts > 0 ? parts : 100) };
  return TRUE;
}

static GArray *
list_frames (GBytes *file, const guint8 *header, const DyePngChunk *animation, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));

  for (Frame frame = { 0 }; dye_png_next_chunk (file, &frame.control);)
    if (dye_png_chunk_is (&frame.control, "fcTL"))
      {
        if (!read_control (&frame.control, header, &frame.patch))
          {
            dye_fail_damaged ("APNG", _ ("a frame does not fit the picture"), error);
            return NULL;
          }
        g_array_append_val (frames, frame);
      }
  if (animation->size == ANIMATION_SIZE && frames->len > 0
      && png_get_uint_32 (animation->data) == frames->len)
    return g_steal_pointer (&frames);
  dye_fail_damaged ("APNG", _ ("it has another number of frames than it says"), error);
  return NULL;
}

/* A still PNG of @frame, with the @header and the chunks of @colors that all frames share. */
static GBytes *
extract_frame (GBytes *file, const Frame *frame, const guint8 *header, const GByteArray *colors)
{
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), g_bytes_get_data (file, NULL),
                                           DYE_PNG_SIGNATURE_SIZE);
  guint8 own_header[DYE_PNG_HEADER_SIZE];

  memcpy (own_header, header, sizeof own_header);
  memcpy (own_header, frame->control.data + FRAME_WIDTH, 8);
  dye_png_append_chunk (bytes, "IHDR", own_header, sizeof own_header);
  g_byte_array_append (bytes, colors->data, colors->len);
  for (DyePngChunk chunk = frame->control;
       dye_png_next_chunk (file, &chunk) && !dye_png_chunk_is (&chunk, "fcTL");)
    if (dye_png_chunk_is (&chunk, "IDAT"))
      dye_png_copy_chunk (bytes, &chunk);
    else if (dye_png_chunk_is (&chunk, "fdAT") && chunk.size >= SEQUENCE_SIZE)
      dye_png_append_chunk (bytes, "IDAT", chunk.data + SEQUENCE_SIZE, chunk.size - SEQUENCE_SIZE);
  dye_png_append_chunk (bytes, "IEND", "", 0);
  return g_byte_array_free_to_bytes (bytes);
}

static void
copy_color_chunks (GByteArray *to, GBytes *file)
{
  static const char types[][5] = { "PLTE", "tRNS" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      const DyePngChunk chunk = dye_png_find_chunk (file, types[i]);

      if (chunk.data != NULL && chunk.size <= (gsize) 3 * DYE_MAX_ENTRIES)
        dye_png_copy_chunk (to, &chunk);
    }
}

static gboolean
play (DyePlayer *player, GBytes *file, const guint8 *header, const GArray *frames, GError **error)
{
  g_autoptr (GByteArray) colors = g_byte_array_new ();

  copy_color_chunks (colors, file);
  for (guint i = 0; i < frames->len; i++)
    {
      Frame *frame = &g_array_index (frames, Frame, i);
      g_autoptr (GBytes) still = extract_frame (file, frame, header, colors);
      g_autofree guint8 *indices = NULL;
      g_autoptr (DyeImage) image = dye_png_unpack (still, &indices, NULL, error);

      if (image == NULL)
        return FALSE;
      frame->patch.pixels = image->pixels;
      frame->patch.indices = indices;
      dye_player_show (player, &frame->patch);
    }
  return TRUE;
}

static DyeDocument *
read_apng (GBytes *file, const char *name, GError **error)
{
  if (!dye_png_check_chunks (file, error))
    return NULL;

  const guint8 *header = dye_png_find_chunk (file, "IHDR").data;
  const gint64 width = png_get_uint_32 (header);
  const gint64 height = png_get_uint_32 (header + 4);
  const DyePngChunk animation = dye_png_find_chunk (file, "acTL");
  g_autoptr (GArray) frames =
      dye_check_size (width, height, error) ? list_frames (file, header, &animation, error) : NULL;
  if (frames == NULL)
    return NULL;

  /* The first picture in the file has the whole size, at one bit for each pixel or more. */
  if ((gsize) (width * height) / 8 / DYE_BEST_DEFLATE_RATIO > g_bytes_get_size (file))
    {
      dye_fail_too_few_pixels ("APNG", error);
      return NULL;
    }

  DyeColor table[DYE_MAX_ENTRIES];
  g_autoptr (DyePlayer) player = dye_player_new ((int) width, (int) height, frames->len, table,
                                                 dye_png_read_table (file, table), error);
  if (player == NULL || !play (player, file, header, frames, error))
    return NULL;

  DyeDocument *document =
      dye_player_finish (player, name, png_get_uint_32 (animation.data + ANIMATION_PLAYS));
  dye_document_keep_file (document, &dye_image_apng, file);
  return document;
}

/* A fraction of two 16-bit numbers: exact for whole milliseconds, and for rates such as 12 or 60
 * frames a second. */
static void
store_delay (guint8 *to, double milliseconds)
{
  static const guint parts[] = { 1000, 600, 100, 10, 1 };
  guint best = 1;

  for (guint i = G_N_ELEMENTS (parts); i-- > 0;)
    if (milliseconds * parts[i] <= 1000.0 * G_MAXUINT16
        && fabs (remainder (milliseconds, 1000.0 / parts[i]))
               <= fabs (remainder (milliseconds, 1000.0 / best)) + 1e-6)
      best = parts[i];
  png_save_uint_16 (to, (guint) MIN (milliseconds * best / 1000 + 0.5, G_MAXUINT16));
  png_save_uint_16 (to + 2, best);
}

/* Each frame is whole and replaces the one before, which every reader gets right. */
static GBytes *
write_apng (const DyePicture *picture, GError **error)
{
  const DyeFrames *frames = picture->frames;

  if (frames == NULL)
    return dye_png_write_picture (picture, error);

  GByteArray *bytes = dye_png_start_picture (picture);
  const guint start = dye_png_begin_chunk (bytes, "acTL");
  dye_png_append_number (bytes, frames->count);
  dye_png_append_number (bytes, frames->plays);
  dye_png_end_chunk (bytes, start);

  for (guint32 i = 0, sequence = 0; i < frames->count; i++)
    {
      const DyeFrame *frame = &frames->list[i];
      guint8 control[FRAME_SIZE] = { 0 };

      png_save_uint_32 (control, sequence++);
      png_save_uint_32 (control + FRAME_WIDTH, frame->cell.width);
      png_save_uint_32 (control + FRAME_WIDTH + 4, frame->cell.height);
      store_delay (control + FRAME_DELAY, frame->milliseconds);
      dye_png_append_chunk (bytes, "fcTL", control, sizeof control);
      dye_png_append_cell (bytes, picture, &frame->cell, i > 0 ? &sequence : NULL);
    }
  return dye_png_finish_picture (bytes, picture);
}

const DyeImageFormat dye_image_apng = {
  .name = "apng",
  .extensions = { ".apng" },
  .holds_frames = TRUE,
  .recognizes = recognizes,
  .read = read_apng,
  .write = write_apng,
  .paint_tables = dye_png_paint_tables,
};
