/* Edits of the colours that the selected variant gives the selected part: its dye and its ramps. */
#include "analysis/dyeing.h"
#include "analysis/naming.h"
#include "analysis/palette-fit.h"
#include "analysis/roles.h"
#include "analysis/shading.h"
#include "analysis/wardrobe.h"
#include "effects/dye.h"
#include "model/edits.h"

#define COLOR_GESTURE "color"

/* NULL when the variant lays none. */
static DyeRamp *
laid_ramp (const DyeSession *session)
{
  const DyePart *part = dye_session_part (session);
  DyeRamp *ramp = dye_session_ramp (session, part);

  return ramp != part->base ? ramp : NULL;
}

static gboolean
find_dye (const DyeSession *session, DyeColor *color)
{
  return dye_filter_find_dye (dye_session_effects (session, dye_session_part (session)), color);
}

/* With NULL, the dye is taken off. The part's other effects stay. */
static void
set_dye (DyeSession *session, const DyeColor *color)
{
  DyeChoice *choice =
      dye_variant_ensure_choice (dye_session_variant (session), dye_session_part (session)->name);
  g_autoptr (DyeFilter) old = choice->effects;

  choice->effects = dye_filter_with_dye (old, color);
}

/* The colours of the part under @ramps and then a @dye. Either may be NULL. */
static DyeRamp *
try_colors (DyeSession *session, GStrv ramps, const DyeColor *dye)
{
  g_autoptr (DyeVariant) trial = dye_variant_new (NULL);
  DyeChoice *choice = dye_variant_ensure_choice (trial, dye_session_part (session)->name);

  choice->ramps = g_strdupv (ramps);
  choice->effects = dye_filter_with_dye (NULL, dye);
  return dye_session_colors (session, trial, session->now.part);
}

DyeRamp *
dye_session_shades (DyeSession *session)
{
  const DyeChoice *choice =
      dye_variant_find_choice (dye_session_variant (session), dye_session_part (session)->name);
  DyeColor dye;

  return try_colors (session, choice != NULL ? choice->ramps : NULL,
                     find_dye (session, &dye) ? &dye : NULL);
}

DyeColor
dye_session_part_color (DyeSession *session)
{
  DyeColor dye;

  if (find_dye (session, &dye))
    return dye;

  g_autoptr (DyeRamp) shades = dye_session_shades (session);

  return shades->entries[dye_session_main_entry (session)].color;
}

void
dye_edit_dye_part (DyeSession *session, DyeColor color)
{
  DyeRamp *ramp = laid_ramp (session);

  color = dye_color_opaque (color);
  dye_session_begin (session, COLOR_GESTURE);
  if (ramp == NULL || find_dye (session, NULL))
    {
      set_dye (session, &color);
      return;
    }

  g_autoptr (DyeRamp) dyed = try_colors (session, NULL, &color);

  memcpy (ramp->entries, dyed->entries, ramp->length * sizeof *ramp->entries);
}

/* Adds a copy of @colors to the part, and has the variant take that in the stead of all else. */
static DyeRamp *
add_ramp (DyeSession *session, const DyeRamp *colors, const char *wish)
{
  DyeVariant *variant = dye_session_variant (session);

  set_dye (session, NULL);
  return dye_variant_add_ramp (variant, dye_session_part (session), colors,
                               wish != NULL ? wish : variant->name);
}

/* The ramp in which single entries can be changed. */
static DyeRamp *
ensure_ramp (DyeSession *session)
{
  if (laid_ramp (session) != NULL && !find_dye (session, NULL))
    return laid_ramp (session);

  g_autoptr (DyeRamp) shades = dye_session_shades (session);

  return add_ramp (session, shades, NULL);
}

void
dye_edit_set_entry (DyeSession *session, DyeColor color)
{
  const DyeRamp *palette = session->now.recipe->palette;

  if (palette != NULL)
    {
      const guint8 alpha = color.a;

      color = palette->entries[dye_ramp_find_nearest (palette, color)].color;
      color.a = alpha;
    }
  dye_session_begin (session, COLOR_GESTURE);
  ensure_ramp (session)->entries[session->now.entry] = (DyeEntry){ color };
}

