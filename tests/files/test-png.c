/* libpng writes the files that are read here, and reads those that are written. */
#include "base/parallel.h"
#include "formats/image/picture-file.h"
#include "formats/image/png-file.h"
#include "tests/support/support.h"

#include <png.h>
#include <zlib.h>

#define WIDTH 37
#define HEIGHT 23

typedef struct
{
  int type, depth, channels;
} Kind;

typedef struct
{
  Kind kind;
  int filter, interlace;
  gboolean has_transparency;
  double gamma;
  guint16 samples[HEIGHT][WIDTH][4];
} Sample;

static const Kind kinds[] = {
  { PNG_COLOR_TYPE_RGBA, 8, 4 },    { PNG_COLOR_TYPE_RGBA, 16, 4 },
  { PNG_COLOR_TYPE_RGB, 8, 3 },     { PNG_COLOR_TYPE_RGB, 16, 3 },
  { PNG_COLOR_TYPE_GA, 8, 2 },      { PNG_COLOR_TYPE_GA, 16, 2 },
  { PNG_COLOR_TYPE_GRAY, 1, 1 },    { PNG_COLOR_TYPE_GRAY, 2, 1 },
  { PNG_COLOR_TYPE_GRAY, 4, 1 },    { PNG_COLOR_TYPE_GRAY, 8, 1 },
  { PNG_COLOR_TYPE_GRAY, 16, 1 },   { PNG_COLOR_TYPE_PALETTE, 1, 1 },
  { PNG_COLOR_TYPE_PALETTE, 2, 1 }, { PNG_COLOR_TYPE_PALETTE, 4, 1 },
  { PNG_COLOR_TYPE_PALETTE, 8, 1 },
};

static DyeColor
palette_entry (guint index)
{
  return (DyeColor){ index, 255 - index, index * 7, index == 0 ? 100 : 255 };
}

static void
append_bytes (png_structp png, guint8 *data, gsize size)
{
  g_byte_array_append (png_get_io_ptr (png), data, size);
}

/* The colour of the first pixel is the transparent one. */
static void
describe_sample (png_structp png, png_infop info, const Sample *sample)
{
  const guint16 *first = sample->samples[0][0];
  png_color colors[256];

  png_set_IHDR (png, info, WIDTH, HEIGHT, sample->kind.depth, sample->kind.type, sample->interlace,
                0, 0);
  for (guint i = 0; i < 256; i++)
    colors[i] = (png_color){ palette_entry (i).r, palette_entry (i).g, palette_entry (i).b };
  if (sample->kind.type == PNG_COLOR_TYPE_PALETTE)
    png_set_PLTE (png, info, colors, 1 << sample->kind.depth);
  if (sample->has_transparency)
    png_set_tRNS (png, info, (guint8[]){ palette_entry (0).a }, 1,
                  &(png_color_16){ 0, first[0], first[1], first[2], first[0] });
  if (sample->gamma > 0)
    png_set_gAMA (png, info, sample->gamma);
}

static GByteArray *
write_sample (Sample *sample)
{
  GByteArray *file = g_byte_array_new ();
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  guint8 data[HEIGHT][WIDTH * 8];
  guint8 *rows[HEIGHT];

  for (int y = 0; y < HEIGHT; y++)
    {
      guint8 *to = rows[y] = data[y];

      for (int i = 0; i < WIDTH * sample->kind.channels; i++)
        {
          /* Close values reach the ties in the Paeth filter. */
          const guint16 value = g_test_rand_int_range (0, y % 8 < 4 ? 1 << sample->kind.depth : 6)
                                % (1 << sample->kind.depth);

          sample->samples[y][i / sample->kind.channels][i % sample->kind.channels] = value;
          if (sample->kind.depth == 16)
            *to++ = value >> 8;
          *to++ = value & 255;
        }
    }
  png_set_write_fn (png, file, append_bytes, NULL);
  png_set_compression_buffer_size (png, 500);
  png_set_filter (png, 0, sample->filter);
  describe_sample (png, info, sample);
  png_set_rows (png, info, rows);
  png_write_png (png, info, PNG_TRANSFORM_PACKING, NULL);
  png_destroy_write_struct (&png, &info);
  return file;
}

