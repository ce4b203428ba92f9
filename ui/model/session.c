#include "model/session.h"

#include "analysis/naming.h"
#include "analysis/wardrobe.h"
#include "recipe/variants.h"

#define MOST_STEPS 200
#define GESTURE_PAUSE G_USEC_PER_SEC
#define PROPOSED_VARIANTS 3

/* What the image keeps besides the recipe: the locked parts, one name to a line, and a word for the
 * kind of art. */
#define LOCKS_KEY "studio-locks"
#define KIND_KEY "studio-kind"

static const char *const kind_words[] = {
  [DYE_ART_ANY] = NULL,
  [DYE_ART_PIXEL] = "pixel",
  [DYE_ART_PAINTED] = "painted",
};

static void
state_free (void *data)
{
  DyeState *state = data;

  dye_recipe_free (state->recipe);
  g_free (state);
}

DyePart *
dye_session_part (const DyeSession *session)
{
  const GPtrArray *parts = session->now.recipe->parts;

  return parts->len > 0 ? parts->pdata[session->now.part] : NULL;
}

DyeVariant *
dye_session_variant (const DyeSession *session)
{
  return session->now.recipe->variants->pdata[session->now.variant];
}

void
dye_session_select_entry (DyeSession *session, guint entry)
{
  const DyePart *part = dye_session_part (session);

  if (part == NULL || part->base == NULL)
    session->now.entry = 0;
  else if (entry == G_MAXUINT)
    session->now.entry = dye_session_main_entry (session);
  else
    session->now.entry = MIN (entry, part->base->length - 1);
  session->gesture = NULL;
}

void
dye_session_select (DyeSession *session, guint variant, guint part)
{
  DyeState *now = &session->now;
  const guint entry = part == now->part ? now->entry : G_MAXUINT;

  now->variant = MIN (variant, now->recipe->variants->len - 1);
  now->part = MIN (part, MAX (now->recipe->parts->len, 1) - 1);
  dye_session_select_entry (session, entry);
}

