#include "analysis/learn/lesson.h"

#include "analysis/art.h"
#include "analysis/dyeing.h"
#include "analysis/learn/changes.h"
#include "analysis/learn/table.h"
#include "base/names.h"

DyeLesson *
dye_lesson_new (DyeDocument *document, const DyeLayer *top, GError **error)
{
  DyeSprite *original = dye_sprite_new_bare (document, NULL, error);

  if (original == NULL)
    return NULL;

  g_autoptr (DyeLesson) lesson = g_new (DyeLesson, 1);

  *lesson = (DyeLesson){
    .original = original,
    .top = top,
    .layers = dye_list_shown_layers (original, top),
    .names = g_ptr_array_new_with_free_func (g_free),
    .settled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .tables = dye_ramps_new (),
    .splits.lines = g_string_new (NULL),
  };
  if (lesson->layers->len == 0)
    return dye_fail_null (error, _ ("\"%s\" has no layers of art."), document->name);
  while (lesson->settled->len < lesson->layers->len)
    g_ptr_array_add (lesson->settled,
                     g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref));
  return g_steal_pointer (&lesson);
}

void
dye_lesson_free (DyeLesson *lesson)
{
  dye_sprite_free (lesson->original);
  g_ptr_array_unref (lesson->layers);
  g_ptr_array_unref (lesson->names);
  g_ptr_array_unref (lesson->settled);
  g_ptr_array_unref (lesson->tables);
  g_string_free (lesson->splits.lines, TRUE);
  g_free (lesson);
}

static gboolean
add_copy (DyeLesson *lesson, const char *name, const GPtrArray *changes, GError **error)
{
  if (dye_name_equal (name, DYE_BASE)
      || g_ptr_array_find_with_equal_func (lesson->names, name, (GEqualFunc) dye_name_equal, NULL))
    return dye_fail (error,
                     _ ("A ramp is named after its copy, and \"%s\" is taken. Rename the copy, or "
                        "give it as NAME=PATH."),
                     name);

  g_ptr_array_add (lesson->names, g_utf8_make_valid (name, -1));
  for (guint i = 0; i < lesson->layers->len; i++)
    g_ptr_array_add (lesson->settled->pdata[i],
                     dye_changes_settle (changes->pdata[i], name,
                                         ((const DyeLayer *) lesson->layers->pdata[i])->name,
                                         &lesson->splits));
  return TRUE;
}

gboolean
dye_lesson_study_image (DyeLesson *lesson, DyeDocument *copy, GError **error)
{
  g_autoptr (DyeSprite) sprite = dye_sprite_new_bare (copy, NULL, error);
  g_autoptr (GPtrArray) changes =
      sprite != NULL ? dye_changes_in_sprite (lesson->original, lesson->layers, sprite, error)
                     : NULL;
  DyeRamp *table = NULL;

  if (changes == NULL || !add_copy (lesson, copy->name, changes, error))
    return FALSE;
  if (lesson->layers->len == 1
      && !dye_learn_table (lesson->original->document, lesson->layers->pdata[0], sprite,
                           lesson->names->pdata[lesson->names->len - 1], &table, error))
    return FALSE;
  if (table != NULL)
    g_ptr_array_add (lesson->tables, table);
  return TRUE;
}

gboolean
dye_lesson_goes_by_index (const DyeLesson *lesson)
{
  return lesson->splits.n_pixels > 0 && lesson->tables->len == lesson->names->len;
}

gboolean
dye_lesson_study_layer (DyeLesson *lesson, const DyeLayer *copy, GError **error)
{
  g_autoptr (GPtrArray) changes = dye_changes_in_layer (lesson->original, lesson->top, copy, error);

  return changes != NULL && add_copy (lesson, copy->name, changes, error);
}

DyeRecipe *
dye_lesson_conclude (const DyeLesson *lesson, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();

  for (guint i = 0; i < lesson->layers->len; i++)
    {
      g_autofree char *name = g_utf8_make_valid (((DyeLayer *) lesson->layers->pdata[i])->name, -1);
      g_autoptr (DyePart) part =
          dye_lesson_goes_by_index (lesson)
              ? dye_part_new_for_table (name, lesson->original->document, lesson->tables)
              : dye_part_fit (name, lesson->settled->pdata[i], lesson->names, error);

      if (part == NULL)
        return NULL;
      if (part->base->length > 0)
        g_ptr_array_add (recipe->parts, g_steal_pointer (&part));
    }
  if (recipe->parts->len == 0)
    return dye_fail_null (error,
                          _ ("No colour of \"%s\" is changed, so there is nothing to learn."),
                          lesson->original->document->name);
  return g_steal_pointer (&recipe);
}

/* Once a recipe has variants of its own, a ramp's name no longer makes one. */
static void
add_to_variants (DyeRecipe *recipe, const DyePart *part, const DyeRamp *ramp)
{
  DyeVariant *variant = NULL;

  for (guint i = 0; i < recipe->variants->len; i++)
    if (dye_name_equal (((DyeVariant *) recipe->variants->pdata[i])->name, ramp->name))
      variant = recipe->variants->pdata[i];
  if (variant == NULL)
    {
      variant = dye_variant_new (ramp->name);
      g_ptr_array_add (recipe->variants, variant);
    }
  dye_variant_choose (variant, part, ramp);
}

DyePart *
dye_recipe_absorb (DyeRecipe *recipe, const DyeSprite *sprite, const DyePart *learnt,
                   GError **error)
{
  const DyeLayer *layer = dye_document_find_layer (sprite->document, learnt->name, NULL);
  const GArray *parts = dye_sprite_parts_on (sprite, layer);
  DyePart *part = parts->len == 1 ? recipe->parts->pdata[g_array_index (parts, guint, 0)] : NULL;

  if (parts->len == 0 && dye_recipe_find_part (recipe, learnt->name) < 0)
    {
      part = dye_part_copy (learnt);
      g_ptr_array_add (recipe->parts, part);
    }
  else if (part != NULL && part->base != NULL)
    dye_part_absorb (part, learnt);
  else
    return dye_fail_null (error,
                          _ ("The ramp needs exactly one part with a base on layer \"%s\" in the "
                             "image's recipe. Write the new recipe to a file instead."),
                          layer->name);

  for (guint i = 0; recipe->variants->len > 0 && i < learnt->ramps->len; i++)
    add_to_variants (recipe, part, learnt->ramps->pdata[i]);
  return part;
}
