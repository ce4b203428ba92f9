#include "image/memory-document.h"
#include "indexmap/grey-map.h"
#include "indexmap/manifest.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"
#include "tests/support/support.h"

#define HAIR "[part hair]\nbase=#aa0000\nramp.raven=#111111\n"

/* A layer of one row, from colours with spaces between them. */
static DyeLayer *
add_layer (DyeDocument *document, DyeLayer *parent, const char *name, const char *colors)
{
  g_auto (GStrv) words = g_strsplit (colors, " ", -1);
  g_autoptr (DyeImage) image = dye_image_new (g_strv_length (words), 1, NULL);

  for (int x = 0; x < image->width; x++)
    image->pixels[x] = dye_test_color (words[x]);
  return dye_memory_document_add (document, parent != NULL ? parent : document->root, name, image);
}

static gboolean
add_document (DyeIndexMap *map, DyeDocument *document, const char *sections, DyeLayout layout,
              GError **error)
{
  g_autofree char *text = g_strconcat ("[spritedye]\nversion=1\n", sections, NULL);
  g_autoptr (DyeRecipe) recipe =
      dye_recipe_parse (text, strlen (text), "test", NULL, &(DyeRecipeContext){ NULL }, NULL);

  g_assert_nonnull (recipe);

  g_autoptr (DyeSprite) sprite = dye_sprite_new (document, recipe, NULL, NULL, NULL);
  g_autoptr (GPtrArray) variants = dye_variants_list (recipe, NULL);
  g_assert_nonnull (sprite);
  return dye_index_map_add (map, sprite, variants, layout, error);
}

/* Adds a sprite of two pixels on the layer "hair". */
static gboolean
add_sprite (DyeIndexMap *map, const char *name, const char *colors, const char *sections,
            GError **error)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new (name, 2, 1);

  add_layer (document, NULL, "hair", colors);
  return add_document (map, document, sections, DYE_LAYOUT_WHOLE, error);
}

static DyeColor
drawn (const DyeIndexMap *map, const char *sheet, guint plane, int x, guint variant)
{
  const GPtrArray *planes = dye_index_map_find_sheet (map, sheet)->planes;

  g_assert_cmpuint (plane, <, planes->len);
  return dye_index_map_look_up (map, map->variants->pdata[variant],
                                ((const DyeImage *) planes->pdata[plane])->pixels[x]);
}

static void
test_group_opacity (void)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new ("s", 2, 1);
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();

  add_layer (document, NULL, "ground", "#010101 #010101");

  DyeLayer *group = dye_document_add_layer (document, document->root, "g", &document->canvas, TRUE);
  group->opacity = 0.5;
  add_layer (document, group, "lower", "#020202 #020202");
  add_layer (document, group, "upper", "#03030366 #030303cc");
  g_assert_true (add_document (map, document, "", DYE_LAYOUT_WHOLE, NULL));

  /* Of the picture, the upper layer has 0.5 x 0.4 and the lower 0.5 x 0.6, which is 0.375 of the
   * 0.8 that passes. In the second pixel they have 0.4, and 0.1 of the 0.6 that passes. */
  dye_assert_color (drawn (map, "s", 2, 0, 0), "#03030333");
  dye_assert_color (drawn (map, "s", 1, 0, 0), "#02020260");
  dye_assert_color (drawn (map, "s", 0, 0, 0), "#010101");
  dye_assert_color (drawn (map, "s", 2, 1, 0), "#03030366");
  g_assert_cmpfloat_with_epsilon (drawn (map, "s", 1, 1, 0).a, 255.0 / 6, 0.51);
}

static void
test_layer_that_cannot_be_seen (void)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new ("s", 2, 1);
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();

  add_layer (document, NULL, "ground", "#010101 #010101");
  add_layer (document, NULL, "sketch", "#020202 #030303")->opacity = 0;
  g_assert_true (add_document (map, document, "", DYE_LAYOUT_WHOLE, NULL));
  g_assert_cmpuint (dye_index_map_find_sheet (map, "s")->planes->len, ==, 1);
  g_assert_cmpuint (dye_index_map_columns (map), ==, 1);
}

static void
test_plane_limit (void)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new ("s", 1, 1);
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();
  g_autoptr (DyeIndexMap) deeper = dye_index_map_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 255; i++)
    add_layer (document, NULL, "mist", "#ffffff02");
  g_assert_true (add_document (map, document, "", DYE_LAYOUT_WHOLE, NULL));
  g_assert_cmpuint (dye_index_map_find_sheet (map, "s")->planes->len, ==, 255);

  add_layer (document, NULL, "mist", "#ffffff02");
  g_assert_false (add_document (deeper, document, "", DYE_LAYOUT_WHOLE, &error));
  dye_assert_error_has (error, "limit of 255");
}

static void
test_split_groups (void)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new ("s", 1, 1);
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();
  const char *const none[] = { "s-body", NULL };
  const char *const all[] = { "s-body", "s-head", NULL };
  const char *const some[] = { "s-body", "s-head-capped", NULL };

  add_layer (document, NULL, "body", "#010101");

  DyeLayer *head =
      dye_document_add_layer (document, document->root, "head", &document->canvas, TRUE);
  head->visible = FALSE;
  add_layer (document, head, "cap", "#020202");
  add_layer (document, head, "plume", "#030303");
  g_assert_true (add_document (map, document,
                               "[variant capped]\nshow=cap\n[variant full]\nshow=head\n",
                               DYE_LAYOUT_SPLIT, NULL));

  g_assert_true (g_strv_equal (dye_map_sprite_shown (map->sprites->pdata[0], "base"), none));
  g_assert_true (g_strv_equal (dye_map_sprite_shown (map->sprites->pdata[0], "full"), all));
  g_assert_true (g_strv_equal (dye_map_sprite_shown (map->sprites->pdata[0], "capped"), some));
  dye_assert_color (drawn (map, "s-head", 0, 0, 0), "#030303");
  dye_assert_color (drawn (map, "s-head-capped", 0, 0, 0), "#020202");
}

