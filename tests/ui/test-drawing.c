/* What the previews draw and play, without a display. */
#include "effects/effects.h"
#include "image/memory-document.h"
#include "model/sketcher.h"
#include "model/timeline.h"
#include "tests/support/support.h"

#define SIDE 23

static DyeImage *
new_noise (int width, int height, GRand *random)
{
  DyeImage *image = dye_image_new (width, height, NULL);

  for (int i = 0; i < width * height; i++)
    image->pixels[i] = dye_color_from_bits (g_rand_int (random));
  return image;
}

/* A translucent layer that overhangs the canvas lies over one with a soft part. */
static DyeSession *
open_painting (DyeDocument *document, GRand *random)
{
  g_autoptr (DyeImage) below = new_noise (SIDE, SIDE, random);
  g_autoptr (DyeImage) above = new_noise (SIDE / 2, SIDE, random);
  g_autoptr (DyeImage) mask = new_noise (SIDE, SIDE, random);
  DyeRecipe *recipe = dye_recipe_new ();
  DyePart *part = dye_part_new ("dress");
  DyeVariant *variant = dye_variant_new ("red");

  dye_memory_document_add (document, document->root, "dress", below);

  DyeLayer *veil = dye_memory_document_add (document, document->root, "veil", above);

  veil->opacity = 0.4;
  veil->rect.x = 7;
  veil->rect.y = -5;
  dye_part_set_mask (part, DYE_MASK_SOFT, NULL, mask);
  dye_variant_ensure_choice (variant, "dress")->effects =
      dye_effects_parse_filter ("dye(\"#c02020\")", NULL);
  g_ptr_array_add (recipe->parts, part);
  g_ptr_array_add (recipe->variants, variant);
  return dye_session_new (document, recipe, NULL);
}

static void
test_a_sketch_has_pixels_of_the_exact_picture (void)
{
  const DyeRect area = { 2, 3, 19, 17 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (DyeDocument) document = dye_memory_document_new ("painting", SIDE, SIDE);
  g_autoptr (DyeSession) session = open_painting (document, random);
  const DyePose pose = { session->now.recipe, dye_session_variant (session) };
  g_autoptr (DyeLook) look = dye_session_look (session, pose.variant);
  g_autoptr (DyeScene) exact = dye_scene_render (session->tied, look, NULL);

  g_assert_null (session->problem);
  for (int stride = 1; stride <= 5; stride++)
    {
      DyeSketcher *sketcher = dye_sketcher_new (session, &area, stride);
      g_autoptr (DyeScene) sketch = dye_sketcher_draw (sketcher, &pose, NULL);
      DyeColor expected[SIDE], drawn[SIDE];

      g_assert_cmpint (sketch->width, ==, (area.width - 1) / stride + 1);
      g_assert_cmpint (sketch->height, ==, (area.height - 1) / stride + 1);
      for (int y = 0; y < sketch->height; y++)
        {
          dye_scene_sample (exact, area.x, area.y + y * stride, stride, sketch->width, expected);
          dye_scene_sample (sketch, 0, y, 1, sketch->width, drawn);
          g_assert_cmpmem (drawn, sketch->width * 4, expected, sketch->width * 4);
        }
      dye_sketcher_free (sketcher);
    }
}

static void
assert_plays (DyeTimeline *timeline, const char *name, const char *expected)
{
  g_autoptr (GString) played = g_string_new (NULL);

  g_assert_cmpstr (dye_timeline_get_run (timeline)->name, ==, name);
  while (played->len < strlen (expected))
    {
      g_string_append_printf (played, "%u", dye_timeline_get_frame (timeline));
      g_assert_false (dye_timeline_advance (timeline, 60));
      g_assert_true (dye_timeline_advance (timeline, 40));
    }
  g_assert_cmpstr (played->str, ==, expected);
}

static void
test_a_sheet_plays_by_rows_and_tags (void)
{
  static const int pixels_in_cell[] = { 1, 3, 2, 1, 1, 0 };
  g_autoptr (DyeDocument) document = dye_memory_document_new ("sheet", 30, 20);
  g_autoptr (DyeImage) image = dye_image_new (30, 20, NULL);

  for (int cell = 0; cell < 6; cell++)
    for (int i = 0; i < pixels_in_cell[cell]; i++)
      dye_image_row (image, cell / 3 * 10 + 5)[cell % 3 * 10 + 4 + i] = dye_test_color ("#000");

  g_autoptr (DyeScene) art = dye_scene_new (image);
  g_autoptr (DyeTimeline) guessed = dye_timeline_new (document, NULL, art);

  assert_plays (guessed, NULL, "123401");
  dye_timeline_choose_run (guessed, 2);
  assert_plays (guessed, "Row 2", "343");
  dye_timeline_step (guessed, -2);
  assert_plays (guessed, "Row 2", "43");

  g_autoptr (DyeFrames) frames = dye_frames_new_for_file (5, 20, 6, NULL);

  dye_frames_add_tag (frames, "wave", 2, 4)->direction = DYE_PLAY_PING_PONG;

  g_autoptr (DyeTimeline) tagged = dye_timeline_new (document, frames, art);

  dye_timeline_choose_run (tagged, 1);
  assert_plays (tagged, "wave", "234323");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/preview/sketch", test_a_sketch_has_pixels_of_the_exact_picture);
  g_test_add_func ("/preview/timeline", test_a_sheet_plays_by_rows_and_tags);
  return g_test_run ();
}
