/* Writing Aseprite files: one that was read, chunk by chunk with new colours, or a new one of a
 * single layer. */
#include "formats/image/aseprite-paint.h"
#include "formats/image/deflate.h"

#define LEVEL 6

/* Places in the header, in a frame and in the body of a cel. */
#define HEADER_N_COLORS 32
#define FRAME_SHORT_COUNT 6
#define FRAME_COUNT 12
#define CEL_TYPE 7

typedef struct
{
  GString *out;
  DyeCompressor *compressor;
  gsize frame_start, chunk_start;
  guint32 n_chunks; /* in the current frame */
} Writer;

static Writer
writer_start (void)
{
  return (Writer){ g_string_new (NULL), dye_compressor_new (LEVEL) };
}

static void
put_zeros (Writer *writer, gsize count)
{
  while (count-- > 0)
    g_string_append_c (writer->out, 0);
}

static void
put_bytes (Writer *writer, const void *bytes, gsize size)
{
  g_string_append_len (writer->out, bytes, (gssize) size);
}

static void
put_name (Writer *writer, const char *name)
{
  const gsize length = MIN (strlen (name), G_MAXUINT16);

  dye_put_little (writer->out, length, 2);
  put_bytes (writer, name, length);
}

static void
put_packed (Writer *writer, const void *data, gsize size)
{
  const gsize start = writer->out->len;
  const gsize room = libdeflate_zlib_compress_bound (writer->compressor, size);

  g_string_set_size (writer->out, start + room);
  g_string_truncate (writer->out, start
                                      + libdeflate_zlib_compress (writer->compressor, data, size,
                                                                  writer->out->str + start, room));
}

/* Overwrites a number that has been written. */
static void
patch (Writer *writer, gsize at, guint32 value, guint size)
{
  value = GUINT32_TO_LE (value);
  memcpy (writer->out->str + at, &value, size);
}

static void
begin_chunk (Writer *writer, guint type)
{
  writer->chunk_start = writer->out->len;
  put_zeros (writer, 4);
  dye_put_little (writer->out, type, 2);
}

static void
end_chunk (Writer *writer)
{
  patch (writer, writer->chunk_start, writer->out->len - writer->chunk_start, 4);
  writer->n_chunks++;
}

static void
begin_frame (Writer *writer, double milliseconds)
{
  writer->frame_start = writer->out->len;
  writer->n_chunks = 0;
  put_zeros (writer, 4);
  dye_put_little (writer->out, DYE_ASE_FRAME_MAGIC, 2);
  put_zeros (writer, 2);
  dye_put_little (writer->out, (guint32) CLAMP (milliseconds + 0.5, 1, G_MAXUINT16), 2);
  put_zeros (writer, 6);
}

static void
end_frame (Writer *writer)
{
  patch (writer, writer->frame_start, writer->out->len - writer->frame_start, 4);
  patch (writer, writer->frame_start + FRAME_SHORT_COUNT, MIN (writer->n_chunks, G_MAXUINT16), 2);
  patch (writer, writer->frame_start + FRAME_COUNT, writer->n_chunks, 4);
}

static GBytes *
writer_finish (Writer *writer)
{
  patch (writer, 0, writer->out->len, 4);
  libdeflate_free_compressor (writer->compressor);
  return g_string_free_to_bytes (writer->out);
}

/* A whole palette, in the new kind of chunk or in the old one, which has no alpha. */
static void
put_palette (Writer *writer, const DyeColor *colors, guint length, gboolean is_new_kind)
{
  begin_chunk (writer, is_new_kind ? DYE_ASE_PALETTE : DYE_ASE_OLD_PALETTE);
  if (is_new_kind)
    {
      dye_put_little (writer->out, length, 4);
      put_zeros (writer, 4);
      dye_put_little (writer->out, length - 1, 4);
      put_zeros (writer, 8);
    }
  else
    {
      length = MIN (length, DYE_MAX_ENTRIES);
      put_bytes (writer, (guint8[]){ 1, 0, 0, length & 255 }, 4);
    }
  for (guint i = 0; i < length; i++)
    {
      put_zeros (writer, is_new_kind ? 2 : 0);
      put_bytes (writer, &colors[i], is_new_kind ? 4 : 3);
    }
  end_chunk (writer);
}

