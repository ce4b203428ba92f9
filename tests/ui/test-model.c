/* What the studio does to a recipe, without a display. */
#include "image/memory-document.h"
#include "model/edits.h"
#include "model/shelf.h"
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

static DyeSession *
open_session (DyeDocument *document)
{
  DyeSession *session = dye_session_new (document, dye_recipe_new (), NULL);

  g_assert_true (dye_session_propose (session, NULL));
  return session;
}

static DyeRamp *
random_ramp (GRand *random)
{
  DyeRamp *ramp = dye_ramp_new ("from \"elsewhere\"");

  for (int i = g_rand_int_range (random, 1, 9); i > 0; i--)
    dye_ramp_append (ramp, dye_color_opaque (dye_color_from_bits (g_rand_int (random))));
  return ramp;
}

static void
edit_colors (DyeSession *session, GRand *random)
{
  const DyeColor color = dye_color_from_bits (g_rand_int (random));
  g_autoptr (DyeRamp) ramp = random_ramp (random);

  switch (g_rand_int_range (random, 0, 6))
    {
    case 0:
      dye_edit_dye_part (session, color);
      break;
    case 1:
      dye_edit_set_entry (session, color);
      break;
    case 2:
      dye_edit_clear_part (session);
      break;
    case 3:
      dye_edit_import_ramp (session, ramp);
      break;
    case 4:
      dye_edit_set_palette (session, g_rand_boolean (random) ? ramp : NULL);
      break;
    default:
      if (session->now.recipe->palette != NULL)
        dye_edit_fit_to_palette (session, NULL);
    }
}

static void
edit_pixels (DyeSession *session, GRand *random)
{
  const int other = g_rand_int_range (random, DYE_NEW_PART, (int) session->now.recipe->parts->len);
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (DyePoint));
  DyeSpot spot;

  for (int i = g_rand_int_range (random, 1, 3); i > 0; i--)
    g_array_append_vals (pixels, &(DyePoint){ g_rand_int_range (random, 0, 4), 0 }, 1);
  switch (g_rand_int_range (random, 0, 5))
    {
    case 0:
      dye_edit_take_pixels (session, pixels, NULL);
      break;
    case 1:
      dye_edit_split_part (session, NULL);
      break;
    case 2:
      if (other >= 0 && (guint) other != session->now.part)
        dye_edit_merge_part (session, other, NULL);
      break;
    case 3:
      if (dye_session_find_spot (session, g_array_index (pixels, DyePoint, 0), &spot))
        dye_edit_move_color (session, other, &spot, NULL);
      break;
    default:
      dye_edit_give_pixels (session, other, pixels, NULL);
    }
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
    edit_colors (session, random);
  else if (choice == 4)
    dye_edit_delete_ramp (session);
  else if (choice == 5)
    dye_edit_clear_entry (session);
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
  const guint choice = g_rand_int_range (random, 0, 18);

  const guint first = g_rand_int_range (random, 0, 4);

  dye_session_select (session, first, g_rand_int_range (random, 0, 4));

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
  else if (choice <= 10)
    edit_pixels (session, random);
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
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (DyeDocument) document = new_sprite ();
      g_autoptr (DyeSession) session = open_session (document);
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
      g_assert_false (dye_session_has_unsaved_edits (session));
      for (guint i = 0; i < N_EDITS; i++)
        dye_session_redo (session);
      assert_recipe (session, last);
      g_assert_true (dye_session_has_unsaved_edits (session));
    }
}

static int
luma (DyeColor color)
{
  return 299 * color.r + 587 * color.g + 114 * color.b;
}

static DyeSession *
open_recipe (DyeDocument *document, const char *text)
{
  g_autoptr (GError) error = NULL;
  DyeRecipe *recipe =
      dye_recipe_parse (text, strlen (text), "test", NULL, &(DyeRecipeContext){ NULL }, &error);

  g_assert_no_error (error);
  return dye_session_new (document, recipe, NULL);
}

#define COAT_AND_HAIR                                                                              \
  "[part coat]\nbase=#b0b0b0 #707070 #303030\n[part hair]\nbase=#c08040 #804020\n"

static void
test_a_part_from_one_color_keeps_the_shading (void)
{
  static const char *const picks[] = { "#c03030", "#2f9e6e", "#3050d0", "#d0b020", "#603080" };
  g_autoptr (DyeDocument) document = new_sprite ();
  g_autoptr (DyeSession) session = open_recipe (document, COAT_AND_HAIR);

  /* The second half of the picks meets a ramp of the variant's own, and not a dye. */
  for (guint i = 0; i < 2 * G_N_ELEMENTS (picks); i++)
    {
      const char *pick = picks[i % G_N_ELEMENTS (picks)];

      if (i == G_N_ELEMENTS (picks))
        dye_edit_duplicate_ramp (session);
      dye_edit_dye_part (session, dye_test_color (pick));

      g_autoptr (DyeRamp) coat = dye_session_shades (session);
      g_autoptr (DyeRamp) hair = dye_session_colors (session, dye_session_variant (session), 1);

      dye_assert_color (coat->entries[dye_session_main_entry (session)].color, pick);
      for (guint entry = 1; entry < coat->length; entry++)
        g_assert_cmpint (luma (coat->entries[entry].color), <,
                         luma (coat->entries[entry - 1].color));
      dye_assert_color (hair->entries[0].color, "#c08040");
      dye_assert_color (hair->entries[1].color, "#804020");
    }
}

