#include "image/ramp.h"

DyeRamp *
dye_ramp_new (const char *name)
{
  DyeRamp *ramp = g_new0 (DyeRamp, 1);

  ramp->name = g_strdup (name);
  return ramp;
}

static void
append (DyeRamp *ramp, DyeEntry entry)
{
  /* Room is kept up to the next power of two. */
  if ((ramp->length & (ramp->length - 1)) == 0)
    ramp->entries = g_renew (DyeEntry, ramp->entries, MAX (2 * (gsize) ramp->length, 1));
  ramp->entries[ramp->length++] = entry;
}

DyeRamp *
dye_ramp_copy (const DyeRamp *ramp, const char *name)
{
  DyeRamp *copy = dye_ramp_new (name);

  for (guint i = 0; i < ramp->length; i++)
    append (copy, ramp->entries[i]);
  copy->keys = ramp->keys != NULL ? dye_ramp_copy (ramp->keys, NULL) : NULL;
  return copy;
}

DyeRamp *
dye_ramp_copy_distinct (const DyeRamp *ramp)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DyeRamp *copy = dye_ramp_new (NULL);

  for (guint i = 0; i < ramp->length; i++)
    {
      const DyeColor color = dye_color_opaque (ramp->entries[i].color);

      if (ramp->entries[i].color.a > 0 && g_hash_table_add (seen, dye_color_to_pointer (color)))
        dye_ramp_append (copy, color);
    }
  return copy;
}

void
dye_ramp_free (DyeRamp *ramp)
{
  if (ramp == NULL)
    return;
  dye_ramp_free (ramp->keys);
  g_free (ramp->name);
  g_free (ramp->entries);
  g_free (ramp);
}

void
dye_ramp_append (DyeRamp *ramp, DyeColor color)
{
  append (ramp, (DyeEntry){ .color = color });
}

void
dye_ramp_append_keep (DyeRamp *ramp)
{
  append (ramp, (DyeEntry){ .keep = TRUE });
}

void
dye_ramp_remove (DyeRamp *ramp, guint index)
{
  ramp->length--;
  memmove (ramp->entries + index, ramp->entries + index + 1,
           (ramp->length - index) * sizeof (DyeEntry));
}

int
dye_ramp_find (const DyeRamp *ramp, DyeColor color)
{
  for (guint i = 0; i < ramp->length; i++)
    if (!ramp->entries[i].keep && dye_color_equal (ramp->entries[i].color, color))
      return (int) i;
  return -1;
}

gboolean
dye_ramp_has_alpha (const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    if (ramp->entries[i].color.a < 255)
      return TRUE;
  return FALSE;
}

gboolean
dye_ramp_equal (const DyeRamp *a, const DyeRamp *b)
{
  return a->length == b->length
         && (a->length == 0 || memcmp (a->entries, b->entries, a->length * sizeof (DyeEntry)) == 0);
}

GPtrArray *
dye_ramps_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dye_ramp_free);
}
