/* Taking an Aseprite file apart, and refusing one whose sizes and counts do not add up. */
#include "formats/image/aseprite-file.h"
#include "formats/image/deflate.h"

#define KIND "Aseprite"

#define GROUP_LAYER 1
#define TILEMAP_LAYER 2
#define TILES_ARE_INSIDE 2

/* What a few bytes of a file could otherwise multiply without end. */
#define MOST_LAYERS 65536
#define MOST_UNPACKED ((gsize) 768 << 20)

typedef struct
{
  DyeAseFile *file;
  DyeDecompressor *decompressor;
  GHashTable *tilesets; /* from an id to its bitmap */
  guint frame;
  DyeAsePaletteReader palette;
  gsize n_unpacked;
} Parser;

static gboolean
fail_damaged (GError **error)
{
  return dye_fail_damaged (KIND, _ ("its parts do not fit together"), error);
}

static int
read_signed (DyeBinary *cursor)
{
  return (gint16) dye_binary_little (cursor, 2);
}

static char *
read_name (DyeBinary *cursor)
{
  const DyeBinary text = dye_binary_take (cursor, dye_binary_little (cursor, 2));
  g_autofree char *name = g_strndup ((const char *) text.at, text.left);

  return g_utf8_make_valid (name, -1);
}

/* The rest of @cursor as exactly @size new bytes. */
static guint8 *
unpack (Parser *parser, DyeBinary *cursor, guint64 size, gboolean is_packed, GError **error)
{
  if (size > (guint64) cursor->left * (is_packed ? DYE_BEST_DEFLATE_RATIO : 1))
    {
      dye_fail_too_few_pixels (KIND, error);
      return NULL;
    }

  g_autofree guint8 *data =
      size <= MOST_UNPACKED - parser->n_unpacked ? g_try_malloc (size + 1) : NULL;
  if (data == NULL)
    return dye_fail_null (error,
                          _ ("There is not enough memory for all the pictures in this file."));
  parser->n_unpacked += size;
  if (!is_packed)
    return memcpy (g_steal_pointer (&data), cursor->at, size);

  const enum libdeflate_result result =
      libdeflate_zlib_decompress (parser->decompressor, cursor->at, cursor->left, data, size, NULL);
  if (result == LIBDEFLATE_SUCCESS)
    return g_steal_pointer (&data);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
    dye_fail_too_many_pixels (KIND, error);
  else if (result == LIBDEFLATE_SHORT_OUTPUT)
    dye_fail_too_few_pixels (KIND, error);
  else
    dye_fail_damaged (KIND, _ ("its pixels cannot be unpacked"), error);
  return NULL;
}

/* Reads the pixels that end @chunk. */
static DyeAseBitmap *
read_bitmap (Parser *parser, DyeAseChunk *chunk, DyeBinary *cursor, guint64 area,
             gboolean is_packed, GError **error)
{
  guint8 *data =
      unpack (parser, cursor, MIN (area, G_MAXUINT32) * parser->file->mode, is_packed, error);

  if (data == NULL)
    return NULL;

  DyeAseBitmap *bitmap = g_new (DyeAseBitmap, 1);
  *bitmap = (DyeAseBitmap){ parser->file->bitmaps->len, area, data, parser->frame };
  g_ptr_array_add (parser->file->bitmaps, bitmap);
  chunk->bitmap = bitmap;
  chunk->bitmap_offset = cursor->at - chunk->body.at;
  return bitmap;
}

static gboolean
read_tileset (Parser *parser, DyeAseChunk *chunk, DyeBinary *cursor, GError **error)
{
  const guint32 id = dye_binary_little (cursor, 4);
  const guint32 flags = dye_binary_little (cursor, 4);
  const guint64 count = dye_binary_little (cursor, 4);
  const int width = (int) dye_binary_little (cursor, 2);
  const int height = (int) dye_binary_little (cursor, 2);

  dye_binary_take (cursor, 16);
  dye_binary_take (cursor, dye_binary_little (cursor, 2)); /* its name */
  if (!(flags & TILES_ARE_INSIDE))
    return TRUE;

  /* A link to another file may come before the packed size. */
  dye_binary_take (cursor, flags & 1 ? 12 : 4);
  if (cursor->ran_out || width == 0 || height == 0)
    return fail_damaged (error);
  if (count == 0)
    return TRUE;

  DyeAseBitmap *bitmap = read_bitmap (parser, chunk, cursor, count * width * height, TRUE, error);
  if (bitmap == NULL)
    return FALSE;
  bitmap->tile_width = width;
  bitmap->tile_height = height;
  g_hash_table_insert (parser->tilesets, GUINT_TO_POINTER (id), bitmap);
  return TRUE;
}

