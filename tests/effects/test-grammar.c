#include "tests/effects/samples.h"

static void
test_spellings (void)
{
  static const char *const cases[][2] = {
    { "colorize(280,60)", "colorize(280, 60)" },
    { "colorize(saturation=60, alpha=.5, hue=-80,)", "colorize(-80, 60, alpha=0.5)" },
    { "Colorize (1e2, 100 / 4, Alpha = 1)", "colorize(100, 25)" },
    { "lightness( )|lightness()", "lightness() | lightness()" },
    { "gradient('#102', \"A33\", #fda, (1, 2, 3),)",
      "gradient(\"#110022\", \"#aa3333\", \"#ffddaa\", \"#010203\")" },
    { "outline(color=keep, fill=(1,1,1), key=\"#00ff00\")", "outline()" },
    { "outline(None, [1.3, .3, .3], loose=True)",
      "outline(none, fill=(1.3, 0.3, 0.3), loose=True)" },
    { "outline(color='none', key=#f0f)", "outline(none, key=\"#ff00ff\")" },
    { "matrixcolor TintMatrix(u'#CCF') * SaturationMatrix(0.0)",
      "TintMatrix(\"#ccccff\") * SaturationMatrix(0)" },
    { "matrixcolor=HueMatrix(),", "HueMatrix(1)" },
    { "matrixcolor None", "IdentityMatrix()" },
    { "\xef\xbb\xbf\t matrixcolor\xc2\xa0SepiaMatrix()  #fade in\r\n", "SepiaMatrix()" },
    { "HueMatrix(value=-(30 + 15) * 2) \\\r\n * InvertMatrix(1.)",
      "HueMatrix(-90) * InvertMatrix(1)" },
    { "((HueMatrix(1) * (HueMatrix(2) * (HueMatrix(3)))))",
      "HueMatrix(1) * (HueMatrix(2) * HueMatrix(3))" },
    { "TintMatrix(Color(\"#f008\"))", "TintMatrix(\"#ff000088\")" },
    { "TintMatrix(Color(rgb=(1.3, 0.12, 0)))", "TintMatrix((331.5, 30.6, 0))" },
    { "dye(Color(hsv=(0.5, 1, 1)))", "dye(\"#00ffff\")" },
    { "IdentityMatrix(0.0)", "IdentityMatrix()" },
    { "splinematrix(spline=(0, 1, 0), matrix=(HueMatrix(1) * HueMatrix(2))) * HueMatrix(3)",
      "SplineMatrix(HueMatrix(1) * HueMatrix(2), [0, 1, 0]) * HueMatrix(3)" },
    { "TintMatrix((255, 127.5, 0))", "TintMatrix((255, 127.5, 0))" },
    { "SepiaMatrix(desat=(0.3, 0.6, 0.1,))", "SepiaMatrix(desat=(0.3, 0.6, 0.1))" },
    { "Matrix([\n 0, 1, 0, 0, #add red\n 1, 0, 0, 0, #green\n 0, 0, 1, 0,\n 0, 0, 0, 1,\n])",
      "Matrix([0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DyeFilter) filter = dye_effects_parse_filter (cases[i][0], &error);

      g_assert_no_error (error);
      g_assert_cmpstr (filter->text, ==, cases[i][1]);
    }
}

static void
test_script_lines (void)
{
  static const char *const cases[][2] = {
    { "    linear 2.0 matrixcolor HueMatrix(5)\n    repeat 2", "HueMatrix(5)" },
    { "ease .25 offset (-2, 7) matrixcolor HueMatrix (5)*InvertMatrix(0.0)  blur 1.0 # dim",
      "HueMatrix(5) * InvertMatrix(0)" },
    { "hover Transform('#f00', 'matrix', matrixcolor=HueMatrix(5), zoom=2)", "HueMatrix(5)" },
    { "add Transform(door, matrixcolor=HueMatrix(5)) align (0.5, 0.5)", "HueMatrix(5)" },
    { "define -1 looks.night = HueMatrix(5)", "HueMatrix(5)" },
    { "  $ night=HueMatrix(5)", "HueMatrix(5)" },
    { "define dim = Transform(matrixcolor=HueMatrix(5))", "HueMatrix(5)" },
    { "# was matrixcolor SepiaMatrix()\nHueMatrix(5)", "HueMatrix(5)" },
  };
  static const char *const mistakes[][2] = {
    { "HueMatrix(5) blur 1.0", "column 14: Only \"*\"" },
    { "HueMatrix(5))", "column 13: Only \"*\"" },
    { "matrixcolor HueMatrix(5) oops", "column 26: Only \"*\"" },
    { "matrixcolor HueMatrix(5) + HueMatrix(6)", "column 26: Only \"*\"" },
    { "matrixcolor HueMatrix(5) TintMatirx ('#fff')", "column 26: Only \"*\"" },
    { "matrixcolor HueMatrix(5)) * HueMatrix(6)", "column 29: Only \"*\"" },
    { "SepiaMatrix() * matrixcolor HueMatrix(5)", "no matrix called \"matrixcolor\"" },
    { "matrixcolor HueMatrix(5)\nlinear 1 matrixcolor HueMatrix(6)",
      "line 2, column 10: Give one" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DyeMatrix) matrix = sample_matrix (cases[i][0]);
      g_autofree char *text = dye_matrix_print (matrix);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (dye_matrix_parse (mistakes[i][0], &error));
      dye_assert_error_has (error, mistakes[i][1]);
    }
}

static void
assert_refused (const char *text, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (dye_steps_parse (text, &error));
  dye_assert_error_has (error, message);
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "", "column 1: An effect such as" },
    { "lightness() |", "column 14: An effect such as" },
    { "colorise(1, 2)", "called \"colorise\". Did you mean \"colorize\"?" },
    { "HueMatrix(1) * TintMatirx('#fff')", "column 16: There is no matrix called \"TintMatirx\"" },
    { "HueMatrix(1) * lightness()", "column 16: lightness is not a matrix" },
    { "lightness() * HueMatrix(1)", "column 13: Join effects with \"|\"" },
    { "lightness", "column 10: A \"(\" is missing after lightness" },
    { "lightness(1)", "column 11: lightness takes no arguments" },
    { "HueMatrix(0,5)", "column 13: HueMatrix takes at most 1 argument." },
    { "colorize(1)", "column 1: colorize needs the argument \"saturation\"" },
    { "SaturationMatrix()", "needs the argument \"value\"" },
    { "colorize(1, 2, hue=3)", "column 16: \"hue\" is given twice" },
    { "colorize(hue=1, 2)", "column 17: An argument after a named one" },
    { "outline(colour=none)", "no argument \"colour\". Did you mean \"color\"?" },
    { "colorize(1, 101)", "column 13: \"saturation\" runs from 0 to 100" },
    { "colorize(1 2)", "column 12: A \",\" or \")\" is missing" },
    { "colorize(1, 2,", "column 15: A \")\" is missing" },
    { "(HueMatrix(1)", "column 14: A \")\" is missing" },
    { "HueMatrix(nan)", "column 11: A finite number is needed here, not NaN" },
    { "HueMatrix(-inf)", "column 12: A finite number" },
    { "HueMatrix(1e999)", "column 11: A finite number" },
    { "HueMatrix(1e300 * 1e300 * 0)", "limit of one million" },
    { "HueMatrix(0 / 0)", "column 13: This divides by zero" },
    { "HueMatrix('90')", "column 11: A number such as" },
    { "HueMatrix(90deg)", "column 11: A number such as" },
    { "TintMatrix(0.5)", "column 12: A colour such as" },
    { "TintMatrix('#ff')", "column 12: This is not a colour" },
    { "TintMatrix('#fff\")", "column 12: This quote is never closed" },
    { "dye((256, 0, 0))", "column 5: A colour's numbers run from 0 to 255" },
    { "Matrix([1, 2, 3])", "column 8: 16, 9 or 4 numbers are needed here, not 3" },
    { "TintMatrix(Color())", "column 12: Color needs a colour" },
    { "TintMatrix(Color('#f00').tnit(1))", "no method \"tnit\". Did you mean \"tint\"?" },
    { "TintMatrix(Color('#f00').shade())", "shade needs the argument \"fraction\"" },
    { "TintMatrix(Color(rgb=Color('#f00')))", "column 35: Add .rgb, .hls or .hsv" },
    { "TintMatrix('#f00' + '#0f0')", "column 19: Write Color(...) round a colour" },
    { "TintMatrix(Color(rgb=(1e6, 0, 0)))", "limit of one million" },
    { "SplineMatrix(HueMatrix(1), [0, 1])", "column 28: 3 numbers are needed here, not 2" },
    { "Matrix.tint('#f00')", "column 8: Only identity, offset, rotate or scale" },
    { "outline(fill=(1, 1, 1, 1))", "3 numbers are needed here, not 4" },
    { "outline(fill=1, 1, 1)", "3 numbers in brackets" },
    { "outline(loose=1)", "True or False" },
    { "gradient('#000')", "Two colours or more" },
    { "gradient()", "needs the argument \"colors\"" },
    { "HueMatrix(1) # \xc3\xa9\r\n * Oops()", "At line 2, column 4:" },
    { "HueMatrix(\xff)", "not UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
}

static void
test_mark (void)
{
  assert_refused ("lightness() |\n\tcolorize(10, x) | lightness()\n",
                  "\n   colorize(10, x) | lightness()\n                ^");
}

/* @before and @after repeated @times round @middle. */
static char *
wrap (const char *before, const char *middle, const char *after, int times)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i <= 2 * times; i++)
    g_string_append (text, i < times ? before : i == times ? middle : after);
  return g_string_free (text, FALSE);
}