void
dye_edit_clear_part (DyeSession *session)
{
  dye_session_begin (session, NULL);
  set_dye (session, NULL);
  dye_variant_choose (dye_session_variant (session), dye_session_part (session), NULL);
}

void
dye_edit_clear_entry (DyeSession *session)
{
  dye_session_begin (session, NULL);
  ensure_ramp (session)->entries[session->now.entry] = (DyeEntry){ .keep = TRUE };
}

void
dye_edit_set_cycle (DyeSession *session, const DyeCycle *cycle)
{
  dye_session_begin (session, "cycle");
  dye_session_part (session)->cycle = *cycle;
}

void
dye_edit_add_ramp (DyeSession *session, GRand *random)
{
  g_autoptr (DyeRamp) choices =
      dye_part_suggest_colors (dye_session_part (session), session->now.recipe);

  /* A project's palette may have nothing that suits the part, such as no skin tone. */
  if (choices->length == 0)
    dye_ramp_append (choices, dye_part_main_color (dye_session_part (session)));

  g_autoptr (DyeRamp) dyed =
      try_colors (session, NULL, &choices->entries[g_rand_int (random) % choices->length].color);

  dye_session_begin (session, NULL);
  add_ramp (session, dyed, NULL);
}

void
dye_edit_duplicate_ramp (DyeSession *session)
{
  g_autoptr (DyeRamp) shades = dye_session_shades (session);
  const gboolean is_plain = laid_ramp (session) != NULL && !find_dye (session, NULL);

  dye_session_begin (session, NULL);
  add_ramp (session, is_plain ? laid_ramp (session) : shades, NULL);
}

/* Shades that follow each other in a ramp mostly touch in the art, so they are kept apart. */
static void
fit_ramp (DyeRamp *ramp, const DyeRamp *palette)
{
  g_autoptr (DyePaletteFit) fit = dye_palette_fit_new (palette, NULL);
  g_autoptr (DyeImage) strip = dye_image_new (ramp->length, 1, NULL);

  if (fit == NULL)
    return;
  for (guint i = 0; i < ramp->length; i++)
    strip->pixels[i] = ramp->entries[i].color;
  dye_palette_fit_study (fit, strip);
  for (guint i = 0; i < ramp->length; i++)
    dye_palette_fit_apply (fit, &ramp->entries[i].color, 1);
}

void
dye_edit_import_ramp (DyeSession *session, const DyeRamp *ramp)
{
  g_autoptr (DyeRamp) resampled = dye_ramp_resample (ramp, dye_session_part (session)->base);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  g_autofree char *name = ramp->name ? dye_name_accept (none, NULL, ramp->name, NULL) : NULL;

  if (session->now.recipe->palette != NULL)
    fit_ramp (resampled, session->now.recipe->palette);
  dye_session_begin (session, NULL);
  add_ramp (session, resampled, name);
}

void
dye_edit_delete_ramp (DyeSession *session)
{
  const GPtrArray *variants = session->now.recipe->variants;
  const DyePart *part = dye_session_part (session);
  DyeRamp *ramp = laid_ramp (session);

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
  DyeRamp *ramp = laid_ramp (session);
  g_autofree char *accepted = dye_name_accept (part->ramps, ramp, name, error);

  if (accepted == NULL)
    return FALSE;
  dye_session_begin (session, NULL);
  dye_recipe_rename_ramp (session->now.recipe, part, ramp, accepted);
  return TRUE;
}

void
dye_edit_choose_ramp (DyeSession *session, const DyeRamp *ramp, gboolean over)
{
  DyeVariant *variant = dye_session_variant (session);
  const DyePart *part = dye_session_part (session);

  if (!over && ramp == dye_session_ramp (session, part) && !find_dye (session, NULL))
    return;
  dye_session_begin (session, NULL);
  set_dye (session, NULL);

  DyeChoice *choice = dye_variant_ensure_choice (variant, part->name);

  if (!over || ramp == part->base)
    dye_variant_choose (variant, part, ramp);
  else if (!dye_names_remove (choice->ramps, ramp->name))
    dye_names_add (&choice->ramps, ramp->name);
}
