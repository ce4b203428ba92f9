#include "image/cells.h"
#include "image/memory-document.h"
#include "support/support.h"

static void
assert_rect (DyeRect rect, DyeRect expected)
{
  g_assert_cmpmem (&rect, sizeof rect, &expected, sizeof expected);
}

/* A document of empty layers with these names, the bottom one first. */
static DyeDocument *
document_of (int width, int height, const char *const *names)
{
  DyeDocument *document = dye_memory_document_new ("sprite", width, height);
  g_autoptr (DyeImage) image = dye_image_new (width, height, NULL);

  for (; *names != NULL; names++)
    dye_memory_document_add (document, document->root, *names, image);
  return document;
}

static DyeFrames *
frames_of (DyeDocument *document, DyeFrameOptions options, GError **error)
{
  return dye_frames_new (document, document->root->children, &options, error);
}

static void
test_layer_names (void)
{
  g_autoptr (DyeDocument) document =
      document_of (4, 4,
                   (const char *[]){ "a (80ms)", "b ( 250 MS ) (Combine)", "c (x) (combine) (5ms)",
                                     "d (replace) (0ms)", "e", NULL });
  g_autoptr (DyeFrames) frames = frames_of (document, (DyeFrameOptions){ TRUE }, NULL);
  const double milliseconds[] = { 80, 250, 5, 100, 100 };
  const guint n_layers[] = { 1, 2, 3, 1, 1 };

  g_assert_true (dye_layers_look_like_frames (document));
  g_assert_cmpuint (frames->count, ==, 5);
  for (guint i = 0; i < 5; i++)
    {
      g_assert_cmpfloat (frames->list[i].milliseconds, ==, milliseconds[i]);
      g_assert_cmpuint (frames->list[i].n_layers, ==, n_layers[i]);
      g_assert_true (dye_frame_layer (&frames->list[i]) == document->root->children->pdata[i]);
      assert_rect (frames->list[i].cell, (DyeRect){ 4 * (int) i, 0, 4, 4 });
    }

  g_autofree char *name = dye_frames_name (frames, 1);
  g_assert_cmpstr (name, ==, "b ( 250 MS ) (replace)");
}

static void
test_layers_of_a_gif (void)
{
  g_autoptr (DyeDocument) document =
      document_of (4, 4, (const char *[]){ "Background", "Frame 2", "Frame 3 (replace)", NULL });

  g_assert_false (dye_layers_look_like_frames (document));
  document->path = g_strdup ("walk.GIF");

  g_autoptr (DyeFrames) frames = frames_of (document, (DyeFrameOptions){ TRUE }, NULL);
  g_assert_cmpuint (frames->list[1].n_layers, ==, 2);
  g_assert_cmpuint (frames->list[2].n_layers, ==, 1);
}

static void
test_grids (void)
{
  /* Three cells of 4 with a margin of 2 and gaps of 1 end at 16. */
  for (int width = 14; width <= 20; width++)
    {
      g_autoptr (DyeDocument) document = document_of (width, 8, (const char *[]){ "a", NULL });
      g_autoptr (GError) error = NULL;
      g_autoptr (DyeFrames) frames = frames_of (
          document, (DyeFrameOptions){ .width = 4, .height = 4, .margin = 2, .spacing = 1 },
          &error);

      if (width == 15 || width == 20)
        dye_assert_error_has (error, "does not divide");
      else
        g_assert_cmpuint (frames->count, ==, width < 16 ? 2 : 3);
      if (frames != NULL)
        assert_rect (frames->list[1].rect, (DyeRect){ 7, 2, 4, 4 });
    }
}

static void
test_guess (void)
{
  g_autoptr (DyeImage) image = dye_image_new (48, 20, NULL);
  const DyeRows rows = dye_rows_of_image (image);
  DyeCells cells = { 0 };

  /* Figures of 12 x 8 in cells of 16 x 10. The last cell is empty, and the second has the most. */
  for (int y = 0; y < 20; y++)
    for (int x = 0; x < 48; x++)
      if (x % 16 >= 2 && x % 16 < 14 && y % 10 >= 1 && y % 10 < 9 && (x < 32 || y < 10))
        dye_image_row (image, y)[x].a = 255;
  dye_image_row (image, 9)[20].a = 255;

  dye_cells_guess (&rows, &cells);
  g_assert_cmpint (cells.width, ==, 16);
  g_assert_cmpint (cells.height, ==, 10);
  assert_rect (dye_rows_find_portrait (&rows), (DyeRect){ 18, 1, 12, 9 });
}

static void
test_tags (void)
{
  const char *const orders[] = { "234", "432", "2343", "4323" };
  g_autoptr (DyeFrames) frames = dye_frames_new_for_file (1, 1, 6, NULL);
  DyeTag *tag = dye_frames_add_tag (frames, "Walk", 2, 4);
  g_autoptr (GError) error = NULL;

  for (guint direction = 0; direction < G_N_ELEMENTS (orders); direction++)
    {
      tag->direction = direction;

      g_autoptr (DyeFrames) picked = dye_frames_pick_tag (frames, "walk", NULL);
      g_assert_cmpuint (picked->count, ==, strlen (orders[direction]));
      for (guint i = 0; i < picked->count; i++)
        g_assert_cmpint (picked->list[i].rect.x, ==, orders[direction][i] - '0');
    }
  g_assert_null (dye_frames_pick_tag (frames, "wlak", &error));
  dye_assert_error_has (error, "Walk");
}

static void
test_long_animation (void)
{
  g_autoptr (DyeFrames) frames = dye_frames_new_for_file (640, 480, 400, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (frames->height, <=, DYE_MAX_SIDE);
  g_assert_cmpint (frames->width * frames->height, >=, 640 * 480 * 400);
  g_assert_null (dye_frames_new_for_file (640, 480, 1000, &error));
  dye_assert_error_has (error, "limit");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/frames/layer-names", test_layer_names);
  g_test_add_func ("/frames/layers-of-a-gif", test_layers_of_a_gif);
  g_test_add_func ("/frames/grids", test_grids);
  g_test_add_func ("/frames/guess", test_guess);
  g_test_add_func ("/frames/tags", test_tags);
  g_test_add_func ("/frames/long-animation", test_long_animation);
  return g_test_run ();
}