/* The group that a new layer of @level lies in. Its own level is one less. */
static gboolean
find_parent (const GArray *layers, guint level, int *parent)
{
  int chain[DYE_MAX_NESTING + 1];
  guint length = 0;

  for (int at = (int) layers->len - 1; at >= 0; at = g_array_index (layers, DyeAseLayer, at).parent)
    chain[length++] = at;
  if (level > length || level > DYE_MAX_NESTING)
    return FALSE;
  *parent = level > 0 ? chain[length - level] : -1;
  return level == 0 || g_array_index (layers, DyeAseLayer, *parent).is_group;
}

static gboolean
read_layer (Parser *parser, DyeBinary *cursor, GError **error)
{
  GArray *layers = parser->file->layers;
  DyeAseLayer layer = { .flags = dye_binary_little (cursor, 2) };
  const guint type = dye_binary_little (cursor, 2);

  if (layers->len == MOST_LAYERS
      || !find_parent (layers, dye_binary_little (cursor, 2), &layer.parent))
    return fail_damaged (error);
  dye_binary_take (cursor, 4);
  layer.is_group = type == GROUP_LAYER;
  layer.blend = dye_binary_little (cursor, 2);
  layer.opacity = dye_binary_little (cursor, 1);
  dye_binary_take (cursor, 3);
  layer.name = read_name (cursor);
  layer.tileset = type == TILEMAP_LAYER ? dye_binary_little (cursor, 4) : 0;
  layer.cels = g_array_new (FALSE, FALSE, sizeof (DyeAseCel));
  g_array_append_val (layers, layer);
  return (type <= TILEMAP_LAYER && layer.blend <= DYE_BLEND_DIVIDE - DYE_BLEND_ASEPRITE_NORMAL)
         || dye_fail (error,
                      _ ("The layer \"%s\" is of a kind that this version does not know. In "
                         "Aseprite, merge it with the layer below."),
                      layer.name);
}

static gboolean
read_tilemap (Parser *parser, const DyeAseLayer *layer, DyeBinary *cursor, DyeAseCel *cel,
              GError **error)
{
  const guint bits = dye_binary_little (cursor, 2);
  const guint64 count = dye_rect_area (&cel->rect);

  cel->number_bits = dye_binary_little (cursor, 4);
  cel->flip_x = dye_binary_little (cursor, 4);
  cel->flip_y = dye_binary_little (cursor, 4);
  cel->flip_diagonal = dye_binary_little (cursor, 4);
  dye_binary_take (cursor, 10);
  if (bits != 32)
    return fail_damaged (error);

  cel->bitmap = g_hash_table_lookup (parser->tilesets, GUINT_TO_POINTER (layer->tileset));
  if (cel->bitmap == NULL)
    return dye_fail (error,
                     _ ("The tiles of the layer \"%s\" are not in this file. In Aseprite, convert "
                        "it to a plain layer."),
                     layer->name);

  guint8 *tiles = unpack (parser, cursor, 4 * count, TRUE, error);
  if (tiles == NULL)
    return FALSE;
  g_ptr_array_add (parser->file->tilemaps, tiles);
  cel->tiles = tiles;
  cel->columns = cel->rect.width;

  /* No frame reaches further than this, even from the lowest corner that a cel can have. */
  cel->rect.width = (int) MIN ((gint64) cel->rect.width * cel->bitmap->tile_width, 1 << 16);
  cel->rect.height = (int) MIN ((gint64) cel->rect.height * cel->bitmap->tile_height, 1 << 16);
  return TRUE;
}

static int
compare_frames (const void *a, const void *b)
{
  return (int) ((const DyeAseCel *) a)->frame - (int) ((const DyeAseCel *) b)->frame;
}

