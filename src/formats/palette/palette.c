/* References to palettes: finding the file, and picking ramps out of it by name. */
#include "formats/palette/palette.h"

#include "base/input.h"
#include "base/names.h"

static char *
locate (const char *reference, gsize length, const char *folder)
{
  g_autofree char *file = g_strndup (reference, length);

  if (folder == NULL || g_path_is_absolute (file))
    return g_steal_pointer (&file);
  return g_build_filename (folder, file, NULL);
}

/* Where FILE ends in @reference: at its end, or at the last "#" that leaves a file that exists. */
static gsize
measure_file (const char *reference, const char *folder)
{
  const char *last_mark = strrchr (reference, '#');

  for (gsize length = strlen (reference); length > 0; length--)
    if (reference[length] == '#' || reference[length] == '\0')
      {
        g_autofree char *path = locate (reference, length, folder);

        if (g_file_test (path, G_FILE_TEST_EXISTS))
          return length;
      }
  return last_mark != NULL && last_mark != reference ? (gsize) (last_mark - reference)
                                                     : strlen (reference);
}

char *
dye_palette_find_file (const char *reference, const char *folder)
{
  return locate (reference, measure_file (reference, folder), folder);
}

static const char *
last_part (const char *name)
{
  const char *slash = strrchr (name, '/');

  return slash != NULL && slash[1] != '\0' ? slash + 1 : name;
}

/* How a selector may fit a name, from the best way to the worst. */
typedef enum
{
  FIT_WHOLE,
  FIT_GROUP,
  FIT_END,
  FIT_INNER_GROUP,
  N_FITS,
} Fit;

static gboolean
fits (const char *selector, const char *name, Fit fit)
{
  g_autofree char *folded_selector = dye_name_fold (selector);
  g_autofree char *folded_name = dye_name_fold (name);
  g_autofree char *needle = g_strconcat ("/", folded_selector, "/", NULL);
  g_autofree char *whole = g_strconcat ("/", folded_name, "/", NULL);

  switch (fit)
    {
    case FIT_WHOLE:
      return g_str_equal (whole, needle);
    case FIT_GROUP:
      return g_str_has_prefix (whole, needle);
    case FIT_END:
      return g_str_has_suffix (whole, needle);
    default:
      return strstr (whole, needle) != NULL;
    }
}

static GPtrArray *
fail_unknown (const GPtrArray *ramps, const char *selector, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) known = g_ptr_array_new_with_free_func (g_free);

  /* The groups come first, since a list of choices is cut short. */
  for (guint i = 0; i < ramps->len; i++)
    {
      const char *name = ((DyeRamp *) ramps->pdata[i])->name;
      g_autofree char *group = g_strndup (name, strcspn (name, "/"));

      if (!g_hash_table_contains (seen, group))
        {
          g_hash_table_add (seen, group);
          g_ptr_array_add (known, g_steal_pointer (&group));
        }
    }
  for (guint i = 0; i < ramps->len; i++)
    {
      const char *name = ((DyeRamp *) ramps->pdata[i])->name;

      if (strchr (name, '/') != NULL)
        g_ptr_array_add (known, g_strdup (name));
    }
  g_ptr_array_add (known, NULL);

  g_autofree char *hint = dye_name_suggest (selector, (const char *const *) known->pdata);
  return dye_fail_null (error, _ ("There is no ramp or group called \"%s\".%s"), selector, hint);
}

static GPtrArray *
select_ramps (const GPtrArray *ramps, const char *selector, GError **error)
{
  g_autoptr (GPtrArray) chosen = dye_ramps_new ();

  if (((DyeRamp *) ramps->pdata[0])->name == NULL)
    return dye_fail_null (error, _ ("The file gives its ramps no names, so leave out \"#%s\"."),
                          selector);

  for (Fit fit = 0; fit < N_FITS; fit++)
    {
      for (guint i = 0; i < ramps->len; i++)
        {
          const DyeRamp *ramp = ramps->pdata[i];

          if (fits (selector, ramp->name, fit))
            g_ptr_array_add (chosen, dye_ramp_copy (ramp, ramp->name));
        }
      if (fit == FIT_END && chosen->len > 1)
        return dye_fail_null (error,
                              _ ("Several ramps are called \"%s\". Name one with its group, such "
                                 "as \"%s\" or \"%s\"."),
                              selector, ((DyeRamp *) chosen->pdata[0])->name,
                              ((DyeRamp *) chosen->pdata[1])->name);
      if (chosen->len > 0)
        return g_steal_pointer (&chosen);
    }
  return fail_unknown (ramps, selector, error);
}

static void
shorten_names (GPtrArray *ramps)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (((DyeRamp *) ramps->pdata[0])->name == NULL)
    return;
  for (guint i = 0; i < ramps->len; i++)
    {
      const char *end = last_part (((DyeRamp *) ramps->pdata[i])->name);

      if (!g_hash_table_add (seen, dye_name_fold (end)))
        g_hash_table_add (shared, dye_name_fold (end));
    }
  for (guint i = 0; i < ramps->len; i++)
    {
      char *name = ((DyeRamp *) ramps->pdata[i])->name;
      const char *end = last_part (name);
      g_autofree char *folded = dye_name_fold (end);

      if (!g_hash_table_contains (shared, folded))
        memmove (name, end, strlen (end) + 1);
    }
}

DyePalette *
dye_palette_read (const char *reference, const char *folder, const DyePaletteOptions *options,
                  GError **error)
{
  const gsize length = measure_file (reference, folder);
  const char *selector = reference + length + (reference[length] == '#');
  g_autoptr (DyePalette) palette = g_new0 (DyePalette, 1);

  palette->path = locate (reference, length, folder);

  g_autoptr (GBytes) bytes = dye_read_file (palette->path, error);
  g_autoptr (GPtrArray) all =
      bytes != NULL ? dye_palette_decode (bytes, palette->path, options, error) : NULL;
  if (all == NULL)
    return NULL;

  palette->ramps = *selector != '\0' ? select_ramps (all, selector, error) : g_ptr_array_ref (all);
  if (palette->ramps == NULL)
    {
      g_prefix_error (error, "%s: ", palette->path);
      return NULL;
    }
  if (!options->whole_names)
    shorten_names (palette->ramps);
  return g_steal_pointer (&palette);
}

void
dye_palette_free (DyePalette *palette)
{
  if (palette == NULL)
    return;
  g_free (palette->path);
  g_clear_pointer (&palette->ramps, g_ptr_array_unref);
  g_free (palette);
}

static gboolean
share_group (const DyeRamp *a, const DyeRamp *b)
{
  if (a->name == NULL || b->name == NULL)
    return TRUE;

  const gsize length = (gsize) (last_part (a->name) - a->name);
  return b->name + length == last_part (b->name) && strncmp (a->name, b->name, length) == 0;
}

GPtrArray *
dye_palette_resolve (const GPtrArray *ramps)
{
  GPtrArray *resolved = dye_ramps_new ();
  const DyeRamp *base = NULL;

  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];
      DyeRamp *copy = dye_ramp_new (ramp->name);

      if (base == NULL || !share_group (base, ramp))
        base = ramp;
      for (guint j = 0; j < ramp->length; j++)
        {
          const DyeEntry *entry =
              ramp->entries[j].keep && j < base->length ? &base->entries[j] : &ramp->entries[j];

          dye_ramp_append (copy, entry->keep ? (DyeColor){ 0 } : entry->color);
        }
      g_ptr_array_add (resolved, copy);
    }
  return resolved;
}
