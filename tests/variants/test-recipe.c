/* Whatever a dialog puts into a recipe comes back from its text. */
#include "base/names.h"
#include "image/memory-document.h"
#include "recipe/recipe-text.h"
#include "recipe/renames.h"
#include "tests/support/support.h"

#define N_RECIPES 2000

static char *
random_name (GRand *random)
{
  static const char *const pieces[] = { "hair", "é", " ", "+", "|", ";",  "=",    "(", ")", "[",
                                        "]",    ",", ".", "#", "@", "\\", "3\"x", "'", "*", "2" };
  GString *name = g_string_new (NULL);

  for (int i = g_rand_int_range (random, 1, 5); i > 0; i--)
    g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (name, FALSE);
}

static GStrv
random_names (GRand *random)
{
  GStrv names = g_new0 (char *, 4);

  for (int i = g_rand_int_range (random, 0, 3); i >= 0; i--)
    names[i] = random_name (random);
  return names;
}

static DyeRamp *
random_ramp (GRand *random, const char *name, gboolean may_keep)
{
  DyeRamp *ramp = dye_ramp_new (name);

  for (guint i = 0; i < 3; i++)
    if (may_keep && g_rand_boolean (random))
      dye_ramp_append_keep (ramp);
    else
      dye_ramp_append (ramp, dye_color_from_bits (g_rand_int (random)));
  return ramp;
}

static DyeRecipe *
random_recipe (GRand *random)
{
  g_autofree char *part_name = random_name (random);
  g_autofree char *ramp_name = random_name (random);
  g_autofree char *variant_name = random_name (random);
  DyeRecipe *recipe = dye_recipe_new ();
  DyePart *part = dye_part_new (part_name);
  DyeVariant *variant = dye_variant_new (variant_name);

  part->layers = random_names (random);
  part->mask = random_name (random);
  part->base = random_ramp (random, DYE_BASE, FALSE);
  g_ptr_array_add (part->ramps, random_ramp (random, ramp_name, TRUE));
  g_ptr_array_add (recipe->parts, part);
  dye_variant_ensure_choice (variant, part_name)->ramps = random_names (random);
  variant->show = random_names (random);
  variant->hide = random_names (random);
  g_ptr_array_add (recipe->variants, variant);
  return recipe;
}

static void
assert_same_ramp (const DyeRamp *read, const DyeRamp *written)
{
  g_assert_cmpstr (read->name, ==, written->name);
  g_assert_cmpmem (read->entries, read->length * sizeof (DyeEntry), written->entries,
                   written->length * sizeof (DyeEntry));
}

static void
assert_same_part (const DyePart *read, const DyePart *written)
{
  g_assert_cmpstr (read->name, ==, written->name);
  g_assert_cmpstr (read->mask, ==, written->mask);
  g_assert_cmpstrv (read->layers, written->layers);
  assert_same_ramp (read->base, written->base);
  assert_same_ramp (read->ramps->pdata[0], written->ramps->pdata[0]);
}

static void
assert_same_variant (const DyeVariant *read, const DyeVariant *written)
{
  const DyeChoice *read_choice = read->choices->pdata[0];
  const DyeChoice *written_choice = written->choices->pdata[0];

  g_assert_cmpstr (read->name, ==, written->name);
  g_assert_cmpstr (read_choice->part, ==, written_choice->part);
  g_assert_cmpstrv (read_choice->ramps, written_choice->ramps);
  g_assert_cmpstrv (read->show, written->show);
  g_assert_cmpstrv (read->hide, written->hide);
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_RECIPES; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DyeRecipe) written = random_recipe (random);
      g_autofree char *text = dye_recipe_print (written, TRUE);
      g_autoptr (DyeRecipe) read = dye_recipe_parse (text, strlen (text), text, NULL, NULL, &error);

      g_assert_no_error (error);
      assert_same_part (read->parts->pdata[0], written->parts->pdata[0]);
      assert_same_variant (read->variants->pdata[0], written->variants->pdata[0]);
    }
}

static void
test_unprintable_name_still_finds_its_layer (void)
{
  static const char *const names[] = { "12\" (left)", "two\nlines", NULL };
  g_autoptr (DyeRecipe) written = dye_recipe_new ();
  DyePart *part = dye_part_new ("blade");

  part->layers = g_strdupv ((char **) names);
  g_ptr_array_add (written->parts, part);

  g_autofree char *text = dye_recipe_print (written, TRUE);
  g_autoptr (DyeRecipe) read = dye_recipe_parse (text, strlen (text), "text", NULL, NULL, NULL);
  part = read->parts->pdata[0];
  g_assert_cmpuint (g_strv_length (part->layers), ==, 2);
  for (guint i = 0; names[i] != NULL; i++)
    g_assert_true (dye_name_matches (part->layers[i], names[i]));
}

static void
test_mask_picture_travels (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeRecipe) written = dye_recipe_new ();
  DyePart *part = dye_part_new ("shirt");

  part->mask_image = dye_image_new (2, 1, NULL);
  part->mask_image->pixels[1] = dye_test_color ("#ffffff");
  g_ptr_array_add (written->parts, part);

  g_autofree char *text = dye_recipe_print (written, FALSE);
  g_autoptr (DyeRecipe) read = dye_recipe_parse (text, strlen (text), "text", NULL, NULL, &error);
  g_assert_no_error (error);

  const DyeImage *mask = ((const DyePart *) read->parts->pdata[0])->mask_image;
  dye_assert_color (mask->pixels[0], "#00000000");
  dye_assert_color (mask->pixels[1], "#ffffff");
}