static DyeDeepColor
expected_pixel (const Sample *sample, int x, int y)
{
  const guint16 *values = sample->samples[y][x];
  const int channels = sample->kind.channels;
  const float most = (1 << sample->kind.depth) - 1;

  if (sample->kind.type == PNG_COLOR_TYPE_PALETTE)
    return dye_color_to_deep (sample->has_transparency
                                  ? palette_entry (values[0])
                                  : dye_color_opaque (palette_entry (values[0])));

  const gboolean is_key = sample->has_transparency && memcmp (values, sample->samples, 8) == 0;
  return (DyeDeepColor){ values[0] / most, values[channels > 2] / most,
                         values[channels > 2 ? 2 : 0] / most,
                         channels % 2 == 0 ? values[channels - 1] / most : !is_key };
}

static DyeImage *
decode (const GByteArray *file, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (file->data, size);

  return dye_png_decode (bytes, error);
}

static void
check_sample (Sample *sample)
{
  g_autoptr (GByteArray) file = write_sample (sample);
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeImage) image = decode (file, file->len, &error);

  g_assert_no_error (error);
  g_assert_cmpint (image->deep != NULL, ==, sample->kind.depth == 16);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const DyeDeepColor expected = expected_pixel (sample, i % WIDTH, i / WIDTH);

      g_assert_cmphex (dye_color_bits (image->pixels[i]), ==,
                       dye_color_bits (dye_color_from_deep (expected)));
      if (image->deep != NULL)
        g_assert_true (image->deep[i].g == expected.g && image->deep[i].a == expected.a);
    }
}

