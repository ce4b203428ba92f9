/* Times the 8-bit kernels on one thread, each in turn with memcpy of the same pixels.
 *
 *   kernels PAINTING.png SHEET.png RECIPE.dye ROUNDS
 *
 * Each line of output is a name, the kernel's seconds and memcpy's, with tabs between. */
#include "effects/effects.h"
#include "formats/image/png-file.h"
#include "image/memory-document.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"
#include "recolor/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char *const effects[][2] = {
  { "lightness", "lightness()" },
  { "colorize", "colorize(300, 39)" },
  { "gradient", "gradient('#102', '#a33', '#fda')" },
  { "outline", "outline('#f00', fill=(1.3, 0.3, 0.3))" },
  { "matrix", "TintMatrix('#ccf') * SaturationMatrix(0.3)" },
  { "matrix with alpha", "Matrix([0,1,0,0, 1,0,0,0, 0,0,1,0, .3,.3,.3,0])" },
};

static GError *error;

static void *
need (void *result)
{
  if (result == NULL)
    {
      g_printerr ("kernels: %s\n", error->message);
      exit (EXIT_FAILURE);
    }
  return result;
}

static double
seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static gsize
area_of (const DyeImage *image)
{
  return (gsize) image->width * image->height;
}

static double
time_copy (DyeImage *to, const DyeImage *from)
{
  const double start = seconds ();

  memcpy (to->pixels, from->pixels, area_of (from) * sizeof (DyeColor));
  return seconds () - start;
}

static DyeImage *
touched_copy (const DyeImage *image)
{
  DyeImage *copy = need (dye_image_new (image->width, image->height, &error));

  time_copy (copy, image);
  return copy;
}

static void
race_effects (const DyeImage *painting, guint rounds)
{
  g_autoptr (DyeImage) work = touched_copy (painting);

  for (guint i = 0; i < G_N_ELEMENTS (effects) * rounds; i++)
    {
      const char *const *effect = effects[i % G_N_ELEMENTS (effects)];
      g_autoptr (DyeFilter) filter = need (dye_effects_parse_filter (effect[1], &error));
      const double copying = time_copy (work, painting);
      const double start = seconds ();

      dye_filter_apply (filter, work->pixels, DYE_FORMAT_BYTES, area_of (work));
      printf ("%s\t%f\t%f\n", effect[0], seconds () - start, copying);
    }
}

/* The renderer cannot swap without reading, so this time includes a copy of the sheet. */
static void
race_swap (DyeImage *sheet, const DyeRecipe *recipe, guint rounds)
{
  g_autoptr (DyeImage) work = touched_copy (sheet);
  g_autoptr (DyeDocument) document = dye_memory_document_new ("sheet", sheet->width, sheet->height);

  dye_memory_document_add (document, document->root, "sheet", sheet);

  g_autoptr (DyeSprite) sprite = need (dye_sprite_new (document, recipe, NULL, NULL, &error));
  g_autoptr (GPtrArray) variants = need (dye_variants_list (recipe, &error));
  g_autoptr (DyeLook) look = need (dye_look_new (sprite, variants->pdata[0], NULL, &error));
  for (guint i = 0; i < rounds; i++)
    {
      g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, DYE_FORMAT_BYTES);
      const double copying = time_copy (work, sheet);
      const double start = seconds ();

      need (dye_renderer_read (renderer, &document->canvas, work->pixels, &error) ? work : NULL);
      printf ("32 colours swapped\t%f\t%f\n", seconds () - start, copying);
    }
}

int
main (int argc, char **argv)
{
  if (argc != 5)
    {
      g_printerr ("Usage: kernels PAINTING.png SHEET.png RECIPE.dye ROUNDS\n");
      return EXIT_FAILURE;
    }

  const guint rounds = (guint) g_ascii_strtoull (argv[4], NULL, 10);
  g_autoptr (DyeImage) painting = need (dye_png_read (argv[1], &error));
  g_autoptr (DyeImage) sheet = need (dye_png_read (argv[2], &error));
  g_autoptr (DyeRecipe) recipe = need (dye_recipe_read (argv[3], &(DyeRecipeContext){ 0 }, &error));

  race_swap (sheet, recipe, rounds);
  race_effects (painting, rounds);
  return EXIT_SUCCESS;
}
