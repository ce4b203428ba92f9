#include "plugin/pixels.h"

#include "base/heap.h"
#include "cli/relay.h"

#include <libdeflate.h>

/* Pixels stream through, so the cache need only hold the tiles under one band. A larger one is
 * slower, as its tiles no longer stay in the processor's cache. */
#define TILE_CACHE_SIZE ((guint64) 2 << 20)

#define TILE_WIDTH 128

typedef struct
{
  DyeSink parent;
  GeglBuffer *buffer;
  DyeRect rest;
  DyeFormat format;
  DyeBufferRole role;
  DyeWritten *written;
} BufferSink;

/* Buffers need none of GEGL's operations and few of babl's conversions. Loading them all would
 * cost half a second and 300 MB on every call. */
static void
start_gegl (DyeHandle drawable)
{
  static gboolean started;

  if (started)
    return;
  started = TRUE;
  dye_heap_keep_freed ();
  g_setenv ("BABL_INHIBIT_CACHE", "1", TRUE);
  g_setenv ("GEGL_PATH", "", TRUE);

  /* GEGL's own allocator keeps giving memory back to the system, to fault it in again. */
  g_setenv ("GEGL_TILE_ALLOC", "0", TRUE);

  /* Half of what is left is babl timing chains of conversions, which bytes of RGB never need. */
  const DyeHandle image = gimp_item_get_image (drawable);
  if (gimp_image_get_base_type (image) == GIMP_RGB
      && gimp_image_get_precision (image) == GIMP_PRECISION_U8_NON_LINEAR
      && !dye_relay_is_serving ())
    g_setenv ("BABL_PATH_LENGTH", "1", TRUE);

  gegl_init (NULL, NULL);
  g_object_set (gegl_config (), "tile-cache-size", TILE_CACHE_SIZE, "threads", 1, NULL);
}

GeglBuffer *
dye_buffer_open (DyeHandle drawable)
{
  start_gegl (drawable);
  return gimp_drawable_get_buffer (drawable);
}

GeglBuffer *
dye_buffer_open_shadow (DyeHandle drawable)
{
  start_gegl (drawable);
  return gimp_drawable_get_shadow_buffer (drawable);
}

static const Babl *
color_format (GeglBuffer *buffer, DyeFormat format)
{
  return babl_format_with_space (format == DYE_FORMAT_DEEP ? "R'G'B'A float" : "R'G'B'A u8",
                                 gegl_buffer_get_format (buffer));
}

/* GIMP labels some coverage as gamma-encoded, but never decodes it. */
static const Babl *
coverage_format (GeglBuffer *buffer, DyeFormat format)
{
  const Babl *own = gegl_buffer_get_format (buffer);
  g_autofree char *name = g_strconcat (babl_get_name (babl_format_get_model (own)),
                                       format == DYE_FORMAT_DEEP ? " float" : " u8", NULL);

  return babl_format_with_space (name, own);
}

static GeglRectangle
to_gegl (const DyeRect *rect)
{
  return (GeglRectangle){ rect->x, rect->y, rect->width, rect->height };
}

