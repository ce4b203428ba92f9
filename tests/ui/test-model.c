/* What the studio does to a recipe, without a display. */
#include "analysis/propose.h"
#include "image/memory-document.h"
#include "model/edits.h"
#include "recipe/recipe-text.h"
#include "tests/support/support.h"

#define N_SEEDS 60
#define N_EDITS 40

static DyeDocument *
new_sprite (void)
{
  static const char *const layers[][5] = {
    { "coat", "#303030", "#707070", "#b0b0b0", "#00000000" },
    { "hat", "#00000000", "#707070", "#b0b0b0", "#00000000" },
    { "hair", "#00000000", "#00000000", "#804020", "#c08040" },
  };
  DyeDocument *document = dye_memory_document_new ("doll", 4, 1);

  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      g_autoptr (DyeImage) image = dye_image_new (4, 1, NULL);

      for (int x = 0; x < image->width; x++)
        image->pixels[x] = dye_test_color (layers[i][x + 1]);
      dye_memory_document_add (document, document->root, layers[i][0], image);
    }
  return document;
}

static void
edit_ramp (DyeSession *session, DyePart *part, const char *name, GRand *random)
{
  const DyeRamp *laid = dye_session_ramp (session, part);
  const gboolean has_own = laid != NULL && laid != part->base;
  const guint choice = g_rand_int_range (random, 0, 7);
  const guint other = g_rand_int_range (random, 0, (int) part->ramps->len + 1);

  if (choice == 0)
    dye_edit_add_ramp (session, random);
  else if (choice == 1)
    dye_edit_duplicate_ramp (session);
  else if (choice == 2)
    dye_edit_choose_ramp (session, other > 0 ? part->ramps->pdata[other - 1] : part->base,
                          g_rand_boolean (random));
  else if (choice == 3 || !has_own)
    dye_edit_set_color (session, dye_color_from_bits (g_rand_int (random)), other % 3);
  else if (choice == 4)
    dye_edit_delete_ramp (session);
  else if (choice == 5)
    dye_edit_keep_entry (session);
  else
    dye_edit_rename_ramp (session, name, NULL);
}

static void
edit_part (DyeSession *session, const DyeLayer *layer, const char *name, GRand *random)
{
  switch (g_rand_int_range (random, 0, 4))
    {
    case 0:
      dye_edit_duplicate_part (session);
      break;
    case 1:
      dye_edit_delete_part (session);
      break;
    case 2:
      dye_edit_rename_part (session, name, NULL);
      break;
    default:
      dye_edit_assign_layer (session, layer, g_rand_boolean (random));
    }
}

static void
edit_at_random (DyeSession *session, GRand *random)
{
  static const char *const names[] = { "red", "RED", "base", "a+b", "it's [x]", "", "moss", "hat" };
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  const DyeLayer *layer = session->document->layers->pdata[g_rand_int_range (random, 1, 4)];
  const guint choice = g_rand_int_range (random, 0, 14);

  dye_session_select (session, g_rand_int_range (random, 0, 4), g_rand_int_range (random, 0, 4));

  DyePart *part = dye_session_part (session);
  if (choice == 0)
    dye_edit_add_variant (session);
  else if (choice == 1)
    dye_edit_duplicate_variant (session);
  else if (choice == 2 && session->now.recipe->variants->len > 1)
    dye_edit_delete_variant (session);
  else if (choice == 3)
    dye_edit_rename_variant (session, name, NULL);
  else if (choice == 4)
    dye_edit_shuffle (session, random);
  else if (choice == 5)
    dye_edit_show_layer (session, layer, g_rand_boolean (random));
  else if (choice == 6 || part == NULL)
    dye_edit_add_part (session, layer, NULL);
  else if (choice <= 8 || part->base == NULL)
    edit_part (session, layer, name, random);
  else
    edit_ramp (session, part, name, random);
}

static void
assert_reads_back (const DyeRecipe *recipe)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = dye_recipe_print (recipe, TRUE);
  g_autoptr (DyeRecipe) again =
      dye_recipe_parse (text, strlen (text), text, NULL, &(DyeRecipeContext){ NULL }, &error);

  g_assert_no_error (error);
  dye_recipe_check (again, &error);
  g_assert_no_error (error);

  g_autofree char *reprinted = dye_recipe_print (again, TRUE);
  g_assert_cmpstr (reprinted, ==, text);
}

static void
assert_recipe (const DyeSession *session, const char *expected)
{
  g_autofree char *text = dye_recipe_print (session->now.recipe, TRUE);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_any_edits_can_be_saved_and_undone (void)
{
  const DyeSpriteOptions options = { 0 };

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (DyeDocument) document = new_sprite ();
      g_autoptr (DyeSession) session =
          dye_session_new (document, dye_propose_recipe (document, &options, NULL), &options);
      g_autofree char *first = dye_recipe_print (session->now.recipe, TRUE);

      for (guint i = 0; i < N_EDITS; i++)
        {
          edit_at_random (session, random);
          assert_reads_back (session->now.recipe);
        }

      g_autofree char *last = dye_recipe_print (session->now.recipe, TRUE);
      g_assert_cmpstr (last, !=, first);
      for (guint i = 0; i < N_EDITS; i++)
        dye_session_undo (session);
      assert_recipe (session, first);
      for (guint i = 0; i < N_EDITS; i++)
        dye_session_redo (session);
      assert_recipe (session, last);
    }
}

static int
luma (DyeColor color)
{
  return 299 * color.r + 587 * color.g + 114 * color.b;
}

static void
test_a_ramp_from_one_color_keeps_the_shading (void)
{
  static const char *const greys[] = { "#e0e0e0", "#b0b0b0", "#808080", "#545454", "#2c2c2c" };
  static const char *const picks[] = { "#c03030", "#2f9e6e", "#3050d0", "#d0b020", "#603080" };
  g_autoptr (DyeRamp) base = dye_ramp_new ("base");

  for (guint i = 0; i < G_N_ELEMENTS (greys); i++)
    dye_ramp_append (base, dye_test_color (greys[i]));
  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    {
      g_autoptr (DyeRamp) ramp = dye_ramp_copy (base, "new");

      dye_ramp_shade (ramp, base, 2, dye_test_color (picks[i]), DYE_REACH_RAMP);
      dye_assert_color (ramp->entries[2].color, picks[i]);
      for (guint entry = 1; entry < ramp->length; entry++)
        g_assert_cmpint (luma (ramp->entries[entry].color), <,
                         luma (ramp->entries[entry - 1].color));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/studio/edits", test_any_edits_can_be_saved_and_undone);
  g_test_add_func ("/studio/shading", test_a_ramp_from_one_color_keeps_the_shading);
  return g_test_run ();
}
