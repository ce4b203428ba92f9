/* The parts of layered art: one for each layer, but one for all layers that are drawn in one ramp,
 * and for the layers of one name in all frames. */
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/finder-private.h"
#include "analysis/roles.h"
#include "base/names.h"

/* Two layers are drawn in one ramp when this share of the pixels of each have colours of the other.
 */
#define AKIN 0.8

typedef struct
{
  GStrv names; /* of the layers, as a recipe gives them */
  const DyeLayer *first;
  const DyeLayer *group; /* that holds them all */
  DyeCensus *census;
} Bundle;

static void
bundle_free (Bundle *bundle)
{
  g_strfreev (bundle->names);
  dye_census_free (bundle->census);
  g_free (bundle);
}

/* GIMP wants every name different, so the hair of a second frame is called "hair #1". */
static char *
name_in_recipe (const DyePane *pane)
{
  g_autoptr (GRegex) number = g_regex_new (" #[0-9]+$", 0, 0, NULL);
  g_autofree char *name = g_utf8_make_valid (pane->layer->name, -1);

  return pane->frames->kind == DYE_FRAMES_LAYERS
             ? g_regex_replace_literal (number, name, -1, 0, "", 0, NULL)
             : g_steal_pointer (&name);
}

static Bundle *
ensure_bundle (GPtrArray *bundles, GHashTable *by_name, const DyePane *pane)
{
  g_autofree char *name = name_in_recipe (pane);
  g_autofree char *key = dye_name_fold (name);
  Bundle *bundle = g_hash_table_lookup (by_name, key);

  if (bundle == NULL)
    {
      bundle = g_new (Bundle, 1);
      *bundle = (Bundle){ NULL, pane->layer, pane->layer, dye_census_new () };
      dye_names_add (&bundle->names, name);
      g_ptr_array_add (bundles, bundle);
      g_hash_table_insert (by_name, g_steal_pointer (&key), bundle);
    }
  return bundle;
}

static gboolean
is_drawn_in (const DyeCensus *census, const DyeCensus *other)
{
  gint64 all = 0, shared = 0;

  for (guint i = 0; i < census->length; i++)
    {
      all += census->rows[i].pixels.count;
      if (dye_census_find (other, census->rows[i].color, 0) != NULL)
        shared += census->rows[i].pixels.count;
    }
  return census->length <= DYE_MAX_ENTRIES && (double) shared >= AKIN * (double) all;
}

static DyeRole
role_by_name (const Bundle *bundle)
{
  g_autoptr (DyePart) part = dye_part_new (bundle->names[0]);

  return dye_part_role (part);
}

/* Trousers and boots stay apart even when they are drawn in one ramp, if their names say so. */
static gboolean
belong_together (const Bundle *a, const Bundle *b)
{
  if (!is_drawn_in (a->census, b->census) || !is_drawn_in (b->census, a->census)
      || a->census->length + b->census->length > DYE_MAX_ENTRIES)
    return FALSE;

  const DyeRole first = role_by_name (a), second = role_by_name (b);

  return first == second || first == DYE_ROLE_OTHER || second == DYE_ROLE_OTHER;
}

static void
absorb (Bundle *bundle, const Bundle *other)
{
  for (char **name = other->names; *name != NULL; name++)
    dye_names_add (&bundle->names, *name);
  for (guint i = 0; i < other->census->length; i++)
    {
      const DyeCensusRow *row = &other->census->rows[i];
      const guint own = dye_census_add (bundle->census, row->color, 0, 0, 0);

      bundle->census->rows[own].pixels.count += row->pixels.count - 1;
    }
  while (bundle->group->parent != NULL && !dye_layer_is_within (other->first, bundle->group))
    bundle->group = bundle->group->parent;
}

/* Several layers are called after their role, or the group that holds just them, or the first. */
static const char *
choose_name (const Bundle *bundle, const DyePart *part)
{
  const guint n_layers = g_strv_length (bundle->names);
  const DyeLayer *group = bundle->group;

  if (n_layers > 1 && dye_part_role (part) == DYE_ROLE_SKIN)
    return dye_role_name (DYE_ROLE_SKIN);
  if (n_layers > 1 && group->parent != NULL && group->children != NULL
      && group->children->len == n_layers)
    return group->name;
  return bundle->names[0];
}

static void
add_part (DyeRecipe *recipe, const Bundle *bundle)
{
  DyePart *part = dye_part_new (bundle->names[0]);

  part->layers = g_strdupv (bundle->names);
  dye_part_take_colors (part, bundle->census);

  char *name = dye_name_unused (recipe->parts, choose_name (bundle, part));

  g_free (part->name);
  part->name = name;
  g_ptr_array_add (recipe->parts, part);
}

void
dye_finder_find_in_layers (const DyeFinder *finder, DyeRecipe *recipe)
{
  g_autoptr (GPtrArray) bundles = g_ptr_array_new_with_free_func ((GDestroyNotify) bundle_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < finder->panes->len; i++)
    {
      const DyePane *pane = &g_array_index (finder->panes, DyePane, i);

      if (!pane->is_hidden)
        dye_census_add_ramp_colors (ensure_bundle (bundles, by_name, pane)->census, pane->picture);
    }
  for (guint i = 0; i < bundles->len; i++)
    {
      for (guint j = i + 1; j < bundles->len; j++)
        if (belong_together (bundles->pdata[i], bundles->pdata[j]))
          {
            absorb (bundles->pdata[i], bundles->pdata[j]);
            g_ptr_array_remove_index (bundles, j--);
          }
      add_part (recipe, bundles->pdata[i]);
    }
}