static void
test_limits (void)
{
  g_autofree char *deepest = wrap ("(", "HueMatrix(1)", " * HueMatrix(1))", 64);
  g_autofree char *too_deep = wrap ("(", "HueMatrix(1)", ")", 65);
  g_autofree char *signs = wrap ("-(", "1", ")", 100000);
  g_autofree char *deep_number = wrap ("HueMatrix(", signs, ")", 1);
  g_autofree char *too_long = wrap ("HueMatrix(1) * ", "HueMatrix(1)", "", 1024);
  g_autofree char *overflowing = wrap ("ContrastMatrix(1e6) * ", "HueMatrix(1)", "", 60);
  g_autofree char *colors = wrap ("'#fff', ", "'#000'", "", 256);
  g_autofree char *too_many_colors = wrap ("gradient(", colors, ")", 1);

  g_ptr_array_unref (sample_steps (deepest));
  assert_refused (too_deep, "column 65: This is nested past the limit of 64");
  assert_refused (deep_number, "nested past the limit of 64");
  assert_refused (too_long, "limit of 1024");
  assert_refused (overflowing, "too large");
  assert_refused (too_many_colors, "limit of 256 colours");
}

static void
assert_same_values (const DyeParameter *parameters, const DyeValue *a, const DyeValue *b)
{
  for (guint i = 0; parameters[i].name != NULL; i++)
    {
      g_assert_cmpint (a[i].paint, ==, b[i].paint);
      g_assert_cmpmem (a[i].colors, a[i].n_colors * 4, b[i].colors, b[i].n_colors * 4);
      for (guint j = 0; a[i].n_colors == 0 && j < 16; j++)
        g_assert_cmpfloat (a[i].numbers[j], ==, b[i].numbers[j]);
    }
}

