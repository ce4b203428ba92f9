#include "../support/support.h"
#include "formats/image/png-file.h"
#include "mesh/sides.h"
#include "mesh/vertices.h"

#include <stdlib.h>

#define N_SEEDS 400

static const DyeColor red = { 255, 0, 0, 255 };

/* @picture cut into a row of @n_frames. */
static DyeModel *
extrude (DyeImage *picture, guint n_frames, const DyeRelief *relief, GError **error)
{
  const int width = picture->width / (int) n_frames;
  const DyeModelOptions options = { 1, width / 2.0, picture->height / 2.0 };
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (DyeMeshFrame));

  for (guint i = 0; i < n_frames; i++)
    g_array_append_val (frames,
                        ((DyeMeshFrame){ i, { i * width, 0, width, picture->height }, 0.1 }));

  g_autoptr (DyeModel) model = dye_model_new ("test", &options, frames);
  g_assert_true (dye_model_add_skin (model, "base", picture, NULL, NULL));
  return dye_model_extrude (model, relief, error) ? g_steal_pointer (&model) : NULL;
}

static DyeVector
minus (DyeVector a, DyeVector b)
{
  return (DyeVector){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static DyeVector
cross (DyeVector a, DyeVector b)
{
  return (DyeVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static double
dot (DyeVector a, DyeVector b)
{
  return (double) a.x * b.x + (double) a.y * b.y + (double) a.z * b.z;
}

typedef struct
{
  double volume, area;
} Measures;

/* Halves and quarters are exact in floating point, and so are these sums. */
static Measures
measure_mesh (const DyeModel *model)
{
  const DyeShape *shape = model->shapes->pdata[0];
  Measures sum = { 0 };

  for (guint i = 0; i < shape->faces->len; i++)
    for (int first = 0; first < 6; first += 3)
      {
        const DyeFace *face = dye_shape_face (shape, i);
        const guint8 *corners = dye_triangle_corners + first;
        DyeVector at[DYE_CORNERS];

        dye_face_positions (model, face, at);

        const DyeVector outward =
            cross (minus (at[corners[1]], at[corners[0]]), minus (at[corners[2]], at[corners[0]]));
        const double twice_area = dot (outward, dye_normals[face->side]);

        g_assert_cmpfloat (twice_area, >, 0);
        g_assert_cmpfloat (twice_area * twice_area, ==, dot (outward, outward));
        sum.area += twice_area;
        sum.volume += dot (at[corners[0]], outward);
      }
  return (Measures){ sum.volume / 6, sum.area / 2 };
}

static int
expected_thickness (const DyeImage *picture, const DyeRelief *relief, int x, int y)
{
  if (x < 0 || y < 0 || x >= picture->width || y >= picture->height
      || dye_image_row (picture, y)[x].a <= relief->threshold)
    return 0;
  if (relief->heightmap == NULL)
    return relief->depth;
  return MAX (1, (int) (dye_image_row (relief->heightmap, y)[x].g * relief->depth / 255.0 + 0.5));
}

static Measures
measure_columns (const DyeImage *picture, const DyeRelief *relief)
{
  Measures sum = { 0 };

  for (int y = -1; y < picture->height; y++)
    for (int x = -1; x < picture->width; x++)
      {
        const int here = expected_thickness (picture, relief, x, y);

        sum.volume += here;
        sum.area += (here > 0 ? 2 : 0) + abs (here - expected_thickness (picture, relief, x + 1, y))
                    + abs (here - expected_thickness (picture, relief, x, y + 1));
      }
  return sum;
}

/* Overlapping rectangles of random greys: from noise to large plateaus with holes and islands. */
static DyeImage *
random_picture (GRand *random, int width, int height, gboolean opaque)
{
  DyeImage *picture = dye_image_new (width, height, NULL);
  const int largest = g_rand_int_range (random, 1, 12);

  for (int i = 0; i < width * height; i++)
    picture->pixels[i].a = opaque ? 255 : 0;
  for (int i = g_rand_int_range (random, 1, 2 + width * height / largest); i > 0; i--)
    {
      const guint8 grey = g_rand_int (random);
      const DyeColor color = { grey, grey, grey, opaque ? 255 : (guint8) g_rand_int (random) };
      const int left = g_rand_int_range (random, 0, width);
      const int top = g_rand_int_range (random, 0, height);
      const int right = left + g_rand_int_range (random, 1, largest + 1);
      const int bottom = top + g_rand_int_range (random, 1, largest + 1);

      for (int y = top; y < MIN (bottom, height); y++)
        for (int x = left; x < MIN (right, width); x++)
          dye_image_row (picture, y)[x] = color;
    }
  picture->pixels[g_rand_int_range (random, 0, width * height)].a = 255;
  return picture;
}

static void
test_volume_and_area (const void *with_heightmap)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      const int width = g_rand_int_range (random, 1, 40);
      const int height = g_rand_int_range (random, 1, 40);
      g_autoptr (DyeImage) picture = random_picture (random, width, height, FALSE);
      g_autoptr (DyeImage) heightmap = random_picture (random, width, height, TRUE);
      const int threshold = g_rand_int_range (random, 0, 255);
      const DyeRelief relief = { threshold, g_rand_int_range (random, 1, 20),
                                 with_heightmap ? heightmap : NULL };
      g_autoptr (DyeModel) model = extrude (picture, 1, &relief, NULL);
      const Measures mesh = measure_mesh (model);
      const Measures columns = measure_columns (picture, &relief);

      g_assert_cmpfloat (mesh.volume, ==, columns.volume);
      g_assert_cmpfloat (mesh.area, ==, columns.area);
    }
}

static void
test_potion (void)
{
  g_autofree char *path = dye_test_data ("defold/potion.png");

  if (path == NULL)
    return;

  g_autoptr (DyeImage) potion = dye_png_read (path, NULL);
  const DyeRelief relief = { 128, 2 };
  g_autoptr (DyeModel) model = extrude (potion, 1, &relief, NULL);

  g_test_message ("%u triangles", (guint) model->n_triangles);
  g_assert_cmpuint (model->n_triangles, <=, 316);
  g_assert_cmpfloat (measure_mesh (model).volume, ==, measure_columns (potion, &relief).volume);
  g_assert_cmpfloat (measure_mesh (model).area, ==, measure_columns (potion, &relief).area);
}

static void
test_largest_side_is_one_box (void)
{
  g_autoptr (DyeImage) bar = dye_image_new (DYE_MAX_SIDE, 2, NULL);

  for (int i = 0; i < DYE_MAX_SIDE * 2; i++)
    bar->pixels[i] = (DyeColor){ i, i >> 8, 0, 255 };

  g_autoptr (DyeModel) model = extrude (bar, 1, &(DyeRelief){ 128, DYE_MAX_DEPTH }, NULL);
  g_assert_cmpuint (model->n_triangles, ==, 12);
  g_assert_cmpfloat (measure_mesh (model).volume, ==, 2.0 * DYE_MAX_SIDE * DYE_MAX_DEPTH);
}

static void
test_frames_share_shapes (void)
{
  g_autoptr (DyeImage) sheet = dye_image_new (8, 1, NULL);

  sheet->pixels[0] = red;
  sheet->pixels[5] = red;
  sheet->pixels[6] = (DyeColor){ 0, 0, 255, 200 };

  g_autoptr (DyeModel) model = extrude (sheet, 4, &(DyeRelief){ 128, 1 }, NULL);
  const GPtrArray *shapes = dye_model_skin (model, 0)->shapes;

  g_assert_cmpuint (model->frames->len, ==, 3);
  g_assert_cmpuint (dye_model_frame (model, 1)->number, ==, 2);
  g_assert_cmpuint (model->shapes->len, ==, 2);
  g_assert_true (shapes->pdata[0] == shapes->pdata[2]);
}

static void
test_colors_bleed_outward (void)
{
  g_autoptr (DyeImage) picture = dye_image_new (4, 1, NULL);

  picture->pixels[1] = red;

  g_autoptr (DyeModel) model = extrude (picture, 1, &(DyeRelief){ 128, 1 }, NULL);
  const DyeColor *texels = dye_model_skin (model, 0)->texture->pixels;

  dye_assert_color (texels[0], "#ff000000");
  dye_assert_color (texels[1], "#ff0000");
  dye_assert_color (texels[2], "#ff000000");
  dye_assert_color (texels[3], "#00000000");
}

static void
test_too_many_triangles (void)
{
  g_autoptr (DyeImage) checkers = dye_image_new (1201, 1201, NULL);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 1201 * 1201; i += 2)
    checkers->pixels[i] = red;

  g_assert_null (extrude (checkers, 1, &(DyeRelief){ 128, 1 }, &error));
  dye_assert_error_has (error, "limit of 8388608 triangles");
}

static void
test_painted_sides_are_told_apart (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (DyeImage) picture = random_picture (random, 5, 4, FALSE);

  for (int i = 0; i < DYE_N_SHADINGS; i++)
    {
      g_autoptr (DyeImage) sides = dye_sides_generate (picture, &dye_shadings[i], NULL);

      g_assert_true (dye_sides_are_unpainted (sides));
      for (int texel = 0; texel < sides->width * sides->height; texel++)
        {
          const DyeColor before = sides->pixels[texel];

          sides->pixels[texel] = red;
          g_assert_false (dye_sides_are_unpainted (sides));
          sides->pixels[texel] = before;
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/mesh/volume-and-area/flat", NULL, test_volume_and_area);
  g_test_add_data_func ("/mesh/volume-and-area/heightmap", "", test_volume_and_area);
  g_test_add_func ("/mesh/potion", test_potion);
  g_test_add_func ("/mesh/largest-side-is-one-box", test_largest_side_is_one_box);
  g_test_add_func ("/mesh/frames-share-shapes", test_frames_share_shapes);
  g_test_add_func ("/mesh/colors-bleed-outward", test_colors_bleed_outward);
  g_test_add_func ("/mesh/too-many-triangles", test_too_many_triangles);
  g_test_add_func ("/mesh/painted-sides-are-told-apart", test_painted_sides_are_told_apart);
  return g_test_run ();
}