static gboolean
are_equal (const GPtrArray *palettes, const GPtrArray *others)
{
  for (guint i = 0; i < palettes->len; i++)
    {
      const GArray *a = palettes->pdata[i], *b = others->pdata[i];

      if ((i == 0 || a != palettes->pdata[i - 1]) && (a->len | b->len) != 0
          && (a->len != b->len || memcmp (a->data, b->data, a->len * sizeof (DyeColor)) != 0))
        return FALSE;
    }
  return TRUE;
}

/* Writes @palette in the stead of @chunk, in the same kind of chunk if that can hold it. */
static void
replace_palette (Writer *writer, const DyeAseFile *file, const DyeAseChunk *chunk,
                 const GArray *palette)
{
  const DyeColor *colors = (const DyeColor *) (const void *) palette->data;
  const gboolean needs_new_kind =
      palette->len > DYE_MAX_ENTRIES
      || dye_pixels_find_alphas (colors, DYE_FORMAT_BYTES, palette->len) != 0;

  if (palette->len > 0)
    put_palette (writer, colors, palette->len,
                 chunk->type == DYE_ASE_PALETTE || (needs_new_kind && !file->is_old));
}

static void
copy_chunk (Writer *writer, const DyeAseChunk *chunk, const DyeAsePainting *painting,
            DyeAseMode mode)
{
  const DyeAseBitmap *bitmap = chunk->bitmap;
  const guint8 *pixels = bitmap != NULL ? painting->bitmaps->pdata[bitmap->number] : NULL;

  begin_chunk (writer, chunk->type);

  const gsize body = writer->out->len;
  if (bitmap == NULL
      || (painting->mode == mode && memcmp (pixels, bitmap->data, bitmap->area * mode) == 0))
    put_bytes (writer, chunk->body.at, chunk->body.left);
  else
    {
      put_bytes (writer, chunk->body.at, chunk->bitmap_offset);
      put_packed (writer, pixels, bitmap->area * painting->mode);

      /* A tileset's pixels come after their packed size. */
      if (chunk->type == DYE_ASE_TILESET)
        patch (writer, body + chunk->bitmap_offset - 4,
               writer->out->len - body - chunk->bitmap_offset, 4);
      else
        patch (writer, body + CEL_TYPE, DYE_ASE_PACKED_CEL, 2);
    }
  end_chunk (writer);
}

/* The flags of each of the file's layers, when those of the document are @shown. What lies in a
 * group that is not shown keeps its flags. */
static guint16 *
find_layer_flags (const DyeDocument *document, const DyeAseFile *file, const gboolean *shown)
{
  guint16 *flags = g_new0 (guint16, file->layers->len);

  for (guint i = 1; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      flags[layer->id] = g_array_index (file->layers, DyeAseLayer, layer->id).flags;
      if (shown != NULL && shown[i] != layer->visible
          && (layer->parent == document->root || shown[layer->parent->index]))
        flags[layer->id] = (flags[layer->id] & ~DYE_ASE_VISIBLE) | (shown[i] ? DYE_ASE_VISIBLE : 0);
    }
  return flags;
}

GBytes *
dye_aseprite_paint_layers (const DyeDocument *document, const DyeRecoloring *recoloring,
                           const DyeFrames *timing, GError **error)
{
  const DyeAseFile *file = ((const DyeAseDocument *) document)->file;
  g_auto (DyeAsePainting) painting = { 0 };

  if (!dye_ase_paint ((const DyeAseDocument *) document, recoloring, &painting, error))
    return NULL;

  g_autofree guint16 *flags = find_layer_flags (document, file, recoloring->shown);
  const gboolean keeps_palettes = are_equal (painting.palettes, file->palettes);
  const guint n_colors = ((GArray *) painting.palettes->pdata[0])->len;
  Writer writer = writer_start ();
  put_bytes (&writer, file->header, DYE_ASE_HEADER_SIZE);
  patch (&writer, DYE_ASE_HEADER_DEPTH, 8 * painting.mode, 2);
  if (n_colors != ((GArray *) file->palettes->pdata[0])->len)
    patch (&writer, HEADER_N_COLORS, n_colors, 2);

  for (guint frame = 0, i = 0, n_layers = 0; frame < file->frames->count; frame++)
    {
      begin_frame (&writer, timing->list[frame].milliseconds);
      for (; i < file->chunks->len && g_array_index (file->chunks, DyeAseChunk, i).frame == frame;
           i++)
        {
          const DyeAseChunk *chunk = &g_array_index (file->chunks, DyeAseChunk, i);

          if (!keeps_palettes
              && (chunk->type == DYE_ASE_PALETTE || chunk->type == DYE_ASE_OLD_PALETTE
                  || chunk->type == DYE_ASE_VGA_PALETTE))
            replace_palette (&writer, file, chunk, painting.palettes->pdata[frame]);
          else
            copy_chunk (&writer, chunk, &painting, file->mode);
          if (chunk->type == DYE_ASE_LAYER)
            patch (&writer, writer.out->len - chunk->body.left, flags[n_layers++], 2);
        }
      end_frame (&writer);
    }
  return writer_finish (&writer);
}