static void
test_one_shade_of_a_dyed_part_changes_alone (void)
{
  g_autoptr (DyeDocument) document = new_sprite ();
  g_autoptr (DyeSession) session = open_recipe (document, COAT_AND_HAIR);

  dye_edit_dye_part (session, dye_test_color ("#3050d0"));

  g_autoptr (DyeRamp) expected = dye_session_shades (session);

  expected->entries[2].color = dye_test_color ("#ff0000");
  dye_session_select_entry (session, 2);
  dye_edit_set_entry (session, expected->entries[2].color);

  g_autoptr (DyeRamp) shades = dye_session_colors (session, dye_session_variant (session), 0);

  g_assert_true (dye_ramp_equal (shades, expected));
}

static void
test_shuffle_leaves_a_locked_part (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (DyeDocument) document = new_sprite ();
  g_autoptr (DyeSession) session = open_recipe (document, COAT_AND_HAIR);

  dye_edit_dye_part (session, dye_test_color ("#3050d0"));
  dye_session_set_locked (session, dye_session_part (session), TRUE);
  g_assert_true (dye_edit_rename_part (session, "jacket", NULL));
  for (int i = 0; i < 5; i++)
    {
      g_autoptr (DyeRamp) before = dye_session_colors (session, dye_session_variant (session), 1);

      dye_edit_shuffle (session, random);

      g_autoptr (DyeRamp) after = dye_session_colors (session, dye_session_variant (session), 1);

      dye_assert_color (dye_session_part_color (session), "#3050d0");
      g_assert_false (dye_ramp_equal (before, after));
    }
}

static void
test_fitting_brings_every_pixel_into_the_palette (void)
{
  g_autoptr (DyeDocument) document = new_sprite ();
  g_autoptr (DyeSession) session = open_recipe (
      document, "[part hair]\nbase=#c08040\nramp.red=#f01010\n[variant red]\npart.hair=red\n"
                "[variant night]\neffects=TintMatrix(\"#8080ff\")\n");
  g_autoptr (DyeRamp) palette = dye_ramp_parse_codes ("#000, #fff, #a00, #00a, #555");

  dye_edit_set_palette (session, palette);
  g_assert_true (dye_edit_fit_to_palette (session, NULL));
  g_assert_cmpuint (session->past->len, ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (DyeLook) look =
          dye_session_look (session, session->now.recipe->variants->pdata[i]);
      g_autoptr (DyeScene) scene = dye_scene_render (session->tied, look, NULL);
      DyeColor pixels[4];

      dye_scene_sample (scene, 0, 0, 1, 4, pixels);
      for (int x = 0; x < 4; x++)
        g_assert_cmpint (dye_ramp_find (palette, pixels[x]), >=, 0);
      if (i == 0)
        dye_assert_color (pixels[3], "#aa0000");
    }
}

static void
test_shelves_keep_ramps (void)
{
  g_autoptr (DyeRamp) codes = dye_ramp_parse_codes ("ff0000\r\n80000080\r\n");
  g_autoptr (DyeRamp) red = dye_ramp_copy (codes, "red/\"hot\"");
  g_autoptr (DyeRamp) namesake = dye_ramp_copy (red, red->name);

  dye_ramp_append (namesake, dye_test_color ("#000"));
  g_assert_null (dye_ramp_parse_codes ("#f00 is red"));
  g_assert_true (dye_shelf_put (DYE_SHELF_FAVOURITES, red, NULL));
  g_assert_true (dye_shelf_put (DYE_SHELF_FAVOURITES, namesake, NULL));
  g_assert_true (dye_shelf_put (DYE_SHELF_FAVOURITES, red, NULL));

  g_autoptr (GPtrArray) both = dye_shelf_read (DYE_SHELF_FAVOURITES, NULL);
  g_autofree char *first = dye_ramp_print_codes (both->pdata[0]);

  g_assert_cmpuint (both->len, ==, 2);
  g_assert_cmpstr (first, ==, "#ff0000 #80000080");
  g_assert_true (dye_shelf_remove (DYE_SHELF_FAVOURITES, red, NULL));
  g_assert_true (dye_shelf_remove (DYE_SHELF_FAVOURITES, namesake, NULL));

  g_autoptr (GPtrArray) none = dye_shelf_read (DYE_SHELF_FAVOURITES, NULL);

  g_assert_cmpuint (none->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/studio/edits", test_any_edits_can_be_saved_and_undone);
  g_test_add_func ("/studio/shading", test_a_part_from_one_color_keeps_the_shading);
  g_test_add_func ("/studio/one-shade", test_one_shade_of_a_dyed_part_changes_alone);
  g_test_add_func ("/studio/locks", test_shuffle_leaves_a_locked_part);
  g_test_add_func ("/studio/fit", test_fitting_brings_every_pixel_into_the_palette);
  g_test_add_func ("/studio/shelves", test_shelves_keep_ramps);
  return dye_test_run_in_scratch ();
}
