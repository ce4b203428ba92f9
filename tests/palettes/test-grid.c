#include "image/grid.h"
#include "tests/support/support.h"

/* A picture from @rows parted by "/". A letter is a colour and "." is transparent. Each is @scale
 * pixels wide and high. */
static DyeImage *
draw (const char *rows, int scale)
{
  g_auto (GStrv) lines = g_strsplit (rows, "/", -1);
  DyeImage *image =
      dye_image_new ((gint64) strlen (lines[0]) * scale, g_strv_length (lines) * scale, NULL);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        const char letter = lines[y / scale][x / scale];

        dye_image_row (image, y)[x] = (DyeColor){ letter, 0, 0, letter == '.' ? 0 : 255 };
      }
  return image;
}

static char *
spell (const GPtrArray *ramps)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];

      g_string_append (text, i > 0 ? "/" : "");
      for (guint j = 0; j < ramp->length; j++)
        g_string_append_c (text, ramp->entries[j].keep ? '.' : (char) ramp->entries[j].color.r);
    }
  return g_string_free (text, FALSE);
}

static void
assert_reads (const char *rows, int scale, gboolean columns, const char *expected)
{
  g_autoptr (DyeImage) image = draw (rows, scale);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ramps = dye_grid_read (image, columns, &error);

  g_assert_no_error (error);

  g_autofree char *read = spell (ramps);
  g_assert_cmpstr (read, ==, expected);
}

static void
test_sizes (void)
{
  for (int scale = 1; scale <= 16; scale *= 4)
    {
      assert_reads ("abc/d.f", scale, FALSE, "abc/d.f");
      assert_reads ("abc/d.f", scale, TRUE, "ad/b./cf");
      assert_reads ("......./.a.b.c./......./.d.e.f.", scale, FALSE, "abc/def");
    }
}

static void
test_repeats (void)
{
  assert_reads ("aaab", 1, FALSE, "aaab");
  assert_reads ("abbc/deef", 8, FALSE, "abbc/deef");
  assert_reads ("abc/def/def/ghi", 8, FALSE, "abc/def/def/ghi");
  assert_reads ("aaabbbbccc/aaabbbbccc", 1, FALSE, "abc");
}

static void
test_stray (void)
{
  g_autoptr (DyeImage) image = draw ("abc/def", 8);
  g_autoptr (GError) error = NULL;

  dye_image_row (image, 11)[13].g = 1;
  g_assert_null (dye_grid_read (image, FALSE, &error));
  dye_assert_error_has (error, "stray pixel near 13,11");
}

static void
test_empty (void)
{
  g_autoptr (DyeImage) image = draw ("../..", 1);
  g_autoptr (GError) error = NULL;

  g_assert_null (dye_grid_read (image, FALSE, &error));
  dye_assert_error_has (error, "transparent");
}

/* Equal neighbours are what could merge. */
static void
test_drawing (void)
{
  static const char *const grids[] = { "a.a.b.b/......./c.c.d.d", "a.b/.../a.b/.../c..", "a/./a" };

  for (guint i = 0; i < G_N_ELEMENTS (grids); i++)
    {
      g_autoptr (DyeImage) spaced = draw (grids[i], 1);
      g_autoptr (GPtrArray) ramps = dye_grid_read (spaced, FALSE, NULL);
      g_autoptr (DyeImage) image = dye_grid_draw (ramps, NULL);
      g_autoptr (GPtrArray) again = dye_grid_read (image, FALSE, NULL);
      g_autofree char *read = spell (again);

      g_assert_cmpstr (read, ==, ((const char *[]){ "aabb/ccdd", "ab/ab/c.", "a/a" })[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/sizes", test_sizes);
  g_test_add_func ("/grid/repeats", test_repeats);
  g_test_add_func ("/grid/stray", test_stray);
  g_test_add_func ("/grid/empty", test_empty);
  g_test_add_func ("/grid/drawing", test_drawing);
  return g_test_run ();
}
