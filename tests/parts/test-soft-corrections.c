/* Correcting the parts of painted art, as the studio does. The art is three shaded balls. */
#include "../support/support.h"
#include "analysis/finder.h"
#include "image/memory-document.h"
#include "recipe/recipe-text.h"
#include "recolor/part-mask.h"

#define WIDTH 144
#define HEIGHT 48
#define RADIUS 20

static const DyePoint red = { 24, 24 }, green = { 72, 24 }, blue = { 120, 24 };

typedef struct
{
  DyeDocument *document;
  DyeFinder *finder;
  DyeRecipe *recipe;
} Art;

static gboolean
is_in_ball (DyePoint middle, int x, int y)
{
  return (x - middle.x) * (x - middle.x) + (y - middle.y) * (y - middle.y) < RADIUS * RADIUS;
}

static void
paint_ball (DyeImage *picture, DyePoint middle, DyeColor color)
{
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      if (is_in_ball (middle, x, y))
        {
          const int light = 200 - (x - middle.x) - (y - middle.y);

          dye_image_row (picture, y)[x] = (DyeColor){ color.r * light / 255, color.g * light / 255,
                                                      color.b * light / 255, 255 };
        }
}

static Art
paint_art (void)
{
  g_autoptr (DyeImage) picture = dye_image_new (WIDTH, HEIGHT, NULL);
  Art art = { dye_memory_document_new ("balls", WIDTH, HEIGHT), .recipe = dye_recipe_new () };

  paint_ball (picture, red, dye_test_color ("#f03030"));
  paint_ball (picture, green, dye_test_color ("#40d040"));
  paint_ball (picture, blue, dye_test_color ("#4070f8"));
  dye_memory_document_add (art.document, art.document->root, "art", picture);
  art.finder = dye_finder_new (art.document, NULL, DYE_ART_PAINTED, NULL);
  return art;
}

static void
art_clear (Art *art)
{
  dye_recipe_free (art->recipe);
  dye_finder_free (art->finder);
  dye_document_unref (art->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Art, art_clear)

/* The mean weight, up to 255, that @part has in the ball round @middle. */
static int
weigh (const Art *art, int part, DyePoint middle)
{
  g_autoptr (DyeImage) mask =
      dye_part_read_mask (art->recipe->parts->pdata[part], art->document, NULL);
  int sum = 0, count = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      if (is_in_ball (middle, x, y))
        {
          sum += dye_byte_multiply (dye_image_row (mask, y)[x].r, dye_image_row (mask, y)[x].a);
          count++;
        }
  return sum / MAX (count, 1);
}

static int
give (const Art *art, int part, DyePoint point)
{
  g_assert_true (dye_finder_give (art->finder, art->recipe, &part, &point, 1, NULL));
  return part;
}

/* Gives @part a selection of the left third, which holds the red ball, with this @weight. */
static int
select_red (const Art *art, int part, guint8 weight)
{
  guint8 coverage[HEIGHT][WIDTH] = { { 0 } };

  for (int y = 0; y < HEIGHT; y++)
    memset (coverage[y], weight, WIDTH / 3);
  g_assert_true (
      dye_finder_give_area (art->finder, art->recipe, &part, (guint8 *) coverage, "left", NULL));
  return part;
}

static void
test_clicks_give_and_take (void)
{
  g_auto (Art) art = paint_art ();
  int part = give (&art, DYE_NEW_PART, red);

  g_assert_cmpstr (((DyePart *) art.recipe->parts->pdata[part])->name, ==, "red");
  g_assert_cmpint (weigh (&art, part, red), >, 245);
  g_assert_cmpint (weigh (&art, part, blue), ==, 0);

  give (&art, part, blue);
  g_assert_cmpint (weigh (&art, part, blue), >, 245);
  g_assert_cmpint (weigh (&art, part, green), ==, 0);

  g_assert_true (dye_finder_take (art.finder, art.recipe, &part, &red, 1, NULL));
  g_assert_cmpint (weigh (&art, part, red), ==, 0);
  g_assert_cmpint (weigh (&art, part, blue), >, 245);
}

static void
test_what_one_part_gets_another_loses (void)
{
  g_auto (Art) art = paint_art ();
  const int first = give (&art, give (&art, DYE_NEW_PART, red), green);
  const int second = give (&art, DYE_NEW_PART, green);

  g_assert_cmpint (weigh (&art, second, green), >, 245);
  g_assert_cmpint (weigh (&art, first, green), ==, 0);
  g_assert_cmpint (weigh (&art, first, red), >, 245);

  select_red (&art, second, 255);
  g_assert_cmpint (weigh (&art, second, red), ==, 255);
  g_assert_cmpint (weigh (&art, first, red), ==, 0);
}

static void
test_a_selection_outlasts_a_click (void)
{
  g_auto (Art) art = paint_art ();
  const int part = give (&art, select_red (&art, DYE_NEW_PART, 100), blue);

  g_assert_cmpint (part, ==, dye_recipe_find_part (art.recipe, "left"));
  g_assert_cmpint (weigh (&art, part, red), ==, 100);
  g_assert_cmpint (weigh (&art, part, blue), >, 245);
}

static void
test_merge (void)
{
  g_auto (Art) art = paint_art ();
  const int first = give (&art, DYE_NEW_PART, red);
  int second = give (&art, DYE_NEW_PART, green);

  g_assert_true (dye_finder_merge (art.finder, art.recipe, &second, first, NULL));
  g_assert_cmpuint (art.recipe->parts->len, ==, 1);
  g_assert_cmpint (second, ==, 0);
  g_assert_cmpint (weigh (&art, second, red), >, 245);
  g_assert_cmpint (weigh (&art, second, green), >, 245);
  g_assert_cmpint (weigh (&art, second, blue), ==, 0);
}

static void
test_refusals_change_nothing (void)
{
  g_auto (Art) art = paint_art ();
  int part = give (&art, DYE_NEW_PART, red);
  g_autofree char *before = dye_recipe_print (art.recipe, TRUE);
  g_autoptr (GError) error = NULL;

  g_assert_false (dye_finder_split (art.finder, art.recipe, &part, &error));
  dye_assert_error_has (error, "make a new part");
  g_clear_error (&error);
  g_assert_false (dye_finder_give (art.finder, art.recipe, &part, &(DyePoint){ 0, 0 }, 1, &error));
  dye_assert_error_has (error, "no art");

  g_autofree char *after = dye_recipe_print (art.recipe, TRUE);

  g_assert_cmpstr (after, ==, before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/soft/give-and-take", test_clicks_give_and_take);
  g_test_add_func ("/soft/two-parts", test_what_one_part_gets_another_loses);
  g_test_add_func ("/soft/selection", test_a_selection_outlasts_a_click);
  g_test_add_func ("/soft/merge", test_merge);
  g_test_add_func ("/soft/refusals", test_refusals_change_nothing);
  return g_test_run ();
}