/* A linked cel has its own place, opacity and z-index, and the other one's pixels. */
static gboolean
follow_link (const DyeAseLayer *layer, guint frame, DyeAseCel *cel, GError **error)
{
  const DyeAseCel own = *cel;
  guint found;

  if (!g_array_binary_search (layer->cels, &(DyeAseCel){ frame }, compare_frames, &found))
    return fail_damaged (error);
  *cel = g_array_index (layer->cels, DyeAseCel, found);
  cel->frame = own.frame;
  cel->rect.x = own.rect.x;
  cel->rect.y = own.rect.y;
  cel->opacity = own.opacity;
  cel->z_index = own.z_index;
  return TRUE;
}

static gboolean
read_cel (Parser *parser, DyeAseChunk *chunk, DyeBinary *cursor, GError **error)
{
  const guint number = dye_binary_little (cursor, 2);
  DyeAseCel cel = { .frame = parser->frame };

  cel.rect.x = read_signed (cursor);
  cel.rect.y = read_signed (cursor);
  cel.opacity = dye_binary_little (cursor, 1);

  const guint type = dye_binary_little (cursor, 2);
  cel.z_index = read_signed (cursor);
  dye_binary_take (cursor, 5);
  if (number >= parser->file->layers->len || type > DYE_ASE_TILEMAP_CEL)
    return fail_damaged (error);

  const DyeAseLayer *layer = &g_array_index (parser->file->layers, DyeAseLayer, number);
  if (layer->is_group
      || (layer->cels->len > 0
          && g_array_index (layer->cels, DyeAseCel, layer->cels->len - 1).frame == cel.frame))
    return fail_damaged (error);

  gboolean done;
  if (type == DYE_ASE_LINKED_CEL)
    done = follow_link (layer, dye_binary_little (cursor, 2), &cel, error);
  else
    {
      cel.rect.width = (int) dye_binary_little (cursor, 2);
      cel.rect.height = (int) dye_binary_little (cursor, 2);
      if (dye_rect_area (&cel.rect) == 0)
        done = TRUE;
      else if (type == DYE_ASE_TILEMAP_CEL)
        done = read_tilemap (parser, layer, cursor, &cel, error);
      else
        done = (cel.bitmap = read_bitmap (parser, chunk, cursor, dye_rect_area (&cel.rect),
                                          type == DYE_ASE_PACKED_CEL, error))
               != NULL;
    }
  g_array_append_val (layer->cels, cel);
  return done;
}

static void
read_tags (Parser *parser, DyeBinary *cursor)
{
  DyeFrames *frames = parser->file->frames;
  guint count = dye_binary_little (cursor, 2);

  for (dye_binary_take (cursor, 8); count > 0 && !cursor->ran_out; count--)
    {
      /* Deleting frames in some versions left tags that reach past the end. */
      const guint first = dye_binary_little (cursor, 2);
      const guint last = dye_binary_little (cursor, 2);
      const guint direction = dye_binary_little (cursor, 1);
      const guint plays = dye_binary_little (cursor, 2);

      dye_binary_take (cursor, 10);

      g_autofree char *name = read_name (cursor);
      if (first > last || first >= frames->count)
        continue;

      DyeTag *tag = dye_frames_add_tag (frames, name, first, MIN (last, frames->count - 1));
      tag->direction = direction <= DYE_PLAY_PING_PONG_REVERSE ? direction : DYE_PLAY_FORWARD;
      tag->plays = plays;
    }
}

static gboolean
read_chunk (Parser *parser, DyeAseChunk *chunk, DyeBinary *cursor, GError **error)
{
  switch (chunk->type)
    {
    case DYE_ASE_OLD_PALETTE:
    case DYE_ASE_VGA_PALETTE:
    case DYE_ASE_PALETTE:
      return dye_ase_read_palette (&parser->palette, chunk->type, cursor) || fail_damaged (error);
    case DYE_ASE_LAYER:
      return read_layer (parser, cursor, error);
    case DYE_ASE_CEL:
      return read_cel (parser, chunk, cursor, error);
    case DYE_ASE_TAGS:
      read_tags (parser, cursor);
      return TRUE;
    case DYE_ASE_TILESET:
      return read_tileset (parser, chunk, cursor, error);
    default:
      return TRUE;
    }
}

/* Steps over a frame or a chunk, which starts with its size, and gives what follows that. */
static DyeBinary
take_sized (DyeBinary *cursor)
{
  return dye_binary_take (cursor, (guint32) (dye_binary_little (cursor, 4) - 4));
}

