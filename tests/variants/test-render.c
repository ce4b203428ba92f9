/* The renderer and the piles, with their short cuts, beside the rules followed pixel by pixel. */
#include "image/memory-document.h"
#include "recolor/piles.h"
#include "recolor/render.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

#define N_LAYERS 3
#define N_ENTRIES 6
#define N_SEEDS 60

/* Layer N is the whole of part N. The top one has no base, and an effect instead. */
typedef struct
{
  GRand *random;
  int tolerance;
  gboolean is_painted;
  gboolean is_translucent;
  DyeImage *images[N_LAYERS];
  DyeDocument *document;
  DyeRecipe *recipe;
  DyeVariant *variant;
} Scene;

static DyeColor
turn (DyeColor color)
{
  return (DyeColor){ color.g, color.b, color.r, color.r % 8 == 0 ? color.a / 2 : color.a };
}

static void
apply_turn (G_GNUC_UNUSED const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  g_assert_cmpint (format, ==, DYE_FORMAT_BYTES);
  for (DyeColor *pixel = pixels; count-- > 0; pixel++)
    *pixel = turn (*pixel);
}

static void
clear_nothing (G_GNUC_UNUSED DyeFilter *filter)
{
}

static DyeFilter *
turn_filter_new (void)
{
  DyeFilter *filter = g_atomic_rc_box_new (DyeFilter);

  *filter = (DyeFilter){ g_strdup ("turn"), apply_turn, clear_nothing };
  return filter;
}

static gboolean
one_in (const Scene *scene, int count)
{
  return g_rand_int_range (scene->random, 0, count) == 0;
}

static DyeColor
any_color (const Scene *scene)
{
  const DyeColor color = dye_color_from_bits (g_rand_int (scene->random));

  return scene->is_translucent && one_in (scene, 4) ? color : dye_color_opaque (color);
}

/* Every part is drawn in the same colours, 40 steps apart, and the last of them is translucent. */
static DyeColor
base_color (int entry)
{
  return (DyeColor){ 10 + 40 * entry, 20, 230 - 40 * entry, entry == N_ENTRIES - 1 ? 100 : 255 };
}

static DyeColor
draw_pixel (const Scene *scene)
{
  DyeColor color = base_color (g_rand_int_range (scene->random, 0, N_ENTRIES));

  if (scene->is_painted && !one_in (scene, 4))
    return any_color (scene);
  if (!scene->is_translucent)
    color.a = 255;
  else if (one_in (scene, 8))
    color.a = 100;
  if (one_in (scene, 8))
    color.g += one_in (scene, 2) ? 3 : 4;
  if (one_in (scene, 16))
    color.a = 0;
  return color;
}

static DyeImage *
draw_layer (const Scene *scene, int width, int height)
{
  DyeImage *image = dye_image_new (width, height, NULL);
  gboolean is_gap = FALSE;

  for (int i = 0; i < width * height; i++)
    {
      is_gap ^= one_in (scene, 70);
      if (!is_gap)
        image->pixels[i] = draw_pixel (scene);
    }
  return image;
}

static void
add_part (Scene *scene, const char *name, gboolean has_base)
{
  DyePart *part = dye_part_new (name);
  DyeChoice *choice = dye_variant_ensure_choice (scene->variant, name);
  const DyeRect *canvas = &scene->document->canvas;

  g_ptr_array_add (scene->recipe->parts, part);
  if (one_in (scene, 4))
    {
      part->mask_image = dye_image_new (canvas->width, canvas->height, NULL);
      for (gsize i = 0; i < dye_rect_area (canvas); i++)
        part->mask_image->pixels[i] = dye_test_color (i / 37 % 2 == 0 ? "#fff" : "#000");
    }
  if (!has_base || one_in (scene, 3))
    choice->effects = turn_filter_new ();
  if (!has_base)
    return;

  DyeRamp *ramp = dye_ramp_new ("other");
  part->base = dye_ramp_new (DYE_BASE);
  for (int entry = 0; entry < N_ENTRIES; entry++)
    {
      dye_ramp_append (part->base, base_color (entry));
      dye_ramp_append (ramp, one_in (scene, 3) ? base_color ((entry + 1) % 4) : any_color (scene));
    }
  g_ptr_array_add (part->ramps, ramp);
  choice->ramps = g_strsplit ("other", "+", -1);
}

