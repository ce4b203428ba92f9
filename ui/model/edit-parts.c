/* Edits of the list of parts, and of the layers that each is on. */
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/propose.h"
#include "analysis/roles.h"
#include "base/names.h"
#include "model/edits.h"

static DyePart *
part_at (const DyeSession *session, guint index)
{
  return session->now.recipe->parts->pdata[index];
}

gboolean
dye_sprite_has_part_on (const DyeSprite *sprite, guint part, const DyeLayer *layer)
{
  const GArray *parts = dye_sprite_parts_on (sprite, layer);

  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    if (dye_sprite_has_part_on (sprite, part, layer->children->pdata[i]))
      return TRUE;
  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, guint, i) == part)
      return TRUE;
  return FALSE;
}

/* Spells out the layers that the part has in @sprite, but for those in @except. */
static void
list_layers (DyeSession *session, const DyeSprite *sprite, guint index, const DyeLayer *except)
{
  DyePart *part = part_at (session, index);

  g_strfreev (part->layers);
  part->layers = g_new0 (char *, 1);
  for (guint i = 1; i < session->document->layers->len; i++)
    {
      const DyeLayer *layer = session->document->layers->pdata[i];

      if (layer->children == NULL && !dye_layer_is_within (layer, except)
          && dye_sprite_has_part_on (sprite, index, layer))
        dye_names_add (&part->layers, layer->name);
    }
}

/* A part that takes whatever no other names would lose @layer to the first that does. */
static void
secure_layer (DyeSession *session, const DyeSprite *sprite, const DyeLayer *layer)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    if (dye_sprite_has_part_on (sprite, i, layer)
        && dye_part_takes_the_rest (part_at (session, i), session->document))
      list_layers (session, sprite, i, NULL);
}

static gboolean
are_rivals (const DyePart *a, const DyePart *b)
{
  if (dye_part_has_mask (a) || dye_part_has_mask (b))
    return FALSE;
  if (a->base == NULL || b->base == NULL)
    return TRUE;
  for (guint i = 0; i < a->base->length; i++)
    if (dye_ramp_find (b->base, a->base->entries[i].color) >= 0)
      return TRUE;
  return FALSE;
}

static void
give_layer (DyeSession *session, const DyeSprite *sprite, guint index, const DyeLayer *layer)
{
  DyePart *part = part_at (session, index);

  secure_layer (session, sprite, layer);
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    if (i != index && dye_sprite_has_part_on (sprite, i, layer)
        && are_rivals (part, part_at (session, i)))
      list_layers (session, sprite, i, layer);
  list_layers (session, sprite, index, layer);
  dye_names_add (&part->layers, layer->name);
}

void
dye_edit_assign_layer (DyeSession *session, const DyeLayer *layer, gboolean assigned)
{
  const DyeSprite *sprite = dye_session_sprite (session);

  dye_session_begin (session, NULL);
  if (assigned)
    give_layer (session, sprite, session->now.part, layer);
  else
    list_layers (session, sprite, session->now.part, layer);
}

/* Takes over @part, and selects it. */
static void
append (DyeSession *session, DyePart *part)
{
  GPtrArray *parts = session->now.recipe->parts;
  g_autofree char *wish = part->name;

  part->name = dye_name_unused (parts, wish);
  g_ptr_array_add (parts, part);
  dye_session_select (session, session->now.variant, parts->len - 1);
}

gboolean
dye_edit_add_part (DyeSession *session, const DyeLayer *layer, GError **error)
{
  DyeSprite *sprite = dye_session_sprite (session);
  DyePart *part = dye_propose_part (sprite, layer, error);

  if (part == NULL)
    return FALSE;
  dye_session_begin (session, NULL);
  secure_layer (session, sprite, layer);
  append (session, part);
  return TRUE;
}

static void
add_details (DyeSession *session, const DyeLayer *layer)
{
  DyeSprite *sprite = dye_session_sprite (session);
  DyePart *part = dye_propose_part (sprite, layer, NULL);

  if (part == NULL)
    return;
  g_free (part->name);
  part->name = g_strdup (dye_role_name (DYE_ROLE_DETAILS));
  if (layer != session->document->root)
    secure_layer (session, sprite, layer);
  append (session, part);
}

void
dye_session_add_details (DyeSession *session)
{
  const GPtrArray *layers = session->document->layers;
  const guint selected = session->now.part;

  if (dye_recipe_takes_all_layers (session->now.recipe))
    add_details (session, session->document->root);
  else
    for (guint i = 1; i < layers->len; i++)
      if (((const DyeLayer *) layers->pdata[i])->children == NULL)
        add_details (session, layers->pdata[i]);
  dye_session_select (session, session->now.variant, selected);
}

/* The same ramps, on no layer and no palette layer. */
static DyePart *
copy_colors (const DyePart *model)
{
  DyePart *part = dye_part_copy (model);

  g_clear_pointer (&part->palette_layer, g_free);
  g_clear_pointer (&part->where, g_free);
  g_strfreev (part->layers);
  part->layers = g_new0 (char *, 1);
  return part;
}

