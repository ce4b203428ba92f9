/* Tying a session's recipe to its document, again only when an edit calls for it. */
#include "analysis/shading.h"
#include "commands/frames.h"
#include "commands/recipe-options.h"
#include "model/compare.h"
#include "model/session.h"

typedef struct
{
  DyeReporter parent;
  DyeSession *session;
} Listener;

void
dye_session_set_arguments (DyeSession *session, const DyeArguments *arguments)
{
  if (arguments != NULL)
    {
      session->options = dye_arguments_sprite_options (arguments);
      session->document->key = dye_arguments_key (arguments);
    }

  /* A layer that has gone is no reason to show nothing, as the studio is where that gets mended. */
  session->options.is_lenient = TRUE;
  session->frame = 0;
  g_clear_pointer (&session->tied, dye_sprite_free);
  g_clear_pointer (&session->finder, dye_finder_free);
}

void
dye_session_set_kind (DyeSession *session, DyeArtKind kind)
{
  session->kind = kind;
  g_clear_pointer (&session->finder, dye_finder_free);
}

gboolean
dye_session_is_painted (const DyeSession *session)
{
  return session->kind == DYE_ART_PAINTED;
}

static void
keep_first_message (DyeReporter *reporter, G_GNUC_UNUSED DyeMessageKind kind, const char *text)
{
  DyeSession *session = ((Listener *) reporter)->session;

  if (session->problem == NULL)
    session->problem = g_strdup (text);
}

static gboolean
is_up_to_date (const DyeSession *session)
{
  const GPtrArray *parts = session->now.recipe->parts;

  if (session->tied == NULL || session->skeleton->parts->len != parts->len)
    return FALSE;
  for (guint i = 0; i < parts->len; i++)
    if (!dye_parts_claim_same (parts->pdata[i], session->skeleton->parts->pdata[i]))
      return FALSE;
  return TRUE;
}

static DyeRecipe *
skeleton_new (const DyeRecipe *recipe)
{
  DyeRecipe *skeleton = dye_recipe_new ();

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = dye_part_copy (recipe->parts->pdata[i]);

      g_ptr_array_set_size (part->ramps, 0);
      g_ptr_array_add (skeleton->parts, part);
    }
  return skeleton;
}

static DyeSprite *
tie (DyeSession *session)
{
  Listener listener = { { keep_first_message }, session };
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();
  g_autoptr (GError) error = NULL;
  DyeSprite *sprite = dye_sprite_new (session->document, session->skeleton, &session->options,
                                      &listener.parent, &error);

  if (sprite == NULL)
    {
      keep_first_message (&listener.parent, DYE_MESSAGE_ERROR, error->message);
      return dye_sprite_new (session->document, no_parts, &(DyeSpriteOptions){ 0 }, NULL, NULL);
    }
  sprite->reporter = NULL;
  return sprite;
}

DyeSprite *
dye_session_sprite (DyeSession *session)
{
  if (is_up_to_date (session))
    return session->tied;

  g_clear_pointer (&session->tied, dye_sprite_free);
  g_clear_pointer (&session->skeleton, dye_recipe_free);
  g_clear_pointer (&session->problem, g_free);
  session->skeleton = skeleton_new (session->now.recipe);
  session->tied = tie (session);
  session->generation++;
  return session->tied;
}

DyeFinder *
dye_session_finder (DyeSession *session, GError **error)
{
  if (session->finder == NULL)
    session->finder = dye_finder_new (session->document, &session->options, session->kind, error);
  if (session->finder != NULL && dye_finder_is_painted (session->finder))
    session->kind = DYE_ART_PAINTED;
  return session->finder;
}

DyeLook *
dye_pose_look (const DyePose *pose, const DyeSprite *sprite)
{
  const gboolean has_parts = sprite->recipe->parts->len == pose->recipe->parts->len;
  const DyeLookOptions options = {
    .frame = &sprite->frames->list[MIN (pose->frame, sprite->frames->count - 1)],
    .recipe = has_parts ? pose->recipe : NULL,
    .milliseconds = pose->milliseconds,
  };

  return dye_look_new_with (sprite, has_parts ? pose->variant : NULL, &options, NULL);
}

DyeLook *
dye_session_look (DyeSession *session, const DyeVariant *variant)
{
  const DyePose pose = { session->now.recipe, variant, session->frame };

  return dye_pose_look (&pose, dye_session_sprite (session));
}

static gboolean
is_tied (DyeSession *session, guint part)
{
  return part < dye_session_sprite (session)->recipe->parts->len;
}

static DyeColor
find_anchor (DyeSession *session, guint index)
{
  const DyePart *part = session->now.recipe->parts->pdata[index];

  if (part->anchor.a > 0 || !is_tied (session, index))
    return dye_color_opaque (part->anchor);
  return dye_sprite_anchor (session->tied, index);
}

DyeRamp *
dye_session_colors (DyeSession *session, const DyeVariant *variant, guint part)
{
  const DyeRamp *base = ((const DyePart *) session->now.recipe->parts->pdata[part])->base;
  g_autoptr (DyeLook) look = dye_session_look (session, variant);
  DyeRamp *colors = dye_ramp_new (NULL);

  for (guint i = 0; i < (base != NULL ? base->length : 1); i++)
    {
      DyeColor color = base != NULL ? base->entries[i].color : find_anchor (session, part);

      if (is_tied (session, part))
        dye_look_paint (look, &(DyeMatch){ DYE_MATCH (part, i) }, &color, DYE_FORMAT_BYTES, 1);
      dye_ramp_append (colors, color);
    }
  return colors;
}

guint
dye_session_main_entry (DyeSession *session)
{
  const DyePart *part = dye_session_part (session);

  if (part == NULL || part->base == NULL)
    return 0;
  return dye_ramp_find_nearest (part->base, find_anchor (session, session->now.part));
}