static void
test_reads_every_kind (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (int filter = PNG_FILTER_NONE; filter <= PNG_FILTER_PAETH; filter *= 2)
      for (int extras = 0; extras < (kinds[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4); extras++)
        check_sample (&(Sample){ kinds[i], filter, extras & 1, extras >> 1 });
}

static void
test_gamma_changes_nothing (void)
{
  check_sample (&(Sample){ kinds[0], PNG_FILTER_NONE, .gamma = 1 });
  check_sample (&(Sample){ kinds[1], PNG_FILTER_NONE, .gamma = 1 });
}

static void
assert_refused (const GByteArray *file, gsize size, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (decode (file, size, &error));
  dye_assert_error_has (error, cause);
}

static void
test_refuses_damage (void)
{
  g_autoptr (GByteArray) file =
      write_sample (&(Sample){ kinds[12], PNG_FILTER_SUB, .has_transparency = TRUE });

  assert_refused (file, 0, "empty");
  assert_refused (file, 7, "not a PNG");
  for (gsize size = 8; size < file->len; size++)
    assert_refused (file, size, "cut short");

  /* The last chunk holds nothing but its name. */
  for (gsize i = 8; i < file->len - 12; i++)
    {
      file->data[i] ^= 4;
      assert_refused (file, file->len, "This PNG file is");
      file->data[i] ^= 4;
    }
}

static void
test_refuses_false_sizes (void)
{
  static const struct
  {
    guint32 width, height;
    const char *cause;
  } claims[] = {
    { 32769, 1, "32,768" },           { 2000000000, 2000000000, "32,768" },
    { 32768, 32768, "268 million" },  { 16384, 16384, "too few pixels" },
    { WIDTH, HEIGHT + 1, "damaged" },
  };
  g_autoptr (GByteArray) file = write_sample (&(Sample){ kinds[0], PNG_FILTER_NONE });

  for (guint i = 0; i < G_N_ELEMENTS (claims); i++)
    {
      png_save_uint_32 (file->data + 16, claims[i].width);
      png_save_uint_32 (file->data + 20, claims[i].height);
      png_save_uint_32 (file->data + 29, crc32 (0, file->data + 12, 17));
      assert_refused (file, file->len, claims[i].cause);
    }
}

static void
assert_holds (GBytes *file, const DyeImage *expected)
{
  png_image png = { .version = PNG_IMAGE_VERSION };
  const gsize size = sizeof (DyeColor) * expected->width * expected->height;
  g_autofree guint8 *pixels = g_malloc (size);

  png_image_begin_read_from_memory (&png, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  g_assert_cmpuint (png.width, ==, expected->width);
  g_assert_cmpuint (png.height, ==, expected->height);
  png.format = PNG_FORMAT_RGBA;
  png_image_finish_read (&png, NULL, pixels, 0, NULL);
  g_assert_cmpstr (png.message, ==, "");
  g_assert_cmpmem (pixels, size, expected->pixels, size);
}

/* Stripes of flat colour, gradients and noise, so that pieces end in every kind of block. */
static DyeImage *
picture_new (int width, int height)
{
  DyeImage *image = dye_image_new (width, height, NULL);
  guint32 noise = g_test_rand_int ();

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        noise = noise * 1664525 + 1013904223;

        const DyeColor choices[] = { dye_color_from_bits (noise ^ noise >> 15),
                                     { x / 9 * 40, y / 9 * 40, 0, 0 },
                                     { x + (noise >> 30), x / 2, y, 255 },
                                     { x * x + y, (gint64) x * x * x / 7, y + (noise >> 31),
                                       200 } };
        dye_image_row (image, y)[x] = choices[y / 200 % 4];
      }
  return image;
}

static GBytes *
take_file (DyeOutputs *outputs, const char *path)
{
  char *contents;
  gsize size;

  g_assert_true (dye_outputs_commit (outputs, NULL));
  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  return g_bytes_new_take (contents, size);
}

static char *
scratch_path (void)
{
  return g_build_filename (g_get_user_cache_dir (), "out.png", NULL);
}

static GBytes *
write_in_bands (const void *pixels, int width, int height, DyeFormat format)
{
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();
  g_autofree char *path = scratch_path ();
  g_autoptr (DyeSink) sink =
      dye_png_sink_new (NULL, outputs, path, &(DyeRect){ 0, 0, width, height }, format, NULL);

  for (int y = 0, n_rows; y < height; y += n_rows)
    {
      n_rows = g_test_rand_int_range (1, MIN (300, height - y) + 1);
      g_assert_true (dye_sink_write (
          sink, (const char *) pixels + dye_format_size (format) * y * width, n_rows, NULL));
    }
  return take_file (outputs, path);
}

static void
test_writes_the_same_bytes_however_the_work_is_cut (void)
{
  static const int sizes[][2] = {
    { 1, 1 }, { 3, 700 }, { 1024, 512 }, { 1301, 2400 }, { 32768, 9 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (DyeImage) image = picture_new (sizes[i][0], sizes[i][1]);

      dye_parallel_set_jobs (1);
      g_autoptr (GBytes) alone = dye_png_encode (image);
      assert_holds (alone, image);

      dye_parallel_set_jobs (3);
      g_autoptr (GBytes) shared =
          write_in_bands (image->pixels, image->width, image->height, DYE_FORMAT_BYTES);
      g_assert_true (g_bytes_equal (alone, shared));
    }
}

static void
test_writes_16_bits (void)
{
  const DyeDeepColor pixels[] = { { 258 / 65535.0F, -1, 2, 0.5F }, { 0, 1, 0.25F, 1 } };
  g_autoptr (GBytes) file = write_in_bands (pixels, 1, 2, DYE_FORMAT_DEEP);
  g_autoptr (DyeImage) image = dye_png_decode (file, NULL);
  const guint expected[] = { 258, 0, 65535, 32768, 0, 65535, 16384, 65535 };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (((float *) image->deep)[i], ==, expected[i] / 65535.0F);
}

static void
test_writes_indexed (void)
{
  static const int cases[][3] = { { 1, 1, 1 }, { 7, 5, 16 }, { 8, 5, 17 }, { 1500, 1500, 256 } };
  const DyeImageFormat *png = dye_image_format_find ("png");
  DyeColor palette[256];

  for (guint i = 0; i < 256; i++)
    palette[i] = palette_entry (i ^ 3);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DyeImage) image = dye_image_new (cases[i][0], cases[i][1], NULL);
      g_autofree guint8 *indices = g_malloc (cases[i][0] * cases[i][1]);

      for (int at = 0; at < image->width * image->height; at++)
        {
          indices[at] = (at + at / 1000 * (at % 13)) % cases[i][2];
          image->pixels[at] = palette[indices[at]];
        }

      /* It is written in black, and then given its colours. */
      const DyePicture picture = { image->width, image->height, .indices = indices,
                                   .table = (DyeColor[256]){ { 0 } }, .table_length = cases[i][2] };
      g_autoptr (GArray) table =
          g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *palette), palette, cases[i][2]);
      g_autoptr (GBytes) blank = png->write (&picture, NULL);
      g_autoptr (GBytes) file = dye_replace_table (png, blank, table);
      assert_holds (file, image);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/png/reads-every-kind", test_reads_every_kind);
  g_test_add_func ("/png/gamma-changes-nothing", test_gamma_changes_nothing);
  g_test_add_func ("/png/refuses-damage", test_refuses_damage);
  g_test_add_func ("/png/refuses-false-sizes", test_refuses_false_sizes);
  g_test_add_func ("/png/writes-the-same-bytes",
                   test_writes_the_same_bytes_however_the_work_is_cut);
  g_test_add_func ("/png/writes-16-bits", test_writes_16_bits);
  g_test_add_func ("/png/writes-indexed", test_writes_indexed);
  return dye_test_run_in_scratch ();
}