static void
copy_choices (const DyeRecipe *recipe, const DyePart *from, const DyePart *to)
{
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeChoice *model = dye_variant_find_choice (recipe->variants->pdata[i], from->name);

      if (model != NULL)
        {
          DyeChoice *choice = dye_variant_ensure_choice (recipe->variants->pdata[i], to->name);

          choice->ramps = g_strdupv (model->ramps);
          choice->effects = dye_filter_ref (model->effects);
        }
    }
}

void
dye_edit_duplicate_part (DyeSession *session)
{
  const DyePart *model = dye_session_part (session);

  dye_session_begin (session, NULL);
  append (session, copy_colors (model));
  copy_choices (session->now.recipe, model, dye_session_part (session));
}

void
dye_edit_delete_part (DyeSession *session)
{
  dye_session_begin (session, NULL);
  dye_recipe_remove_part (session->now.recipe, session->now.part);
  dye_session_select (session, session->now.variant, session->now.part);
}

gboolean
dye_edit_rename_part (DyeSession *session, const char *name, GError **error)
{
  const DyeRecipe *recipe = session->now.recipe;
  DyePart *part = dye_session_part (session);
  char *accepted = dye_name_accept (recipe->parts, part, name, error);

  if (accepted == NULL)
    return FALSE;
  dye_session_begin (session, NULL);

  /* Its old name was all that tied it to its layers. */
  if (part->layers == NULL)
    dye_names_add (&part->layers,
                   dye_part_takes_the_rest (part, session->document) ? "*" : part->name);
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      DyeChoice *choice = dye_variant_find_choice (recipe->variants->pdata[i], part->name);

      if (choice != NULL)
        {
          g_free (choice->part);
          choice->part = g_strdup (accepted);
        }
    }
  if (dye_names_remove (session->locked, part->name))
    dye_names_add (&session->locked, accepted);
  g_free (part->name);
  part->name = accepted;
  return TRUE;
}

/* Listing it as fixed keeps a tolerance, or a part without a base, from taking it back. */
static void
drop_color (DyePart *part, DyeColor color)
{
  const int entry = part->base != NULL ? dye_ramp_find (part->base, color) : -1;

  if (entry >= 0)
    dye_part_remove_entry (part, entry);
  if (dye_ramp_find (part->fixed, color) < 0)
    dye_ramp_append (part->fixed, color);
}

/* A part with no colours yet, on the layers where @spot's colour has meant what it does there. */
static int
start_part (DyeSession *session, const DyeSprite *sprite, const DyeSpot *spot)
{
  DyeRecipe *recipe = session->now.recipe;
  const GPtrArray *layers = session->document->layers;
  const gboolean is_flat = dye_recipe_takes_all_layers (recipe);
  DyePart *part = dye_recipe_add_empty_part (recipe, dye_color_word (spot->color));

  if (!is_flat)
    g_clear_pointer (&part->layers, g_strfreev);
  for (guint i = 1; !is_flat && i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (layer == spot->layer
          || (spot->match != DYE_MATCH_FIXED && layer->children == NULL
              && dye_sprite_has_part_on (sprite, DYE_MATCH_PART (spot->match), layer)))
        {
          secure_layer (session, sprite, layer);
          dye_names_add (&part->layers, layer->name);
        }
    }
  return (int) recipe->parts->len - 1;
}

gboolean
dye_edit_move_color (DyeSession *session, int target, const DyeSpot *spot, GError **error)
{
  const DyeSprite *sprite = dye_session_sprite (session);
  const guint count = sprite->recipe->parts->len;
  const DyePart *taker = target >= 0 ? part_at (session, target) : NULL;
  const guint owner = DYE_MATCH_PART (spot->match);

  if (taker != NULL && (taker->base == NULL || taker->base->length == DYE_MAX_ENTRIES))
    return dye_fail (error,
                     _ ("“%s” has more colours than a ramp holds, so it cannot take one more."),
                     taker->name);
  dye_session_begin (session, NULL);
  if (target == DYE_NEW_PART)
    target = start_part (session, sprite, spot);
  for (guint i = 0; i < count; i++)
    if ((int) i != target && dye_sprite_has_part_on (sprite, i, spot->layer)
        && (i == owner
            || (part_at (session, i)->base != NULL
                && dye_ramp_find (part_at (session, i)->base, spot->color) >= 0)))
      drop_color (part_at (session, i), spot->color);
  if (target >= 0)
    dye_part_add_entry (part_at (session, target), spot->color);
  if (taker != NULL && !dye_sprite_has_part_on (sprite, target, spot->layer))
    give_layer (session, sprite, target, spot->layer);
  dye_recipe_drop_empty_parts (session->now.recipe, &target);
  session->now.entry = G_MAXUINT;
  dye_session_select (session, session->now.variant,
                      target >= 0 ? (guint) target : session->now.part);
  return TRUE;
}