static gboolean
has_soft_part (const DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    if (dye_part_is_soft (recipe->parts->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
adopt (DyeSession *session, DyeRecipe *recipe)
{
  GPtrArray *variants = dye_variants_list (recipe, NULL);

  if (variants != NULL)
    {
      g_ptr_array_unref (recipe->variants);
      recipe->variants = variants;
    }
  if (recipe->variants->len == 0)
    g_ptr_array_add (recipe->variants, dye_variant_new (_ ("variant")));
  if (has_soft_part (recipe) && !dye_session_is_painted (session))
    dye_session_set_kind (session, DYE_ART_PAINTED);
  g_clear_pointer (&session->now.recipe, dye_recipe_free);
  session->now = (DyeState){ .recipe = recipe, .entry = G_MAXUINT, .serial = session->now.serial };
  dye_session_select (session, 0, 0);
}

static void
recall_choices (DyeSession *session)
{
  DyeDocument *document = session->document;

  if (document->host->recall == NULL)
    return;

  g_autofree char *locks = document->host->recall (document, LOCKS_KEY);
  g_autofree char *kind = document->host->recall (document, KIND_KEY);

  if (locks != NULL)
    session->locked = g_strsplit (locks, "\n", 0);
  for (guint i = 0; i < G_N_ELEMENTS (kind_words); i++)
    if (g_strcmp0 (kind, kind_words[i]) == 0)
      session->kind = (DyeArtKind) i;
}

void
dye_session_remember_choices (const DyeSession *session)
{
  DyeDocument *document = session->document;
  const gboolean has_locks = session->locked != NULL && session->locked[0] != NULL;
  g_autofree char *locks = has_locks ? g_strjoinv ("\n", session->locked) : NULL;

  document->host->remember (document, LOCKS_KEY, locks);
  document->host->remember (document, KIND_KEY, kind_words[session->kind]);
}

DyeSession *
dye_session_new (DyeDocument *document, DyeRecipe *recipe, const DyeArguments *arguments)
{
  DyeSession *session = g_new (DyeSession, 1);

  *session = (DyeSession){ .document = document,
                           .past = g_ptr_array_new_with_free_func (state_free),
                           .future = g_ptr_array_new_with_free_func (state_free) };
  dye_session_set_arguments (session, arguments);
  recall_choices (session);
  adopt (session, recipe);
  return session;
}

gboolean
dye_session_propose (DyeSession *session, GError **error)
{
  DyeFinder *finder = dye_session_finder (session, error);
  g_autoptr (GPtrArray) recipes = finder != NULL ? dye_finder_find (finder, NULL, error) : NULL;

  if (recipes == NULL)
    return FALSE;

  DyeRecipe *recipe = g_ptr_array_steal_index (recipes, 0);

  if (recipe->parts->len > 0)
    dye_recipe_propose_variants (recipe, PROPOSED_VARIANTS, 0);
  g_ptr_array_set_size (session->past, 0);
  g_ptr_array_set_size (session->future, 0);
  adopt (session, recipe);
  return TRUE;
}

void
dye_session_free (DyeSession *session)
{
  g_clear_pointer (&session->tied, dye_sprite_free);
  g_clear_pointer (&session->skeleton, dye_recipe_free);
  g_clear_pointer (&session->finder, dye_finder_free);
  dye_recipe_free (session->now.recipe);
  g_strfreev (session->locked);
  g_ptr_array_unref (session->past);
  g_ptr_array_unref (session->future);
  g_free (session->problem);
  g_free (session);
}

void
dye_session_begin (DyeSession *session, const char *gesture)
{
  const gint64 time = g_get_monotonic_time ();

  if (gesture == NULL || g_strcmp0 (gesture, session->gesture) != 0
      || time - session->gesture_time > GESTURE_PAUSE)
    {
      DyeState *before = g_memdup2 (&session->now, sizeof *before);

      before->recipe = dye_recipe_copy (before->recipe);
      g_ptr_array_add (session->past, before);
      g_ptr_array_set_size (session->future, 0);
      if (session->past->len > MOST_STEPS)
        g_ptr_array_remove_index (session->past, 0);
    }
  session->now.serial = ++session->last_serial;
  session->gesture = gesture;
  session->gesture_time = time;
}

static void
travel (DyeSession *session, GPtrArray *from, GPtrArray *to)
{
  if (from->len == 0)
    return;

  g_autofree DyeState *state = g_ptr_array_steal_index (from, from->len - 1);

  g_ptr_array_add (to, g_memdup2 (&session->now, sizeof *state));
  session->now = *state;
  session->gesture = NULL;
}

void
dye_session_undo (DyeSession *session)
{
  travel (session, session->past, session->future);
}

void
dye_session_redo (DyeSession *session)
{
  travel (session, session->future, session->past);
}

gboolean
dye_session_has_unsaved_edits (const DyeSession *session)
{
  return session->now.serial != session->saved_serial;
}

void
dye_session_replace (DyeSession *session, DyeRecipe *recipe)
{
  dye_session_begin (session, NULL);
  adopt (session, recipe);
}

DyeRamp *
dye_session_ramp (const DyeSession *session, const DyePart *part)
{
  const DyeChoice *choice = dye_variant_find_choice (dye_session_variant (session), part->name);
  const guint count = choice != NULL && choice->ramps != NULL ? g_strv_length (choice->ramps) : 0;

  return count > 0 ? dye_part_find_ramp (part, choice->ramps[count - 1]) : part->base;
}

DyeFilter *
dye_session_effects (const DyeSession *session, const DyePart *part)
{
  const DyeChoice *choice = dye_variant_find_choice (dye_session_variant (session), part->name);

  return choice != NULL ? choice->effects : NULL;
}

gboolean
dye_session_is_locked (const DyeSession *session, const DyePart *part)
{
  return session->locked != NULL
         && g_strv_contains ((const char *const *) session->locked, part->name);
}

void
dye_session_set_locked (DyeSession *session, const DyePart *part, gboolean locked)
{
  dye_names_remove (session->locked, part->name);
  if (locked)
    dye_names_add (&session->locked, part->name);
}
