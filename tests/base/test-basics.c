#include "base/input.h"
#include "base/names.h"
#include "image/pixels.h"
#include "tests/support/support.h"

static void
test_color_text (void)
{
  const char *wrong[] = { "", "#", "#12", "#12345", "#1234567", "#12345g", "red", "#123456789" };
  DyeColor color;

  dye_assert_color (dye_test_color ("#AbC"), "#aabbcc");
  dye_assert_color (dye_test_color ("f008"), "#ff000088");
  dye_assert_color (dye_test_color ("#010203ff"), "#010203");
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (dye_color_parse (wrong[i], &color));
}

static void
test_byte_multiply (void)
{
  for (guint a = 0; a < 256; a++)
    for (guint b = 0; b < 256; b++)
      g_assert_cmpuint (dye_byte_multiply (a, b), ==, (2 * a * b + 255) / 510);
}

static void
test_over (void)
{
  DyeColor bottom[] = { { 255, 255, 255, 255 }, { 0, 0, 0, 0 } };
  const DyeColor top[] = { { 0, 0, 0, 127 }, { 10, 20, 30, 40 } };

  g_assert_false (dye_pixels_over (bottom + 1, top + 1, DYE_FORMAT_BYTES, 1));
  g_assert_true (dye_pixels_over (bottom, top, DYE_FORMAT_BYTES, 1));
  dye_assert_color (bottom[0], "#808080");
  dye_assert_color (bottom[1], "#0a141e28");
}

static void
test_names (void)
{
  const char *known[] = { "hair", "torso", NULL };
  g_autofree char *near = dye_name_suggest ("hiar", known);
  g_autofree char *far = dye_name_suggest ("wings", known);
  g_autofree char *file = dye_name_for_file ("../a\"b\n");
  g_autofree char *ending = dye_path_with_ending ("v1.2/hero", ".json");

  g_assert_cmpstr (near, ==, " Did you mean \"hair\"?");
  g_assert_cmpstr (far, ==, " Choose from: hair, torso.");
  g_assert_cmpstr (file, ==, ".._a_b_");
  g_assert_cmpstr (ending, ==, "v1.2/hero.json");
  g_assert_true (dye_name_equal ("\xc3\x89pée", "e\xcc\x81pée"));
  g_assert_true (dye_name_matches ("Beard*", "beard long"));
}

static void
test_lines (void)
{
  const char text[] = "\xef\xbb\xbfone\r\n\ntwo\rthree";
  const char *expected[] = { "one", "", "two", "three", NULL };
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) lines = dye_split_lines (text, strlen (text), NULL);

  g_assert_cmpstrv (lines, expected);
  g_assert_null (dye_split_lines ("\xff\xfeo\0", 4, &error));
  dye_assert_error_has (error, "UTF-8");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/color/text", test_color_text);
  g_test_add_func ("/color/multiply", test_byte_multiply);
  g_test_add_func ("/pixels/over", test_over);
  g_test_add_func ("/names", test_names);
  g_test_add_func ("/input/lines", test_lines);
  return g_test_run ();
}
