/* Edits of the variants, and of the layers and effects that each has. */
#include "analysis/dyeing.h"
#include "analysis/naming.h"
#include "analysis/wardrobe.h"
#include "base/names.h"
#include "effects/dye.h"
#include "model/edits.h"

#define SHUFFLE_TRIES 40

static void
set_unused_name (const DyeSession *session, DyeVariant *variant, const char *wish)
{
  char *name = dye_name_unused (session->now.recipe->variants, wish);

  g_free (variant->name);
  variant->name = name;
}

static void
insert (DyeSession *session, DyeVariant *variant, guint position, const char *wish)
{
  dye_session_begin (session, NULL);
  set_unused_name (session, variant, wish);
  g_ptr_array_insert (session->now.recipe->variants, (int) position, variant);
  dye_session_select (session, position, session->now.part);
}

void
dye_edit_add_variant (DyeSession *session)
{
  insert (session, dye_variant_new (NULL), session->now.recipe->variants->len, _ ("variant"));
}

gboolean
dye_edit_add_preset_variant (DyeSession *session, const DyePreset *preset, GError **error)
{
  g_autoptr (DyeVariant) variant = dye_variant_new (NULL);

  variant->effects = dye_effects_parse_filter (preset->expression, error);
  if (variant->effects == NULL)
    return FALSE;
  insert (session, g_steal_pointer (&variant), session->now.recipe->variants->len, preset->name);
  return TRUE;
}

void
dye_edit_duplicate_variant (DyeSession *session)
{
  const DyeVariant *model = dye_session_variant (session);

  insert (session, dye_variant_copy (model), session->now.variant + 1, model->name);
}

void
dye_edit_delete_variant (DyeSession *session)
{
  dye_session_begin (session, NULL);
  g_ptr_array_remove_index (session->now.recipe->variants, session->now.variant);
  dye_session_select (session, session->now.variant, session->now.part);
}

static gboolean
owns_namesake (const DyeRecipe *recipe, const DyeVariant *owner, const DyePart *part)
{
  for (guint i = 0; i < recipe->variants->len; i++)
    if (dye_variant_lays_ramp (recipe->variants->pdata[i], part, owner->name)
        != (recipe->variants->pdata[i] == owner))
      return FALSE;
  return !dye_name_equal (owner->name, DYE_BASE);
}

gboolean
dye_edit_rename_variant (DyeSession *session, const char *name, GError **error)
{
  DyeRecipe *recipe = session->now.recipe;
  DyeVariant *variant = dye_session_variant (session);
  char *accepted = dye_name_accept (recipe->variants, variant, name, error);

  if (accepted == NULL)
    return FALSE;
  dye_session_begin (session, NULL);
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (owns_namesake (recipe, variant, part) && dye_part_find_ramp (part, accepted) == NULL)
        dye_recipe_rename_ramp (recipe, part, dye_part_find_ramp (part, variant->name), accepted);
    }
  g_free (variant->name);
  variant->name = accepted;
  return TRUE;
}

/* Chooses at random for each free part that has ramps to choose from, and returns whether that is a
 * combination which no variant has yet. */
static gboolean
deal (const DyeRecipe *recipe, DyeVariant *variant, const gboolean *locked, GRand *random)
{
  g_autofree gboolean *differs = g_new0 (gboolean, recipe->variants->len);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (locked[i] || part->ramps->len < 2)
        continue;

      const DyeRamp *ramp = part->ramps->pdata[g_rand_int (random) % part->ramps->len];

      dye_variant_choose (variant, part, ramp);
      for (guint j = 0; j < recipe->variants->len; j++)
        differs[j] |= !dye_variant_lays_ramp (recipe->variants->pdata[j], part, ramp->name);
    }
  for (guint j = 0; j < recipe->variants->len; j++)
    if (!differs[j])
      return FALSE;
  return TRUE;
}

/* Whether @variant gets its colours from ramps, as those of an artist's own recipe do. */
static gboolean
has_no_dye (const DyeVariant *variant)
{
  for (guint i = 0; i < variant->choices->len; i++)
    if (dye_filter_find_dye (((const DyeChoice *) variant->choices->pdata[i])->effects, NULL))
      return FALSE;
  return TRUE;
}

void
dye_edit_shuffle (DyeSession *session, GRand *random)
{
  const DyeRecipe *recipe = session->now.recipe;
  const DyeVariant *model = dye_session_variant (session);
  g_autofree gboolean *locked = g_new (gboolean, recipe->parts->len);

  for (guint i = 0; i < recipe->parts->len; i++)
    locked[i] = dye_session_is_locked (session, recipe->parts->pdata[i]);
  for (int i = 0; i < SHUFFLE_TRIES && has_no_dye (model); i++)
    {
      g_autoptr (DyeVariant) mix = dye_variant_copy (model);

      if (deal (recipe, mix, locked, random))
        {
          /* Translators: the name of a variant that Shuffle made of ramps that were there. */
          insert (session, g_steal_pointer (&mix), recipe->variants->len, _ ("mix"));
          return;
        }
    }

  DyeVariant *variant = dye_variant_copy (model);
  g_autofree char *name = dye_variant_shuffle (variant, recipe, locked, random);

  insert (session, variant, recipe->variants->len, name);
}

/* Drops the names of @layer and what is in it, and those that no layer has any more. */
static void
forget_layer (GStrv *names, const DyeDocument *document, const DyeLayer *layer)
{
  g_auto (GStrv) old = g_steal_pointer (names);

  for (char **name = old; name != NULL && *name != NULL; name++)
    for (guint i = 1; i < document->layers->len; i++)
      {
        const DyeLayer *other = document->layers->pdata[i];

        if (dye_layer_matches (other, *name)
            && !(dye_layer_is_within (other, layer) && dye_name_equal (other->name, *name)))
          {
            dye_names_add (names, *name);
            break;
          }
      }
}

static gboolean
is_shown (DyeSession *session, const DyeLayer *layer)
{
  g_autoptr (DyeLook) look = dye_session_look (session, dye_session_variant (session));

  return look->shown[layer->index];
}

void
dye_edit_show_layer (DyeSession *session, const DyeLayer *layer, gboolean shown)
{
  DyeVariant *variant = dye_session_variant (session);

  dye_session_begin (session, NULL);
  forget_layer (&variant->show, session->document, layer);
  forget_layer (&variant->hide, session->document, layer);
  if (is_shown (session, layer) != shown)
    dye_names_add (shown ? &variant->show : &variant->hide, layer->name);
}

void
dye_edit_set_effects (DyeSession *session, gboolean of_part, DyeFilter *effects)
{
  DyeVariant *variant = dye_session_variant (session);

  dye_session_begin (session, of_part ? "part effects" : "effects");

  DyeFilter **slot =
      of_part ? &dye_variant_ensure_choice (variant, dye_session_part (session)->name)->effects
              : &variant->effects;

  dye_filter_unref (*slot);
  *slot = dye_filter_ref (effects);
}