static void
test_sprites_share_a_part (void)
{
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();

  g_assert_true (add_sprite (map, "a", "#aa0000 #010101", HAIR, NULL));
  g_assert_true (add_sprite (map, "b", "#bb0000 #010101",
                             "[part Hair]\nbase=#bb0000 #aa0000\nramp.Raven=#222222 #111111\n",
                             NULL));
  g_assert_cmpuint (map->pages->len, ==, 2);
  g_assert_cmpuint (map->rows->len, ==, 3);
  dye_assert_color (drawn (map, "a", 0, 0, 1), "#111111");
  dye_assert_color (drawn (map, "b", 0, 0, 1), "#222222");
}

static void
test_sprites_that_disagree (void)
{
  static const char *const cases[][3] = {
    { "b", "[part hair]\nbase=#aa0000\nramp.raven=#222222\n", "Ramp \"raven\" of part \"hair\"" },
    { "b", HAIR "[variant raven]\n", "Variant \"raven\"" },
    { "b", HAIR "[variant raven]\npart.hair=raven\neffects=lightness()\n", "Variant \"raven\"" },
    { "A", HAIR, "Two sprites" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DyeIndexMap) map = dye_index_map_new ();
      g_autoptr (GError) error = NULL;

      g_assert_true (add_sprite (map, "a", "#aa0000 #010101", HAIR, NULL));
      g_assert_false (add_sprite (map, cases[i][0], "#aa0000 #010101", cases[i][1], &error));
      dye_assert_error_has (error, cases[i][2]);
    }
}

/* A manifest with effects, two sprites and a strip. */
static char *
print_sample (void)
{
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();

  g_assert_true (add_sprite (map, "a", "#aa0000 #01010180",
                             HAIR "[variant \"a \\ b\"]\neffects=lightness()\n", NULL));
  g_assert_true (add_sprite (map, "b", "#020202 #aa0000", HAIR, NULL));
  for (guint i = 0; i < map->sheets->len; i++)
    g_ptr_array_add (((DyeMapSheet *) map->sheets->pdata[i])->files, g_strdup_printf ("%u.png", i));

  g_autoptr (DyeGreyMap) grey = dye_grey_map_new (map, 0, NULL);
  map->encoding = DYE_ENCODING_GREY;
  map->palette_file = g_strdup ("palette.png");
  map->strip_width = grey->width;
  g_ptr_array_unref (map->places);
  map->places = g_ptr_array_ref (grey->places);
  return dye_manifest_print (map);
}

static void
test_manifest_reads_back (void)
{
  g_autofree char *text = print_sample ();
  g_autoptr (DyeIndexMap) map = dye_manifest_parse (text, strlen (text), NULL);

  g_assert_nonnull (map);

  g_autofree char *again = dye_manifest_print (map);
  g_assert_cmpstr (again, ==, text);

  /* A sprite of an earlier run gives way, and takes its sheet with it. */
  g_assert_true (add_sprite (map, "A", "#aa0000 #aa0000", HAIR, NULL));
  g_assert_cmpuint (map->sheets->len, ==, 2);
  g_assert_null (dye_index_map_find_sheet (map, "a"));
}

/* A map that a wrong number gets into must still be safe to add to and draw. */
static void
test_manifest_with_a_wrong_digit (void)
{
  g_autofree char *text = print_sample ();
  guint n_refused = 0;

  for (char *at = text; *at != '\0'; at++)
    {
      const char digit = *at;

      if (!g_ascii_isdigit (digit))
        continue;
      *at = digit == '0' ? '1' : '9';

      g_autoptr (GError) error = NULL;
      g_autoptr (DyeIndexMap) map = dye_manifest_parse (text, strlen (text), &error);
      *at = digit;
      n_refused += error != NULL;
      if (map == NULL)
        continue;
      g_assert_true (add_sprite (map, "c", "#aa0000 #030303", HAIR, NULL));
      dye_assert_color (drawn (map, "c", 0, 0, 2), "#111111");
      dye_assert_color (drawn (map, "c", 0, 1, 2), "#030303");
    }
  g_assert_cmpuint (n_refused, >, 15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/planes/group-opacity", test_group_opacity);
  g_test_add_func ("/planes/layer-that-cannot-be-seen", test_layer_that_cannot_be_seen);
  g_test_add_func ("/planes/limit", test_plane_limit);
  g_test_add_func ("/sheets/split-groups", test_split_groups);
  g_test_add_func ("/sprites/share-a-part", test_sprites_share_a_part);
  g_test_add_func ("/sprites/disagree", test_sprites_that_disagree);
  g_test_add_func ("/manifest/reads-back", test_manifest_reads_back);
  g_test_add_func ("/manifest/wrong-digit", test_manifest_with_a_wrong_digit);
  return g_test_run ();
}
