#include "model/sketcher.h"

#include "model/miniature.h"

struct DyeSketcher
{
  DyeSession *session;
  DyeDocument *miniature;
  DyeSprite *sprite; /* it holds while the session's generation does */
  guint generation;
};

DyeSketcher *
dye_sketcher_new (DyeSession *session, const DyeRect *area, int stride)
{
  DyeSketcher *sketcher = g_new (DyeSketcher, 1);

  *sketcher = (DyeSketcher){ session, dye_miniature_new (session->document, area, stride) };
  return sketcher;
}

void
dye_sketcher_free (DyeSketcher *sketcher)
{
  g_clear_pointer (&sketcher->sprite, dye_sprite_free);
  dye_document_unref (sketcher->miniature);
  g_free (sketcher);
}

static DyeSprite *
tie (const DyeSketcher *sketcher, const DyeSprite *original, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_miniature_adapt_recipe (sketcher->miniature, original->recipe);

  /* The cells of a sheet do not fit a miniature, and make no difference to its pixels. */
  const DyeSpriteOptions options = {
    .tolerance = original->options.tolerance,
    .frames.from_layers = original->frames->kind == DYE_FRAMES_LAYERS,
    .is_lenient = TRUE,
  };

  return dye_sprite_new (sketcher->miniature, recipe, &options, NULL, error);
}

/* A part's main tone in a miniature may be another than in the art, and would dye it differently.
 */
static DyeRecipe *
copy_with_anchors (const DyePose *pose, const DyeSprite *original)
{
  DyeRecipe *recipe = dye_recipe_copy (pose->recipe);

  for (guint i = 0; i < MIN (recipe->parts->len, original->recipe->parts->len); i++)
    {
      DyePart *part = recipe->parts->pdata[i];
      const DyeChoice *choice = dye_variant_find_choice (pose->variant, part->name);

      if (part->anchor.a == 0 && choice != NULL && choice->effects != NULL)
        part->anchor = dye_sprite_anchor (original, i);
    }
  return recipe;
}

DyeScene *
dye_sketcher_draw (DyeSketcher *sketcher, const DyePose *pose, GError **error)
{
  const DyeSprite *original = dye_session_sprite (sketcher->session);

  if (sketcher->generation != sketcher->session->generation)
    g_clear_pointer (&sketcher->sprite, dye_sprite_free);
  sketcher->generation = sketcher->session->generation;
  if (sketcher->sprite == NULL)
    sketcher->sprite = tie (sketcher, original, error);
  if (sketcher->sprite == NULL)
    return NULL;

  g_autoptr (DyeRecipe) recipe = copy_with_anchors (pose, original);
  g_autoptr (DyeLook) look = dye_pose_look (
      &(DyePose){ recipe, pose->variant, pose->frame, pose->milliseconds }, sketcher->sprite);

  return dye_scene_render (sketcher->sprite, look, error);
}