static void
scene_start (Scene *scene, guint32 seed)
{
  static const char *const names[N_LAYERS] = { "low", "middle", "top" };

  scene->random = g_rand_new_with_seed (seed);
  scene->tolerance = seed % 2 == 0 ? 0 : 3;
  scene->is_painted = seed % 5 == 0;
  scene->is_translucent = seed % 3 == 0;

  /* Wider than the renderer's runs, or higher than a band. */
  const int width = seed % 4 == 0 ? 2100 : g_rand_int_range (scene->random, 1, 150);
  const int height = seed % 4 == 0 ? 3 : g_rand_int_range (scene->random, 100, 150);
  scene->document = dye_memory_document_new ("scene", width, height);
  scene->recipe = dye_recipe_new ();
  scene->variant = dye_variant_new ("variant");
  g_ptr_array_add (scene->recipe->variants, scene->variant);

  for (int i = 0; i < N_LAYERS; i++)
    {
      scene->images[i] = draw_layer (scene, width, height);

      DyeLayer *layer = dye_memory_document_add (scene->document, scene->document->root, names[i],
                                                 scene->images[i]);
      if (one_in (scene, 2))
        {
          layer->rect.x = g_rand_int_range (scene->random, -9, 9);
          layer->rect.y = g_rand_int_range (scene->random, -2, 2);
        }
      add_part (scene, names[i], i < N_LAYERS - 1);
    }
}

static void
scene_clear (Scene *scene)
{
  for (int i = 0; i < N_LAYERS; i++)
    dye_image_unref (scene->images[i]);
  dye_document_unref (scene->document);
  dye_recipe_free (scene->recipe);
  g_rand_free (scene->random);
}

static gboolean
swap_by_rule (const Scene *scene, const DyeRamp *ramp, DyeColor *color)
{
  for (int entry = 0; entry < N_ENTRIES; entry++)
    {
      const DyeColor base = base_color (entry);
      const int steps =
          MAX (MAX (abs (base.r - color->r), abs (base.g - color->g)), abs (base.b - color->b));
      DyeColor result = ramp->entries[entry].color;

      if (base.a == 255 ? steps > scene->tolerance : !dye_color_equal (base, *color))
        continue;
      if (base.a == 255)
        result.a = (guint8) lround (result.a * color->a / 255.0);
      *color = result;
      return TRUE;
    }
  return FALSE;
}

static DyeColor
paint_by_rule (const Scene *scene, int index, int x, int y)
{
  const DyeRect *rect = &((DyeLayer *) scene->document->layers->pdata[index + 1])->rect;
  const DyePart *part = scene->recipe->parts->pdata[index];

  if (x < rect->x || y < rect->y || x >= rect->x + rect->width || y >= rect->y + rect->height)
    return (DyeColor){ 0 };

  DyeColor color = dye_image_row (scene->images[index], y - rect->y)[x - rect->x];
  if (color.a == 0 || (part->mask_image != NULL && dye_image_row (part->mask_image, y)[x].r == 0)
      || (part->base != NULL && !swap_by_rule (scene, part->ramps->pdata[0], &color)))
    return color;
  return dye_variant_find_choice (scene->variant, part->name)->effects ? turn (color) : color;
}

static DyeColor
blend_by_rule (DyeColor bottom, DyeColor top)
{
  const double below = bottom.a * (1 - top.a / 255.0);
  const double alpha = top.a + below;

  if (top.a == 0)
    return bottom;
  return (DyeColor){ lround ((top.r * top.a + bottom.r * below) / alpha),
                     lround ((top.g * top.a + bottom.g * below) / alpha),
                     lround ((top.b * top.a + bottom.b * below) / alpha), lround (alpha) };
}

static void
assert_follows_rules (const Scene *scene, const DyeImage *image)
{
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        const DyeColor actual = dye_image_row (image, y)[x];
        DyeColor expected = { 0 };
        int n_mixed = 0; /* each may round an exact half the other way */

        for (int i = 0; i < N_LAYERS; i++)
          {
            const DyeColor top = paint_by_rule (scene, i, x, y);

            n_mixed = top.a == 255 ? 0 : n_mixed + (top.a > 0 && expected.a > 0);
            expected = blend_by_rule (expected, top);
          }
        g_assert_cmpint (dye_color_steps (actual, expected), <=, n_mixed);
        g_assert_cmpint (actual.a, ==, expected.a);
      }
}

/* The picture by way of piles, or NULL when it has too many. */
static DyeImage *
draw_piles (DyeSprite *sprite, const DyeVariant *variant, guint *count)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autoptr (DyeLook) drawn = dye_look_new (sprite, NULL, NULL, NULL);
  g_autoptr (DyeLook) look = dye_look_new (sprite, variant, NULL, NULL);
  g_autoptr (DyePiles) piles = dye_piles_new (sprite, 1);
  gboolean fits;

  g_assert_true (dye_piles_index (piles, sprite, drawn, 0, &fits, NULL));
  if (!fits)
    return NULL;

  DyeImage *image = dye_image_new (canvas->width, canvas->height, NULL);
  g_autofree DyeColor *palette = dye_piles_paint (piles, look);
  dye_piles_look_up (piles, palette, canvas, image->pixels);
  g_assert_cmpint (piles->bytes != NULL, ==, piles->count <= 256);
  *count = piles->count;
  return image;
}

