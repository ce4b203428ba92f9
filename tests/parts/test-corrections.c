/* Correcting the parts of pixel art, as the studio does. */
#include "../support/support.h"
#include "analysis/finder.h"
#include "formats/image/image-file.h"
#include "recipe/recipe-text.h"

/* The scout's frames, and colours that only its trousers and its boots and belt have. */
#define FRAME_WIDTH 24
#define FRAME_HEIGHT 36
#define KNEE 24
#define TROUSERS "#51608f"
#define LEATHER "#7c5238"

static const DyePoint boot = { 8, 28 };

typedef struct
{
  DyeDocument *document;
  DyeImage *picture;
  DyeFinder *finder;
  DyeRecipe *recipe;
} Art;

static Art
open_art (const char *path)
{
  Art art = { dye_image_file_open (path, "art", "art", NULL) };

  art.picture = dye_document_read_image (art.document, art.document->layers->pdata[1],
                                         &art.document->canvas, NULL);
  art.finder = dye_finder_new (art.document, NULL, DYE_ART_ANY, NULL);

  g_autoptr (GPtrArray) recipes = dye_finder_find (art.finder, NULL, NULL);

  art.recipe = g_ptr_array_steal_index (recipes, 0);
  return art;
}

static void
art_clear (Art *art)
{
  dye_recipe_free (art->recipe);
  dye_finder_free (art->finder);
  dye_image_unref (art->picture);
  dye_document_unref (art->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Art, art_clear)

static int
area_of (const Art *art)
{
  return art->picture->width * art->picture->height;
}

/* The position of each pixel's part, or -1, by the recipe as it would be saved and read again. */
static int *
read_parts (const Art *art)
{
  g_autofree char *text = dye_recipe_print (art->recipe, TRUE);
  g_autoptr (DyeRecipe) saved =
      dye_recipe_parse (text, strlen (text), "test", NULL, &(DyeRecipeContext){ NULL }, NULL);
  g_autoptr (DyeSprite) sprite = dye_sprite_new (art->document, saved, NULL, NULL, NULL);
  g_autofree DyeMatch *matches = g_new (DyeMatch, area_of (art));
  int *parts = g_new (int, area_of (art));

  g_assert_true (dye_sprite_match (sprite, art->document->layers->pdata[1], &art->document->canvas,
                                   art->picture->pixels, matches, NULL));
  for (int i = 0; i < area_of (art); i++)
    parts[i] = (int) DYE_MATCH_PART (matches[i]);
  return parts;
}

static int
part_at (const Art *art, DyePoint point)
{
  g_autofree int *parts = read_parts (art);

  return parts[point.y * art->picture->width + point.x];
}

/* The percentage of the scout's pixels of @color below the hips that are in @part. */
static int
share_of_legs (const Art *art, const char *color, int part)
{
  g_autofree int *parts = read_parts (art);
  int n_all = 0, n_own = 0;

  for (int i = 0; i < area_of (art); i++)
    if (dye_color_equal (art->picture->pixels[i], dye_test_color (color))
        && i / art->picture->width % FRAME_HEIGHT > KNEE)
      {
        n_all++;
        n_own += parts[i] == part;
      }
  g_assert_cmpint (n_all, >, 30);
  return 100 * n_own / MAX (n_all, 1);
}

/* Returns the part that has both the trousers and the boots now. */
static int
merge_boots_into_trousers (const Art *art)
{
  const guint n_parts = art->recipe->parts->len;
  int legs = dye_recipe_find_part (art->recipe, "legs");

  g_assert_true (dye_finder_merge (art->finder, art->recipe, &legs,
                                   dye_recipe_find_part (art->recipe, "feet"), NULL));
  g_assert_cmpuint (art->recipe->parts->len, ==, n_parts - 1);
  g_assert_cmpint (share_of_legs (art, TROUSERS, legs), ==, 100);
  g_assert_cmpint (share_of_legs (art, LEATHER, legs), ==, 100);
  return legs;
}

static void
test_click_follows (void)
{
  g_auto (Art) art = open_art (SCOUT);
  const int legs = merge_boots_into_trousers (&art);
  int part = DYE_NEW_PART;

  g_assert_true (dye_finder_give (art.finder, art.recipe, &part, &boot, 1, NULL));
  g_assert_cmpstr (((DyePart *) art.recipe->parts->pdata[part])->name, ==, "brown");
  g_assert_cmpint (share_of_legs (&art, LEATHER, part), >=, 95);
  g_assert_cmpint (share_of_legs (&art, TROUSERS, legs), ==, 100);
}

static void
test_split (void)
{
  g_auto (Art) art = open_art (SCOUT);
  int part = merge_boots_into_trousers (&art);

  g_assert_true (dye_finder_split (art.finder, art.recipe, &part, NULL));
  g_assert_cmpint (ABS (share_of_legs (&art, LEATHER, part) - share_of_legs (&art, TROUSERS, part)),
                   ==, 100);
}

/* The second frame is the first, a pixel lower and with other legs. */
static void
test_stroke_follows (void)
{
  g_auto (Art) art = open_art (SCOUT);
  const DyePoint hem[] = { { 9, 23 }, { 10, 23 }, { 11, 23 }, { 12, 23 } };
  const int top = dye_recipe_find_part (art.recipe, "top");
  int hair = dye_recipe_find_part (art.recipe, "hair");

  g_assert_true (dye_finder_give (art.finder, art.recipe, &hair, hem, G_N_ELEMENTS (hem), NULL));
  g_assert_cmpint (part_at (&art, (DyePoint){ 10, 23 }), ==, hair);
  g_assert_cmpint (part_at (&art, (DyePoint){ FRAME_WIDTH + 10, 24 }), ==, hair);
  g_assert_cmpint (part_at (&art, (DyePoint){ 2 * FRAME_WIDTH + 10, 23 }), ==, hair);
  g_assert_cmpint (part_at (&art, (DyePoint){ 10, 21 }), ==, top);
  g_assert_cmpint (part_at (&art, (DyePoint){ FRAME_WIDTH + 10, 22 }), ==, top);
}

static void
test_selection_follows (void)
{
  g_auto (Art) art = open_art (SCOUT);
  const int legs = merge_boots_into_trousers (&art);
  g_autofree guint8 *coverage = g_new0 (guint8, area_of (&art));
  int part = DYE_NEW_PART;

  for (int y = boot.y; y < FRAME_HEIGHT; y++)
    memset (coverage + (gsize) y * art.picture->width, 255, FRAME_WIDTH);
  g_assert_true (dye_finder_give_area (art.finder, art.recipe, &part, coverage, "boots", NULL));
  g_assert_cmpint (part, ==, dye_recipe_find_part (art.recipe, "boots"));
  g_assert_cmpint (share_of_legs (&art, LEATHER, part), >=, 90);
  g_assert_cmpint (share_of_legs (&art, TROUSERS, legs), ==, 100);
}

static void
test_take (void)
{
  g_auto (Art) art = open_art (SCOUT);
  int legs = merge_boots_into_trousers (&art);

  g_assert_true (dye_finder_take (art.finder, art.recipe, &legs, &boot, 1, NULL));
  g_assert_cmpint (share_of_legs (&art, LEATHER, legs), <=, 5);
  g_assert_cmpint (share_of_legs (&art, TROUSERS, legs), ==, 100);
}

static void
test_ramps_grow (void)
{
  g_auto (Art) art = open_art (SCOUT);
  DyePart *part = art.recipe->parts->pdata[dye_recipe_find_part (art.recipe, "legs")];
  const guint length = part->base->length;
  DyeRamp *ramp = dye_ramp_copy (part->base, "red");

  ramp->entries[dye_ramp_find (part->base, dye_test_color (TROUSERS))].color =
      dye_test_color ("#aa2020");
  g_ptr_array_add (part->ramps, ramp);

  const int legs = merge_boots_into_trousers (&art);

  part = art.recipe->parts->pdata[legs];
  ramp = part->ramps->pdata[0];
  g_assert_cmpuint (part->base->length, >, length);
  g_assert_cmpuint (ramp->length, ==, part->base->length);
  dye_assert_color (ramp->entries[dye_ramp_find (part->base, dye_test_color (TROUSERS))].color,
                    "#aa2020");
}

static void
test_failure_changes_nothing (void)
{
  g_auto (Art) art = open_art (SCOUT);
  g_autofree char *before = dye_recipe_print (art.recipe, TRUE);
  g_autoptr (GError) error = NULL;
  int part = DYE_NEW_PART;

  g_assert_false (dye_finder_give (art.finder, art.recipe, &part, &(DyePoint){ 0, 0 }, 1, &error));
  dye_assert_error_has (error, "no art");

  g_autofree char *after = dye_recipe_print (art.recipe, TRUE);

  g_assert_cmpstr (after, ==, before);
}

/* A user who looks at the true parts: each of those is in the part that has most of it. */
#define N_TRUE 6
#define MOST_PARTS 32

static void
match_parts (const Art *art, const int *parts, const guint8 *truth, int *part_of)
{
  int counts[N_TRUE][MOST_PARTS] = { { 0 } };

  for (int i = 0; i < area_of (art); i++)
    if (truth[i] > 0 && parts[i] >= 0)
      counts[truth[i]][parts[i]]++;
  for (int i = 0; i < N_TRUE; i++)
    part_of[i] = DYE_NEW_PART;
  for (int round = 1; round < N_TRUE; round++)
    {
      int best = 0;

      for (int i = 0; i < N_TRUE * MOST_PARTS; i++)
        if (counts[i / MOST_PARTS][i % MOST_PARTS] > counts[best / MOST_PARTS][best % MOST_PARTS])
          best = i;
      part_of[best / MOST_PARTS] = best % MOST_PARTS;
      memset (counts[best / MOST_PARTS], 0, sizeof counts[0]);
      for (int i = 0; i < N_TRUE; i++)
        counts[i][best % MOST_PARTS] = 0;
    }
}

/* Returns the percentage of pixels that are right, and where most around are wrong in one way. */
static double
find_worst_spot (const Art *art, const guint8 *truth, DyePoint *spot, int *wanted)
{
  const int width = art->picture->width;
  g_autofree int *parts = read_parts (art);
  int part_of[N_TRUE], n_all = 0, n_wrong = 0, worst = 0;

  match_parts (art, parts, truth, part_of);
  for (int i = 2 * width + 2; i < area_of (art) - 2 * width - 2; i++)
    {
      int n_alike = 0;

      n_all += truth[i] > 0;
      if (truth[i] == 0 || parts[i] == part_of[truth[i]])
        continue;
      n_wrong++;
      for (int j = 0; j < 25; j++)
        {
          const int other = i + (j / 5 - 2) * width + j % 5 - 2;

          n_alike += truth[other] == truth[i] && parts[other] == parts[i];
        }
      if (n_alike > worst)
        {
          worst = n_alike;
          *spot = (DyePoint){ i % width, i / width };
          *wanted = part_of[truth[i]];
        }
    }
  return 100 - 100.0 * n_wrong / MAX (n_all, 1);
}

/* Opens one of the LPC sheets in @folder, and reads its true parts into a new @truth. */
static Art
open_real_sheet (const char *folder, int number, guint8 **truth)
{
  g_autofree char *path = g_strdup_printf ("%s/lpc-%02d.png", folder, number);
  g_autofree char *truth_path = g_strdup_printf ("%s/lpc-%02d.parts.png", folder, number);
  g_autoptr (DyeDocument) labels = dye_image_file_open (truth_path, "truth", "truth", NULL);
  const Art art = open_art (path);

  *truth = g_malloc (area_of (&art));
  g_assert_true (
      dye_document_read_indices (labels, labels->layers->pdata[1], &labels->canvas, *truth));
  return art;
}

/* Adds the percentage of wrong pixels before three clicks, and after them, to @errors. */
static void
click_three_times (const char *folder, int number, double *errors)
{
  g_autofree guint8 *truth = NULL;
  g_auto (Art) art = open_real_sheet (folder, number, &truth);
  DyePoint spot = { 0 };
  int part = DYE_NO_PART;
  double score = find_worst_spot (&art, truth, &spot, &part);

  errors[0] += 100 - score;
  for (int i = 0; i < 3 && score < 99; i++)
    {
      g_assert_true (dye_finder_give (art.finder, art.recipe, &part, &spot, 1, NULL));
      g_test_message ("lpc-%02d was %.1f before a click at %d, %d", number, score, spot.x, spot.y);
      score = find_worst_spot (&art, truth, &spot, &part);
    }
  g_test_message ("lpc-%02d is %.1f", number, score);
  errors[1] += 100 - score;
}

static void
test_clicks_mend_real_sheets (void)
{
  g_autofree char *folder = dye_test_data ("flat");
  double errors[2] = { 0 };

  if (folder == NULL)
    return;
  for (int number = 1; number <= 40; number++)
    click_three_times (folder, number, errors);
  g_test_message ("The mean score rose from %.1f to %.1f", 100 - errors[0] / 40,
                  100 - errors[1] / 40);
  g_assert_cmpfloat (errors[1], <, 0.7 * errors[0]);
}

/* The LPC sheets have 32 frames of this side. The one that is drawn on faces the viewer. */
#define LPC_SIDE 64
#define LPC_FRAMES 32
#define LPC_FRONT 16

static int
lpc_frame_at (const Art *art, int at)
{
  const int width = art->picture->width;

  return at / width / LPC_SIDE * (width / LPC_SIDE) + at % width / LPC_SIDE;
}

/* Drags over the true part @wanted in one frame. Returns the percentage of pixels that are then on
 * the wrong side of the new part, in the worst frame. */
static double
drag_over (const char *folder, int number, guint8 wanted)
{
  g_autofree guint8 *truth = NULL;
  g_auto (Art) art = open_real_sheet (folder, number, &truth);
  g_autoptr (GArray) stroke = g_array_new (FALSE, FALSE, sizeof (DyePoint));
  int part = DYE_NEW_PART, n_all[LPC_FRAMES] = { 0 }, n_wrong[LPC_FRAMES] = { 0 };
  double worst = 0;

  for (int i = 0; i < area_of (&art); i++)
    if (truth[i] == wanted && lpc_frame_at (&art, i) == LPC_FRONT)
      g_array_append_vals (stroke, &(DyePoint){ i % art.picture->width, i / art.picture->width },
                           1);
  g_assert_true (dye_finder_give (art.finder, art.recipe, &part,
                                  &g_array_index (stroke, DyePoint, 0), stroke->len, NULL));

  g_autofree int *parts = read_parts (&art);

  for (int i = 0; i < area_of (&art); i++)
    if (truth[i] > 0)
      {
        n_all[lpc_frame_at (&art, i)]++;
        n_wrong[lpc_frame_at (&art, i)] += (parts[i] == part) != (truth[i] == wanted);
      }
  for (int i = 0; i < LPC_FRAMES; i++)
    worst = MAX (worst, 100.0 * n_wrong[i] / MAX (n_all[i], 1));
  g_test_message ("lpc-%02d has %.1f%% wrong in its worst frame", number, worst);
  return worst;
}

/* On these sheets the boots, the fifth true part, have the ramp of the trousers. They are an eighth
 * of the pixels. */
static void
test_a_drag_parts_one_ramp (void)
{
  g_autofree char *folder = dye_test_data ("flat");

  if (folder == NULL)
    return;
  g_assert_cmpfloat (drag_over (folder, 35, 5), <, 6);
  g_assert_cmpfloat (drag_over (folder, 40, 5), <, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corrections/click-follows", test_click_follows);
  g_test_add_func ("/corrections/split", test_split);
  g_test_add_func ("/corrections/stroke-follows", test_stroke_follows);
  g_test_add_func ("/corrections/selection-follows", test_selection_follows);
  g_test_add_func ("/corrections/take", test_take);
  g_test_add_func ("/corrections/ramps-grow", test_ramps_grow);
  g_test_add_func ("/corrections/failure-changes-nothing", test_failure_changes_nothing);
  g_test_add_func ("/corrections/clicks-mend-real-sheets", test_clicks_mend_real_sheets);
  g_test_add_func ("/corrections/a-drag-parts-one-ramp", test_a_drag_parts_one_ramp);
  return g_test_run ();
}
