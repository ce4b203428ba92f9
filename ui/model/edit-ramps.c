#include "analysis/dyeing.h"
#include "analysis/naming.h"
#include "analysis/shading.h"
#include "model/edits.h"

static DyeRamp *
selected_ramp (const DyeSession *session)
{
  return dye_session_ramp (session, dye_session_part (session));
}

void
dye_edit_add_ramp (DyeSession *session, GRand *random)
{
  dye_session_begin (session, NULL);
  dye_variant_dye (dye_session_variant (session), dye_session_part (session),
                   dye_color_random (random));
}

void
dye_edit_duplicate_ramp (DyeSession *session)
{
  DyeVariant *variant = dye_session_variant (session);

  dye_session_begin (session, NULL);
  dye_variant_add_ramp (variant, dye_session_part (session), selected_ramp (session),
                        variant->name);
}

void
dye_edit_delete_ramp (DyeSession *session)
{
  const GPtrArray *variants = session->now.recipe->variants;
  const DyePart *part = dye_session_part (session);
  DyeRamp *ramp = selected_ramp (session);

  dye_session_begin (session, NULL);
  for (guint i = 0; i < variants->len; i++)
    {
      const DyeChoice *choice = dye_variant_find_choice (variants->pdata[i], part->name);

      if (choice != NULL)
        dye_names_remove (choice->ramps, ramp->name);
    }
  g_ptr_array_remove (part->ramps, ramp);
}

gboolean
dye_edit_rename_ramp (DyeSession *session, const char *name, GError **error)
{
  const DyePart *part = dye_session_part (session);
  DyeRamp *ramp = selected_ramp (session);
  g_autofree char *accepted = dye_name_accept (part->ramps, ramp, name, error);

  if (accepted == NULL)
    return FALSE;
  dye_session_begin (session, NULL);
  dye_recipe_rename_ramp (session->now.recipe, part, ramp, accepted);
  return TRUE;
}

void
dye_edit_keep_entry (DyeSession *session)
{
  dye_session_begin (session, NULL);
  selected_ramp (session)->entries[session->now.entry] = (DyeEntry){ .keep = TRUE };
}

void
dye_edit_choose_ramp (DyeSession *session, const DyeRamp *ramp, gboolean over)
{
  DyeVariant *variant = dye_session_variant (session);
  const DyePart *part = dye_session_part (session);

  if (!over && ramp == selected_ramp (session))
    return;
  dye_session_begin (session, NULL);

  DyeChoice *choice = dye_variant_ensure_choice (variant, part->name);

  if (!over || ramp == part->base)
    dye_variant_choose (variant, part, ramp);
  else if (!dye_names_remove (choice->ramps, ramp->name))
    dye_names_add (&choice->ramps, ramp->name);
}

void
dye_edit_set_color (DyeSession *session, DyeColor color, DyeReach reach)
{
  DyeVariant *variant = dye_session_variant (session);
  DyePart *part = dye_session_part (session);
  DyeRamp *ramp = selected_ramp (session);

  dye_session_begin (session, "color");
  if (ramp == part->base)
    ramp = dye_variant_add_ramp (variant, part, part->base, variant->name);
  dye_ramp_shade (ramp, part->base, session->now.entry, color, reach);
}
