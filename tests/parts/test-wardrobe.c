/* Shuffling variants, and fitting a ramp to another base. */
#include "../support/support.h"
#include "analysis/shading.h"
#include "analysis/wardrobe.h"
#include "effects/dye.h"
#include "recipe/recipe-text.h"
#include "recipe/values.h"

static DyeRecipe *
parse (const char *parts)
{
  g_autofree char *text = g_strconcat ("[spritedye]\nversion=2\n", parts, NULL);

  return dye_recipe_parse (text, strlen (text), "test", NULL, &(DyeRecipeContext){ NULL }, NULL);
}

/* Transparent if the part is not dyed. */
static DyeColor
color_in (const DyeVariant *variant, const char *part)
{
  const DyeChoice *choice = dye_variant_find_choice (variant, part);
  DyeColor color = { 0 };

  if (choice != NULL)
    dye_filter_find_dye (choice->effects, &color);
  return color;
}

static void
test_locks (void)
{
  g_autoptr (DyeRecipe) recipe = parse ("[part hair]\nbase=#c26232\n[part top]\nbase=#5f9c4e\n"
                                        "[part eyes]\nbase=#2f6fb0\n"
                                        "[variant a]\npart.hair=dye(\"#123456\")\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  DyeVariant *variant = recipe->variants->pdata[0];

  for (int i = 0; i < 20; i++)
    {
      const DyeColor before = color_in (variant, "top");

      g_free (dye_variant_shuffle (variant, recipe, (gboolean[]){ TRUE, FALSE, FALSE }, random));
      dye_assert_color (color_in (variant, "hair"), "#123456");
      g_assert_cmpint (dye_color_steps (color_in (variant, "top"), before), >, 20);
      g_assert_cmpuint (color_in (variant, "eyes").a, ==, 0);
    }
}

/* A body is skin if it is drawn in a skin tone, and a slime's is not. */
static void
test_bodies (void)
{
  g_autoptr (DyeRecipe) person = parse ("[part Body]\nbase=#eba97c\n");
  g_autoptr (DyeRecipe) slime = parse ("[part Body]\nbase=#40c060\n");
  gboolean has_blue_slime = FALSE;

  dye_recipe_propose_variants (person, 20, 0);
  dye_recipe_propose_variants (slime, 20, 0);
  for (guint i = 0; i < 20; i++)
    {
      const DyeColor skin = color_in (person->variants->pdata[i], "Body");
      const DyeColor goo = color_in (slime->variants->pdata[i], "Body");

      g_assert_true (skin.r > skin.g && skin.g > skin.b);
      has_blue_slime |= goo.b > goo.r + 50 && goo.b > goo.g + 30;
    }
  g_assert_true (has_blue_slime);
}

static void
test_palette_without_skin (void)
{
  g_autoptr (DyeRecipe) recipe = parse ("palette=#0f380f #306230 #8bac0f #9bbc0f\n"
                                        "[part skin]\nbase=#eba97c\n[part top]\nbase=#51608f\n");

  dye_recipe_propose_variants (recipe, 5, 0);
  for (guint i = 0; i < 5; i++)
    {
      g_assert_cmpuint (color_in (recipe->variants->pdata[i], "skin").a, ==, 0);
      g_assert_cmpint (
          dye_ramp_find (recipe->palette, color_in (recipe->variants->pdata[i], "top")), >=, 0);
    }
}

/* Oklab's middle between black and white is #636363. */
static void
test_resample (void)
{
  g_autoptr (DyeRamp) base = dye_parse_colors ("#636363 #000000 #ffffff", "base", NULL);
  g_autoptr (DyeRamp) two = dye_parse_colors ("#000000 #ffffff", "two", NULL);
  g_autoptr (DyeRamp) four = dye_parse_colors ("#ffe0e0 #e04040 #802020 #300000", "four", NULL);
  g_autoptr (DyeRamp) longer = dye_ramp_resample (two, base);
  g_autoptr (DyeRamp) shorter = dye_ramp_resample (four, two);

  g_assert_true (dye_ramp_equal (longer, base));
  g_assert_cmpuint (shorter->length, ==, 2);
  dye_assert_color (shorter->entries[0].color, "#300000");
  dye_assert_color (shorter->entries[1].color, "#ffe0e0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wardrobe/locks", test_locks);
  g_test_add_func ("/wardrobe/bodies", test_bodies);
  g_test_add_func ("/wardrobe/palette-without-skin", test_palette_without_skin);
  g_test_add_func ("/wardrobe/resample", test_resample);
  return g_test_run ();
}