static void
get (GeglBuffer *buffer, const DyeRect *rect, const Babl *format, void *pixels)
{
  const GeglRectangle area = to_gegl (rect);

  gegl_buffer_get (buffer, &area, 1, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

static void
set (GeglBuffer *buffer, const DyeRect *rect, const Babl *format, const void *pixels)
{
  const GeglRectangle area = to_gegl (rect);

  gegl_buffer_set (buffer, &area, 0, format, pixels, GEGL_AUTO_ROWSTRIDE);
}

void
dye_buffer_read (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format, void *pixels)
{
  get (buffer, rect, color_format (buffer, format), pixels);
}

void
dye_buffer_write (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format, const void *pixels)
{
  set (buffer, rect, color_format (buffer, format), pixels);
}

void
dye_buffer_read_indices (GeglBuffer *buffer, const DyeRect *rect, guint8 *indices)
{
  /* A pixel is its index, followed by its alpha if the layer has any. */
  const Babl *format = gegl_buffer_get_format (buffer);
  const gsize size = babl_format_get_bytes_per_pixel (format);
  g_autofree guint8 *pixels = g_malloc_n (dye_rect_area (rect), size);

  get (buffer, rect, format, pixels);
  for (gsize i = 0; i < dye_rect_area (rect); i++)
    indices[i] = pixels[i * size];
}

void
dye_buffer_read_coverage (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format, void *coverage)
{
  get (buffer, rect, coverage_format (buffer, format), coverage);
}

guint32
dye_buffer_checksum (GeglBuffer *buffer)
{
  const DyeRect whole = { 0, 0, gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer) };
  const Babl *format = gegl_buffer_get_format (buffer);
  const gsize size = babl_format_get_bytes_per_pixel (format);
  g_autofree void *pixels = g_malloc (dye_rect_band_area (&whole) * size);
  guint32 checksum = 0;

  for (DyeRect band = { 0 }; dye_rect_next_band (&whole, &band);)
    {
      get (buffer, &band, format, pixels);
      checksum = libdeflate_crc32 (checksum, pixels, dye_rect_area (&band) * size);
    }
  return checksum;
}

static void
write_coverage (const BufferSink *self, const DyeRect *band, const void *rows)
{
  const gsize count = dye_rect_area (band);
  g_autofree DyeDeepColor *colors = g_new (DyeDeepColor, count);
  g_autofree float *coverage = g_new (float, count);

  dye_pixels_convert (colors, DYE_FORMAT_DEEP, rows, self->format, count);
  for (gsize i = 0; i < count; i++)
    coverage[i] = self->role == DYE_BUFFER_CHANNEL
                      ? colors[i].a * (colors[i].r + colors[i].g + colors[i].b) / 3
                      : colors[i].a;
  set (self->buffer, band, coverage_format (self->buffer, DYE_FORMAT_DEEP), coverage);
}

static gboolean
is_all_zeros (const char *pixels, gsize row_size, gsize stride, int n_rows)
{
  static const DyeDeepColor zeros[TILE_WIDTH];

  for (int y = 0; y < n_rows; y++)
    if (memcmp (pixels + y * stride, zeros, row_size) != 0)
      return FALSE;
  return TRUE;
}

/* Sending a tile to GIMP costs more than any work on it, so empty ones are not sent. The first
 * always is: GIMP makes a shadow only when it gets a tile for it. */
static void
write_tiles (GeglBuffer *buffer, const DyeRect *band, DyeFormat format, const char *pixels)
{
  const Babl *colors = color_format (buffer, format);
  const gsize size = dye_format_size (format);
  const gsize stride = band->width * size;

  for (int x = 0; x < band->width; x += TILE_WIDTH)
    {
      const GeglRectangle tile = { band->x + x, band->y, MIN (TILE_WIDTH, band->width - x),
                                   band->height };

      if ((tile.x == 0 && tile.y == 0)
          || !is_all_zeros (pixels + x * size, tile.width * size, stride, tile.height))
        gegl_buffer_set (buffer, &tile, 0, colors, pixels + x * size, (int) stride);
    }
}

static void
note_rows (DyeWritten *written, const void *rows, DyeFormat format, gsize count)
{
  written->checksum = libdeflate_crc32 (written->checksum, rows, count * dye_format_size (format));
  if (!written->is_translucent)
    written->is_translucent = dye_pixels_find_alphas (rows, format, count) != 0;
}

static gboolean
buffer_sink_write (DyeSink *sink, const void *rows, int n_rows, G_GNUC_UNUSED GError **error)
{
  BufferSink *self = (BufferSink *) sink;
  const DyeRect band = { self->rest.x, self->rest.y, self->rest.width, n_rows };

  if (self->role == DYE_BUFFER_COLORS)
    write_tiles (self->buffer, &band, self->format, rows);
  else
    write_coverage (self, &band, rows);
  if (self->written != NULL)
    note_rows (self->written, rows, self->format, dye_rect_area (&band));

  self->rest.y += n_rows;
  self->rest.height -= n_rows;
  if (self->rest.height == 0)
    gegl_buffer_flush (self->buffer);
  return TRUE;
}

static void
buffer_sink_free (DyeSink *sink)
{
  g_object_unref (((BufferSink *) sink)->buffer);
  g_free (sink);
}

DyeSink *
dye_buffer_sink_new (GeglBuffer *buffer, DyeBufferRole role, const DyeRect *rect, DyeFormat format,
                     DyeWritten *written)
{
  BufferSink *self = g_new (BufferSink, 1);

  *self =
      (BufferSink){ { buffer_sink_write, buffer_sink_free }, buffer, *rect, format, role, written };
  return &self->parent;
}
