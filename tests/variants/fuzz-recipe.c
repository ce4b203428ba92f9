/* Any text is refused with a message, or gives a recipe that prints, reads back and recolours. */
#include "image/memory-document.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"
#include "recolor/cycling.h"
#include "recolor/sheet.h"
#include "tests/support/support.h"

#define MOST_DRAWN 4

static DyeDocument *
new_art (void)
{
  DyeDocument *document = dye_memory_document_new ("art", 2, 1);
  g_autoptr (DyeImage) image = dye_image_new (2, 1, NULL);

  image->pixels[0] = (DyeColor){ 0, 0, 0, 255 };
  image->pixels[1] = (DyeColor){ 255, 255, 255, 128 };
  dye_memory_document_add (document, document->root, "a", image);
  dye_memory_document_add (document, document->root, "hair", image);
  return document;
}

static void
draw_variants (const DyeRecipe *recipe)
{
  g_autoptr (DyeDocument) document = new_art ();
  g_autoptr (DyeSprite) sprite =
      dye_sprite_new (document, recipe, &(DyeSpriteOptions){ .is_lenient = TRUE }, NULL, NULL);

  if (sprite == NULL || !dye_sprite_play_cycles (sprite, NULL))
    return;

  g_autoptr (GPtrArray) variants = dye_variants_list (sprite->recipe, NULL);
  for (guint i = 0; variants != NULL && i < MIN (variants->len, MOST_DRAWN); i++)
    {
      G_GNUC_UNUSED g_autoptr (DyeImage) image =
          dye_render_sheet (sprite, variants->pdata[i], sprite->frames, NULL);
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeRecipe) recipe =
      dye_recipe_parse ((const char *) data, size, "fuzz", NULL, NULL, &error);

  if (recipe == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  g_autofree char *printed = dye_recipe_print (recipe, TRUE);
  g_autoptr (DyeRecipe) again =
      dye_recipe_parse (printed, strlen (printed), "printed", NULL, NULL, &error);
  g_assert_no_error (error);

  g_autofree char *reprinted = dye_recipe_print (again, TRUE);
  g_assert_cmpstr (reprinted, ==, printed);
  draw_variants (recipe);
  return 0;
}
