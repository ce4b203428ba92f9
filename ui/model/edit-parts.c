#include "analysis/naming.h"
#include "analysis/propose.h"
#include "analysis/shading.h"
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

static gboolean
takes_the_rest (const DyeSession *session, const DyePart *part)
{
  if (part->layers != NULL)
    return g_strv_contains ((const char *const *) part->layers, "*");
  return dye_name_equal (part->name, DYE_DEFAULT_PART)
         || dye_document_find_layer (session->document, part->name, NULL) == NULL;
}

/* A part that takes whatever no other names would lose @layer to the first that does. */
static void
secure_layer (DyeSession *session, const DyeSprite *sprite, const DyeLayer *layer)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    if (dye_sprite_has_part_on (sprite, i, layer) && takes_the_rest (session, part_at (session, i)))
      list_layers (session, sprite, i, NULL);
}

static gboolean
are_rivals (const DyePart *a, const DyePart *b)
{
  if (a->mask != NULL || a->mask_image != NULL || b->mask != NULL || b->mask_image != NULL)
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

static void
remove_part (DyeSession *session, DyePart *part)
{
  const DyeRecipe *recipe = session->now.recipe;

  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeVariant *variant = recipe->variants->pdata[i];

      g_ptr_array_remove (variant->choices, dye_variant_find_choice (variant, part->name));
    }
  g_ptr_array_remove (recipe->parts, part);
}

void
dye_edit_delete_part (DyeSession *session)
{
  dye_session_begin (session, NULL);
  remove_part (session, dye_session_part (session));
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
    dye_names_add (&part->layers, takes_the_rest (session, part) ? "*" : part->name);
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      DyeChoice *choice = dye_variant_find_choice (recipe->variants->pdata[i], part->name);

      if (choice != NULL)
        {
          g_free (choice->part);
          choice->part = g_strdup (accepted);
        }
    }
  g_free (part->name);
  part->name = accepted;
  return TRUE;
}

/* Each ramp treats the new colour as it does the entry that is most like it. */
static void
add_entry (DyePart *part, DyeColor color)
{
  const int fixed = dye_ramp_find (part->fixed, color);

  if (fixed >= 0)
    dye_ramp_remove (part->fixed, fixed);
  if (part->base == NULL || dye_ramp_find (part->base, color) >= 0)
    return;

  const guint like = dye_ramp_find_nearest (part->base, color);

  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->entries[like].keep)
        dye_ramp_append_keep (ramp);
      else
        dye_ramp_append (ramp, dye_color_follow (color, part->base->entries[like].color,
                                                 ramp->entries[like].color));
    }
  dye_ramp_append (part->base, color);
}

/* Listing it as fixed keeps a tolerance, or a part without a base, from taking it back. */
static void
remove_entry (DyePart *part, guint entry, DyeColor color)
{
  if (part->base != NULL && dye_color_equal (part->base->entries[entry].color, color))
    {
      for (guint i = 0; i < part->ramps->len; i++)
        dye_ramp_remove (part->ramps->pdata[i], entry);
      dye_ramp_remove (part->base, entry);
    }
  dye_ramp_append (part->fixed, color);
}

static DyePart *
start_part (DyeSession *session, const DyeSprite *sprite, const DyeSpot *spot)
{
  DyePart *part = dye_part_new (spot->layer->name);
  const GPtrArray *layers = session->document->layers;

  part->base = dye_ramp_new (DYE_BASE);
  dye_ramp_append (part->base, spot->color);
  for (guint i = 1; i < layers->len; i++)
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
  append (session, part);
  return part;
}

static void
select_color (DyeSession *session, const DyePart *part, DyeColor color)
{
  guint index = session->now.part;

  g_ptr_array_find (session->now.recipe->parts, part, &index);
  dye_session_select (session, session->now.variant, index);
  if (part != NULL && part->base != NULL)
    dye_session_select_entry (session, dye_ramp_find (part->base, color));
}

gboolean
dye_edit_move_color (DyeSession *session, const DyeSpot *spot, int target, GError **error)
{
  const DyeSprite *sprite = dye_session_sprite (session);
  DyePart *owner =
      spot->match != DYE_MATCH_FIXED ? part_at (session, DYE_MATCH_PART (spot->match)) : NULL;
  DyePart *part = target >= 0 ? part_at (session, target) : NULL;

  if (part != NULL && part->base != NULL && part->base->length == DYE_MAX_ENTRIES)
    return dye_fail (error, _ ("“%s” is at the limit of 256 entries a ramp."), part->name);

  dye_session_begin (session, NULL);
  if (target == DYE_NEW_PART)
    part = start_part (session, sprite, spot);
  if (owner != NULL)
    remove_entry (owner, DYE_MATCH_ENTRY (spot->match), spot->color);
  if (target >= 0)
    add_entry (part, spot->color);
  if (target >= 0 && !dye_sprite_has_part_on (sprite, target, spot->layer))
    give_layer (session, sprite, target, spot->layer);
  if (owner != NULL && owner->base != NULL && owner->base->length == 0)
    remove_part (session, owner);
  select_color (session, part, spot->color);
  return TRUE;
}