static void
put_header (Writer *writer, const DyePicture *picture)
{
  const DyeRect size = dye_picture_cell (picture, 0);

  put_zeros (writer, 4);
  dye_put_little (writer->out, DYE_ASE_MAGIC, 2);
  dye_put_little (writer->out, dye_picture_count_frames (picture), 2);
  dye_put_little (writer->out, size.width, 2);
  dye_put_little (writer->out, size.height, 2);
  dye_put_little (writer->out, 8 * DYE_ASE_RGBA, 2);
  dye_put_little (writer->out, DYE_ASE_LAYERS_HAVE_OPACITY, 4);
  dye_put_little (writer->out, DYE_FRAME_MILLISECONDS, 2);
  put_zeros (writer, DYE_ASE_HEADER_SIZE - writer->out->len);
}

static void
put_layer (Writer *writer, const char *name)
{
  begin_chunk (writer, DYE_ASE_LAYER);
  dye_put_little (writer->out, DYE_ASE_VISIBLE | DYE_ASE_EDITABLE, 2);
  put_zeros (writer, 10);
  dye_put_little (writer->out, 255, 4); /* its opacity, and padding */
  put_name (writer, name);
  end_chunk (writer);
}

static void
put_tags (Writer *writer, const GPtrArray *tags)
{
  begin_chunk (writer, DYE_ASE_TAGS);
  dye_put_little (writer->out, tags->len, 2);
  put_zeros (writer, 8);
  for (guint i = 0; i < tags->len; i++)
    {
      const DyeTag *tag = tags->pdata[i];

      dye_put_little (writer->out, tag->first, 2);
      dye_put_little (writer->out, tag->last, 2);
      dye_put_little (writer->out, tag->direction, 1);
      dye_put_little (writer->out, tag->plays, 2);
      put_zeros (writer, 10);
      put_name (writer, tag->name);
    }
  end_chunk (writer);
}

/* @pixels has room for one frame. */
static void
put_cel (Writer *writer, const DyePicture *picture, guint frame, DyeColor *pixels)
{
  const DyeRect cell = dye_picture_cell (picture, frame);

  for (int y = 0; y < cell.height; y++)
    dye_picture_read_row (picture, cell.x, cell.y + y, cell.width, pixels + (gsize) y * cell.width);
  begin_chunk (writer, DYE_ASE_CEL);
  put_zeros (writer, 6); /* its layer and its corner */
  dye_put_little (writer->out, 255, 1);
  dye_put_little (writer->out, DYE_ASE_PACKED_CEL, 2);
  put_zeros (writer, 7);
  dye_put_little (writer->out, cell.width, 2);
  dye_put_little (writer->out, cell.height, 2);
  put_packed (writer, pixels, dye_rect_area (&cell) * sizeof *pixels);
  end_chunk (writer);
}

GBytes *
dye_aseprite_write (const DyePicture *picture, GError **error)
{
  const DyeFrames *frames = picture->frames;
  const DyeRect size = dye_picture_cell (picture, 0);

  if (dye_picture_count_frames (picture) > G_MAXUINT16)
    return dye_fail_null (error, _ ("An Aseprite file holds at most 65,535 frames."));

  g_autofree DyeColor *pixels =
      dye_allocate_pixels (size.width, size.height, sizeof *pixels, error);
  if (pixels == NULL)
    return NULL;

  Writer writer = writer_start ();
  put_header (&writer, picture);
  for (guint frame = 0; frame < dye_picture_count_frames (picture); frame++)
    {
      begin_frame (&writer,
                   frames != NULL ? frames->list[frame].milliseconds : DYE_FRAME_MILLISECONDS);
      if (frame == 0 && picture->pixels == NULL)
        put_palette (&writer, picture->table, picture->table_length, TRUE);
      if (frame == 0)
        put_layer (&writer, picture->source != NULL ? picture->source->name : "Layer");
      if (frame == 0 && frames != NULL && frames->tags->len > 0)
        put_tags (&writer, frames->tags);
      put_cel (&writer, picture, frame, pixels);
      end_frame (&writer);
    }
  return writer_finish (&writer);
}