static void
test_random_sprites (void)
{
  guint n_narrow = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      Scene scene;
      guint count = 0;

      scene_start (&scene, seed);

      g_autoptr (DyeSprite) sprite = dye_sprite_new (
          scene.document, scene.recipe, &(DyeSpriteOptions){ scene.tolerance }, NULL, NULL);
      g_autoptr (DyeImage) rendered = dye_render_image (sprite, scene.variant, NULL, NULL);
      g_autoptr (DyeImage) piled = draw_piles (sprite, scene.variant, &count);
      const gsize size = dye_rect_area (&scene.document->canvas) * sizeof (DyeColor);

      assert_follows_rules (&scene, rendered);
      g_assert_nonnull (piled);
      g_assert_cmpmem (piled->pixels, size, rendered->pixels, size);
      n_narrow += count <= 256;
      scene_clear (&scene);
    }
  g_assert_cmpuint (n_narrow, >, 5);
  g_assert_cmpuint (n_narrow, <, N_SEEDS - 5);
}

/* One layer, in which pixel N has colour number N, counting round after @n_colors. */
static DyeSprite *
count_colors (guint n_colors, const DyeRecipe *recipe, int tolerance)
{
  g_autoptr (DyeDocument) document = dye_memory_document_new ("count", 300, 300);
  g_autoptr (DyeImage) image = dye_image_new (300, 300, NULL);

  for (guint i = 0; i < 300 * 300; i++)
    image->pixels[i] = (DyeColor){ i % n_colors, i % n_colors >> 8, i % n_colors >> 16, 255 };
  dye_memory_document_add (document, document->root, "art", image);
  return dye_sprite_new (document, recipe, &(DyeSpriteOptions){ tolerance }, NULL, NULL);
}

static void
test_numbers_of_piles (void)
{
  static const guint fitting[] = { 1, 255, 256, DYE_MOST_PILE_NODES - 1 };
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  guint count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (fitting); i++)
    {
      g_autoptr (DyeSprite) sprite = count_colors (fitting[i], recipe, 0);
      g_autoptr (DyeImage) image = draw_piles (sprite, NULL, &count);

      g_assert_cmpuint (count, ==, fitting[i] + 1);
      for (guint at = 0; at < 300 * 300; at++)
        g_assert_cmpuint (image->pixels[at].r + 256 * image->pixels[at].g, ==, at % fitting[i]);
    }

  g_autoptr (DyeSprite) sprite = count_colors (DYE_MOST_PILE_NODES, recipe, 0);
  g_assert_null (draw_piles (sprite, NULL, &count));
}

static DyePart *
add_part_in (DyeRecipe *recipe, const char *name, const char *color)
{
  DyePart *part = dye_part_new (name);

  part->base = dye_ramp_new (DYE_BASE);
  dye_ramp_append (part->base, dye_test_color (color));
  g_ptr_array_add (recipe->parts, part);
  return part;
}

static void
test_near_colors_share_a_pile (void)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  guint count = 0;

  dye_ramp_append (add_part_in (recipe, "red", "#100000")->fixed, dye_test_color ("#120000"));

  /* Of the reds 0 to 99, those from 11 to 21 are one, except for the fixed 18. */
  g_autoptr (DyeSprite) sprite = count_colors (100, recipe, 5);
  g_autoptr (DyeImage) image = draw_piles (sprite, NULL, &count);
  g_assert_cmpuint (count, ==, 1 + 100 - 9);
  for (int red = 0; red < 100; red++)
    g_assert_cmpint (image->pixels[red].r, ==, red >= 11 && red <= 21 && red != 18 ? 16 : red);
}

static void
test_rivals_are_located (void)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  g_autoptr (GError) from_render = NULL;
  g_autoptr (GError) from_piles = NULL;
  gboolean fits;

  /* Colour 0x0305 is pixel 773, which is at 173, 2. */
  add_part_in (recipe, "one", "#050300");
  add_part_in (recipe, "two", "#050300");

  g_autoptr (DyeSprite) sprite = count_colors (1000, recipe, 0);
  g_autoptr (DyeLook) look = dye_look_new (sprite, NULL, NULL, NULL);
  g_autoptr (DyePiles) piles = dye_piles_new (sprite, 1);
  g_assert_null (dye_render_image (sprite, NULL, NULL, &from_render));
  g_assert_false (dye_piles_index (piles, sprite, look, 0, &fits, &from_piles));
  dye_assert_error_has (from_render, "at 173, 2");
  dye_assert_error_has (from_piles, "at 173, 2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/random-sprites", test_random_sprites);
  g_test_add_func ("/render/numbers-of-piles", test_numbers_of_piles);
  g_test_add_func ("/render/near-colors-share-a-pile", test_near_colors_share_a_pile);
  g_test_add_func ("/render/rivals-are-located", test_rivals_are_located);
  return g_test_run ();
}