static void
assert_same_matrix (const DyeMatrix *a, const DyeMatrix *b)
{
  g_assert_true (a->type == b->type);
  if (a->type != NULL)
    {
      assert_same_values (a->type->parameters, a->values, b->values);
      return;
    }
  g_assert_cmpuint (a->factors->len, ==, b->factors->len);
  for (guint i = 0; i < a->factors->len; i++)
    assert_same_matrix (a->factors->pdata[i], b->factors->pdata[i]);
}

static void
test_print_then_parse (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (GPtrArray) steps = dye_steps_new ();

      for (int i = 0; i <= round % 4; i++)
        g_ptr_array_add (steps, sample_random_step (random));

      g_autofree char *text = dye_steps_print (steps);
      g_autoptr (GPtrArray) again = sample_steps (text);

      g_assert_cmpuint (again->len, ==, steps->len);
      for (guint i = 0; i < steps->len; i++)
        {
          g_autoptr (DyeStep) a = dye_step_copy (steps->pdata[i]);
          const DyeStep *b = again->pdata[i];

          g_assert_true (a->effect == b->effect);
          assert_same_values (a->effect->parameters, a->values, b->values);
          if (a->matrix != NULL)
            assert_same_matrix (a->matrix, b->matrix);
        }
    }
}

static void
test_option_values (void)
{
  static const struct
  {
    guint parameter;
    const char *typed, *meant;
  } cases[] = {
    { 0, "F00", "\"#ff0000\"" },     { 0, " #f00 ", "\"#ff0000\"" },
    { 0, "None", "none" },           { 1, "1.3,0.3,0.3", "(1.3, 0.3, 0.3)" },
    { 1, "(2, 1, 0)", "(2, 1, 0)" }, { 1, "1.3,0.3", NULL },
    { 1, "1,3,0,3,0,3", NULL },      { 2, "none", NULL },
    { 2, "#f00 #0f0", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const DyeParameter *parameter = &dye_effect_outline.parameters[cases[i].parameter];
      DyeValue value = { 0 };
      g_autofree char *meant = dye_value_parse (parameter, cases[i].typed, &value, NULL)
                                   ? dye_value_print (parameter, &value)
                                   : NULL;

      g_assert_cmpstr (meant, ==, cases[i].meant);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grammar/spellings", test_spellings);
  g_test_add_func ("/grammar/script-lines", test_script_lines);
  g_test_add_func ("/grammar/mistakes", test_mistakes);
  g_test_add_func ("/grammar/mark", test_mark);
  g_test_add_func ("/grammar/limits", test_limits);
  g_test_add_func ("/grammar/print-then-parse", test_print_then_parse);
  g_test_add_func ("/grammar/option-values", test_option_values);
  return g_test_run ();
}
