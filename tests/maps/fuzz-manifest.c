/* Any manifest that is accepted must take a further sprite, draw, and read back as it printed. */
#include "image/memory-document.h"
#include "indexmap/grey-map.h"
#include "indexmap/manifest.h"
#include "recipe/variants.h"
#include "tests/support/support.h"

static DyeSprite *
new_sprite (void)
{
  const DyeColor red = { 170, 0, 0, 255 };
  g_autoptr (DyeDocument) document = dye_memory_document_new ("added", 2, 1);
  g_autoptr (DyeImage) image = dye_image_new (2, 1, NULL);
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  DyePart *part = dye_part_new ("hair");

  image->pixels[0] = red;
  image->pixels[1] = (DyeColor){ 1, 2, 3, 4 };
  dye_memory_document_add (document, document->root, "hair", image);
  part->base = dye_ramp_new (DYE_BASE);
  dye_ramp_append (part->base, red);
  g_ptr_array_add (part->ramps, dye_ramp_copy (part->base, "raven"));
  g_ptr_array_add (recipe->parts, part);
  return dye_sprite_new (document, recipe, NULL, NULL, NULL);
}

static void
draw (const DyeIndexMap *map)
{
  G_GNUC_UNUSED g_autoptr (DyeImage) palette = dye_index_map_draw_palette (map, NULL);
  g_autoptr (DyeGreyMap) grey = dye_grey_map_new (map, 0, NULL);
  DyeColor strip[DYE_GREY_WIDEST];

  for (guint i = 0; grey != NULL && i < map->variants->len; i++)
    dye_grey_map_draw_strip (grey, map->variants->pdata[i], strip);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (DyeIndexMap) map = dye_manifest_parse ((const char *) data, size, NULL);

  if (map == NULL)
    return 0;

  g_autoptr (DyeSprite) sprite = new_sprite ();
  g_autoptr (GPtrArray) variants = dye_variants_list (sprite->recipe, NULL);
  if (!dye_index_map_add (map, sprite, variants, DYE_LAYOUT_WHOLE, NULL))
    return 0;
  g_ptr_array_add (dye_index_map_find_sheet (map, "added")->files, g_strdup ("added.png"));
  draw (map);

  g_autofree char *text = dye_manifest_print (map);
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeIndexMap) again = dye_manifest_parse (text, strlen (text), &error);
  g_assert_no_error (error);

  g_autofree char *second = dye_manifest_print (again);
  g_assert_cmpstr (second, ==, text);
  return 0;
}
