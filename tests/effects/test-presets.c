#include "effects/presets.h"
#include "tests/effects/samples.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

static void
write_own (const char *text)
{
  g_autofree char *path = dye_presets_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
assert_own (const char *expected)
{
  g_autofree char *path = dye_presets_path ();
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_preset (const char *name, const char *expression)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) presets = dye_presets_load (NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (dye_presets_find (presets, name, NULL)->expression, ==, expression);
}

static void
test_built_in_are_ready_for_renpy (void)
{
  g_autoptr (GPtrArray) presets = dye_presets_load (NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (presets->len, ==, 16);
  for (guint i = 0; i < presets->len; i++)
    {
      const DyePreset *preset = presets->pdata[i];
      g_autoptr (DyeMatrix) matrix = sample_matrix (preset->expression);
      g_autofree char *text = dye_matrix_print_for_renpy (matrix);

      g_assert_cmpstr (text, ==, preset->expression);
    }
  g_assert_nonnull (dye_presets_find (presets, "Damage Flash", NULL));
  g_assert_null (dye_presets_find (presets, "nigth", &error));
  dye_assert_error_has (error, "Did you mean \"night\"?");
}

static void
test_file_as_users_write_it (void)
{
  write_own ("\xef\xbb\xbf# mine\r\n\r\n"
             "  Dusk\t=matrixcolor TintMatrix('#fa8')  # warm (a little\r\n"
             "night = SaturationMatrix( #faded (a bit\r\n  value=0.5,\r\n)\r\n"
             "\xc3\xa9t\xc3\xa9 = HueMatrix(5)");
  assert_preset ("dusk", "TintMatrix(\"#ffaa88\")");
  assert_preset ("night", "SaturationMatrix(0.5)");
  assert_preset ("\xc3\x89T\xc3\x89", "HueMatrix(5)");
  assert_preset ("sepia", "SepiaMatrix()");
}

static void
test_mistakes_name_their_line (void)
{
  static const char *const cases[][2] = {
    { "\nHueMatrix(value=5)\n", "presets.txt:2: A preset is written as NAME = EXPRESSION" },
    { "a = HueMatrix(5)\nb = HueMatrix(x)\n", "presets.txt:2: At column 15:" },
    { "a b = HueMatrix(5)\n\nA-B = HueMatrix(6)\n", "both line 1 and line 3" },
    { "caf\xe9 = HueMatrix(5)\n", "presets.txt: This is not UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      write_own (cases[i][0]);
      g_assert_null (dye_presets_load (NULL, &error));
      dye_assert_error_has (error, cases[i][1]);
      g_assert_false (dye_presets_save (NULL, "new", NULL, NULL));
      assert_own (cases[i][0]);
    }
}

static void
test_saving (void)
{
  g_autoptr (DyeMatrix) matrix = sample_matrix ("HueMatrix(90)");

  dye_test_remove (g_get_user_config_dir ());
  g_assert_true (dye_presets_save (NULL, " swamp ", matrix, NULL));
  assert_own ("swamp = HueMatrix(90)\n");

  write_own ("# mine\nDusk = SepiaMatrix(\n)\n\nlast = InvertMatrix()");
  g_assert_true (dye_presets_save (NULL, "dusk", matrix, NULL));
  assert_own ("# mine\ndusk = HueMatrix(90)\n\nlast = InvertMatrix()\n");
  g_assert_true (dye_presets_save (NULL, "last", NULL, NULL));
  g_assert_false (dye_presets_save (NULL, "a=b", matrix, NULL));
  g_assert_false (dye_presets_save (NULL, "#1", matrix, NULL));
  assert_own ("# mine\ndusk = HueMatrix(90)\n\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/presets/built-in", test_built_in_are_ready_for_renpy);
  g_test_add_func ("/presets/file", test_file_as_users_write_it);
  g_test_add_func ("/presets/mistakes", test_mistakes_name_their_line);
  g_test_add_func ("/presets/saving", test_saving);
  return dye_test_run_in_scratch ();
}