static gboolean
read_frame (Parser *parser, DyeBinary *cursor, guint fallback_milliseconds, GError **error)
{
  DyeBinary frame = take_sized (cursor);

  if (cursor->ran_out)
    return dye_fail_cut_short (KIND, error);
  if (dye_binary_little (&frame, 2) != DYE_ASE_FRAME_MAGIC)
    return fail_damaged (error);

  const guint short_count = dye_binary_little (&frame, 2);
  const guint milliseconds = dye_binary_little (&frame, 2);
  dye_binary_take (&frame, 2);
  parser->file->frames->list[parser->frame].milliseconds =
      milliseconds > 0 ? milliseconds : fallback_milliseconds;

  const guint32 count = dye_binary_little (&frame, 4);
  for (guint32 left = count > 0 ? count : short_count; left > 0; left--)
    {
      DyeBinary body = take_sized (&frame);
      const guint type = dye_binary_little (&body, 2);
      DyeAseChunk chunk = { parser->frame, type, body };

      if (frame.ran_out)
        return fail_damaged (error);
      if (!read_chunk (parser, &chunk, &body, error))
        return FALSE;
      if (body.ran_out)
        return fail_damaged (error);
      g_array_append_val (parser->file->chunks, chunk);
    }
  g_ptr_array_add (parser->file->palettes, g_array_ref (parser->palette.colors));
  return !frame.ran_out || fail_damaged (error);
}

static gboolean
read_file (Parser *parser, DyeBinary *cursor, GError **error)
{
  DyeAseFile *file = parser->file;
  DyeBinary header = dye_binary_take (cursor, DYE_ASE_HEADER_SIZE);

  if (header.ran_out)
    return dye_fail_cut_short (KIND, error);
  file->header = dye_binary_take (&header, 6).at;

  const guint n_frames = dye_binary_little (&header, 2);
  const int width = (int) dye_binary_little (&header, 2);
  const int height = (int) dye_binary_little (&header, 2);
  const guint depth = dye_binary_little (&header, 2);
  file->flags = dye_binary_little (&header, 4);

  const guint milliseconds = dye_binary_little (&header, 2);
  dye_binary_take (&header, 8);
  file->clear_index = dye_binary_little (&header, 1);
  if (n_frames == 0 || (depth != 8 && depth != 16 && depth != 32))
    return fail_damaged (error);
  file->mode = depth / 8;
  file->frames = dye_frames_new_for_file (width, height, n_frames, error);
  if (file->frames == NULL)
    return FALSE;

  for (; parser->frame < n_frames; parser->frame++)
    if (!read_frame (parser, cursor, milliseconds > 0 ? milliseconds : DYE_FRAME_MILLISECONDS,
                     error))
      return FALSE;
  return TRUE;
}

static void
layer_clear (void *data)
{
  DyeAseLayer *layer = data;

  g_free (layer->name);
  g_array_unref (layer->cels);
}

static void
bitmap_free (void *data)
{
  g_free (((DyeAseBitmap *) data)->data);
  g_free (data);
}

DyeAseFile *
dye_ase_file_parse (GBytes *bytes, GError **error)
{
  g_autoptr (DyeAseFile) file = g_new0 (DyeAseFile, 1);
  g_autoptr (DyeDecompressor) decompressor = dye_decompressor_new ();
  g_autoptr (GHashTable) tilesets = g_hash_table_new (NULL, NULL);
  Parser parser = { file, decompressor, tilesets,
                    .palette = { file, g_array_new (FALSE, FALSE, sizeof (DyeColor)) } };
  DyeBinary cursor = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

  file->chunks = g_array_new (FALSE, FALSE, sizeof (DyeAseChunk));
  file->layers = g_array_new (FALSE, FALSE, sizeof (DyeAseLayer));
  g_array_set_clear_func (file->layers, layer_clear);
  file->bitmaps = g_ptr_array_new_with_free_func (bitmap_free);
  file->tilemaps = g_ptr_array_new_with_free_func (g_free);
  file->palettes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  const gboolean done = read_file (&parser, &cursor, error);
  g_array_unref (parser.palette.colors);
  return done ? g_steal_pointer (&file) : NULL;
}

void
dye_ase_file_free (DyeAseFile *file)
{
  g_clear_pointer (&file->frames, dye_frames_unref);
  g_array_unref (file->chunks);
  g_array_unref (file->layers);
  g_ptr_array_unref (file->bitmaps);
  g_ptr_array_unref (file->tilemaps);
  g_ptr_array_unref (file->palettes);
  g_free (file);
}