static void
test_shared_mask_travels_with_any_number_of_colors (void)
{
  static const int counts[] = { 0, 1, 255, 256 };

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autoptr (DyeRecipe) written = dye_recipe_new ();
      g_autoptr (DyeImage) mask = dye_image_new (counts[i] + 1, 1, NULL);
      const gsize size = mask->width * sizeof (DyeColor);

      for (int x = 0; x < counts[i]; x++)
        mask->pixels[x] = (DyeColor){ (guint8) x, 7, 9, x % 2 ? 255 : 90 };
      g_ptr_array_add (written->parts, dye_part_new ("legs"));
      dye_part_set_mask (written->parts->pdata[0], DYE_MASK_SHARED, NULL, mask);

      g_autofree char *text = dye_recipe_print (written, FALSE);
      g_autoptr (DyeRecipe) read = dye_recipe_parse (text, strlen (text), "text", NULL, NULL, NULL);
      const DyePart *part = read->parts->pdata[0];
      g_assert_cmpint (part->mask_kind, ==, DYE_MASK_SHARED);
      g_assert_cmpmem (part->mask_image->pixels, size, mask->pixels, size);
    }
}

static void
test_stored_recipe_reads_no_files (void)
{
  static const char text[] = "[part hair]\nbase=@hair.gpl";
  g_autoptr (GError) error = NULL;

  g_assert_null (dye_recipe_parse (text, strlen (text), "text", NULL, NULL, &error));
  dye_assert_error_has (error, "cannot refer to the file hair.gpl");
}

static DyeRecipe *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  DyeRecipe *recipe = dye_recipe_parse (text, strlen (text), "text", NULL, NULL, &error);

  g_assert_no_error (error);
  return recipe;
}

static void
assert_prints (const DyeRecipe *recipe, int version, const char *rest)
{
  g_autofree char *printed = dye_recipe_print (recipe, TRUE);
  g_autofree char *expected = g_strdup_printf ("[spritedye]\nversion=%d\n%s", version, rest);

  g_assert_cmpstr (printed, ==, expected);
}

static void
test_oldest_version_is_written (void)
{
  static const struct
  {
    int version;
    const char *text;
  } cases[] = {
    { 1, "\n[part a]\nmask=m\nbase=#010101\nramp.dye=#020202\nfixed=#030303\n" },
    { 1, "\n[variant dye]\npart.a=dye | colorize(10, 20)\neffects=InvertMatrix(1)\n" },
    { 2, "palette=#010101 #020202\n" },
    { 2, "picks=1,2;3,4\n" },
    { 2, "skips=0,0\n" },
    { 2, "\n[part a]\nsoft-mask=m\n" },
    { 2, "\n[part a]\nanchor=#de9e41\n" },
    { 2, "\n[part a]\npicks=1,2\nskips=3,4;5,6\n" },
    { 2, "\n[part a]\ncycle=4-2 120ms\n" },
    { 2, "\n[part a]\ncycle=80ms\n" },
    { 2, "\n[variant v]\npart.a=r | dye(\"#3366cc\")\n" },
    { 2, "\n[variant v]\neffects=dye(\"#3366cc\")\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("[spritedye]\nversion=2\n", cases[i].text, NULL);
      g_autoptr (DyeRecipe) read = parse (text);
      g_autoptr (DyeRecipe) copy = dye_recipe_copy (read);

      assert_prints (copy, cases[i].version, cases[i].text);
    }
}

static void
test_renames_are_followed (void)
{
  static const char *const renames[][2] = {
    { "Hair", "wig" },  { "left", "right" }, { "right", "left" },
    { "hat 1", "cap" }, { "area", "zone" },
  };
  g_autoptr (DyeDocument) document = dye_memory_document_new ("art", 1, 1);
  g_autoptr (DyeImage) image = dye_image_new (1, 1, NULL);
  g_autoptr (DyeRecipe) recipe = parse ("[part hair]\n"
                                        "[part arm]\nlayers=left;body\nsoft-mask=area\n"
                                        "[variant v]\nshow=right\nhide=hat*\n");

  for (guint i = 0; i < G_N_ELEMENTS (renames); i++)
    dye_memory_document_add (document, document->root, renames[i][1], image)->former_name =
        g_strdup (renames[i][0]);
  dye_recipe_follow_renames (recipe, document);
  assert_prints (recipe, 2,
                 "\n[part hair]\nlayers=wig\n"
                 "\n[part arm]\nlayers=right;body\nsoft-mask=zone\n"
                 "\n[variant v]\nshow=left\nhide=hat*;cap\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recipe/round-trip", test_round_trip);
  g_test_add_func ("/recipe/unprintable-name", test_unprintable_name_still_finds_its_layer);
  g_test_add_func ("/recipe/mask-picture-travels", test_mask_picture_travels);
  g_test_add_func ("/recipe/shared-mask-travels",
                   test_shared_mask_travels_with_any_number_of_colors);
  g_test_add_func ("/recipe/stored-recipe-reads-no-files", test_stored_recipe_reads_no_files);
  g_test_add_func ("/recipe/oldest-version-is-written", test_oldest_version_is_written);
  g_test_add_func ("/recipe/renames-are-followed", test_renames_are_followed);
  return g_test_run ();
}
