#include "commands/variants/live.h"

#include "recipe/recipe-text.h"
#include "recolor/layer-recipe.h"

static gboolean
check_can_show (const DyeJob *job, const DyeSprite *sprite, GError **error)
{
  static const char *const rivals[] = { "all-variants", "new-image", "by-index" };

  for (guint i = 0; i < G_N_ELEMENTS (rivals); i++)
    if (dye_arguments_has (job->arguments, rivals[i]))
      return dye_fail_usage (error, _ ("--%s and --%s do not go together."), "as-filter",
                             rivals[i]);
  if (sprite->document->host->set_live_filter == NULL || dye_job_writes_png (job))
    return dye_fail_usage (error, _ ("--as-filter needs GIMP 3, and an XCF file to be kept in."));
  return TRUE;
}

static gboolean
show_on_layer (DyeSprite *sprite, const DyeLook *look, const DyeVariant *variant,
               const DyeLayer *layer, GError **error)
{
  DyeDocument *document = sprite->document;

  if (!dye_sprite_is_art (sprite, layer))
    return document->host->set_live_filter (document, layer, NULL, error);

  /* A filter cannot report a mistake, so the art is searched for them now. */
  g_autoptr (DyeRecipe) recipe = dye_sprite_survey (sprite, layer, error)
                                     ? dye_layer_recipe_new (look, variant, layer, error)
                                     : NULL;
  if (recipe == NULL)
    return FALSE;

  g_autofree char *name = g_strconcat ("Spritedye: ", variant->name, NULL);
  g_autofree char *text = dye_recipe_print (recipe, TRUE);
  const DyeLiveFilter live = { name, text, sprite->options.tolerance };
  return document->host->set_live_filter (document, layer,
                                          dye_layer_recipe_is_idle (recipe) ? NULL : &live, error);
}

gboolean
dye_job_show_live (DyeJob *job, DyeSprite *sprite, const DyeVariant *variant, GError **error)
{
  const GPtrArray *layers = sprite->document->layers;
  g_autoptr (DyeLook) look =
      check_can_show (job, sprite, error) ? dye_look_new (sprite, variant, NULL, error) : NULL;

  if (look == NULL)
    return FALSE;
  for (guint i = 1; i < layers->len; i++)
    if (((DyeLayer *) layers->pdata[i])->children == NULL
        && !show_on_layer (sprite, look, variant, layers->pdata[i], error))
      return FALSE;

  g_autoptr (DyeLook) drawn = dye_look_new (sprite, NULL, NULL, NULL);
  if (!dye_look_shows_same (look, drawn))
    dye_warn (job->reporter,
              _ ("The variant \"%s\" also shows or hides layers. Filters only change colours, so "
                 "each layer is as visible as it was."),
              variant->name);
  return TRUE;
}
