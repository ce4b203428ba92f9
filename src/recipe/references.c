#include "recipe/references.h"

#include "base/names.h"
#include "formats/palette/palette.h"

#define HOST_PREFIX "gimp:"

static DyePalette *
read_from_host (const char *name, DyeDocument *document, GError **error)
{
  if (document == NULL || document->host->find_palette == NULL)
    return dye_fail_null (error,
                          _ ("GIMP's palette \"%s\" can only be read inside GIMP. Name its .gpl "
                             "file instead."),
                          name);

  DyeRamp *ramp = document->host->find_palette (document, name);
  if (ramp == NULL)
    {
      g_auto (GStrv) names = document->host->list_palettes (document);
      g_autofree char *hint = dye_name_suggest (name, (const char *const *) names);

      return dye_fail_null (error, _ ("GIMP has no palette \"%s\".%s"), name, hint);
    }

  DyePalette *palette = g_new0 (DyePalette, 1);
  g_clear_pointer (&ramp->name, g_free);
  palette->path = g_strconcat (name, ".gpl", NULL);
  palette->ramps = dye_ramps_new ();
  g_ptr_array_add (palette->ramps, ramp);
  return palette;
}

static DyePalette *
read_palette (const char *reference, const char *folder, const DyeRecipeContext *context,
              GError **error)
{
  const DyePaletteOptions options = { .format = context->format,
                                      .columns = context->columns,
                                      .reporter = context->reporter };

  if (g_str_has_prefix (reference, HOST_PREFIX))
    return read_from_host (reference + strlen (HOST_PREFIX), context->document, error);
  if (folder == NULL)
    return dye_fail_null (error, _ ("A stored recipe cannot refer to the file %s."), reference);

  DyePalette *palette =
      dye_palette_read (reference, g_str_equal (folder, ".") ? NULL : folder, &options, error);
  if (palette != NULL && context->outputs != NULL)
    dye_outputs_add_input (context->outputs, palette->path);
  return palette;
}

DyeRamp *
dye_reference_read_ramp (const char *reference, const char *folder, const char *name,
                         gboolean first, const DyeRecipeContext *context, GError **error)
{
  g_autoptr (DyePalette) palette = read_palette (reference, folder, context, error);

  if (palette == NULL)
    return NULL;

  const DyeRamp *ramp = palette->ramps->pdata[0];
  if (palette->ramps->len > 1 && (!first || ramp->name != NULL))
    return dye_fail_null (error,
                          _ ("%s holds %u ramps, and one is needed here. Pick it with #NAME, or "
                             "take them all with ramps=."),
                          reference, palette->ramps->len);
  return dye_ramp_copy (ramp, name);
}

static gboolean
has_same_entries (const DyeRamp *a, const DyeRamp *b)
{
  return a->length == b->length
         && memcmp (a->entries, b->entries, a->length * sizeof (DyeEntry)) == 0;
}

/* Adds the rows of a picture, or the only ramp of a file. */
static void
add_unnamed (DyePart *part, const DyePalette *palette, gboolean is_first, gboolean takes_base)
{
  g_autofree char *stem = dye_path_stem (palette->path);
  const GPtrArray *rows = palette->ramps;

  takes_base &= is_first && part->base == NULL;
  if (takes_base)
    part->base = dye_ramp_copy (rows->pdata[0], DYE_BASE);

  const guint skipped =
      takes_base
      || (rows->len > 1 && part->base != NULL && has_same_entries (rows->pdata[0], part->base));
  for (guint i = skipped; i < rows->len; i++)
    {
      const guint number = i - skipped + 1;
      g_autofree char *name = rows->len > 1 && is_first ? g_strdup_printf ("%u", number)
                              : rows->len - skipped > 1 ? g_strdup_printf ("%s-%u", stem, number)
                                                        : g_strdup (stem);

      g_ptr_array_add (part->ramps, dye_ramp_copy (rows->pdata[i], name));
    }
}

/* A ramp that its file calls the source is no variant: it leaves the list. */
static void
take_source (DyePart *part, guint from)
{
  for (guint i = from; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (!dye_name_equal (ramp->name, "source") && !dye_name_equal (ramp->name, DYE_BASE))
        continue;
      if (part->base == NULL)
        part->base = dye_ramp_copy (ramp, DYE_BASE);
      if (has_same_entries (ramp, part->base) || dye_name_equal (ramp->name, DYE_BASE))
        g_ptr_array_remove_index (part->ramps, i--);
    }
}

static gboolean
take_named_base (DyePart *part, const char *name, GError **error)
{
  for (guint i = 0; i < part->ramps->len; i++)
    if (dye_name_equal (((const DyeRamp *) part->ramps->pdata[i])->name, name))
      {
        part->base = dye_ramp_copy (part->ramps->pdata[i], DYE_BASE);
        return TRUE;
      }

  g_autofree char *hint = dye_name_suggest_among (name, part->ramps);
  return dye_fail (error, _ ("The palette has no ramp \"%s\" to be the base.%s"), name, hint);
}

gboolean
dye_part_add_palettes (DyePart *part, const char *const *references, const char *folder,
                       const char *base_name, const DyeRecipeContext *context, GError **error)
{
  const guint n_own = part->ramps->len;

  for (guint i = 0; references[i] != NULL; i++)
    {
      g_autoptr (DyePalette) palette = read_palette (references[i], folder, context, error);

      if (palette == NULL)
        return FALSE;
      if (((const DyeRamp *) palette->ramps->pdata[0])->name == NULL)
        add_unnamed (part, palette, i == 0, base_name == NULL);
      else
        for (guint j = 0; j < palette->ramps->len; j++)
          {
            const DyeRamp *ramp = palette->ramps->pdata[j];

            g_ptr_array_add (part->ramps, dye_ramp_copy (ramp, ramp->name));
          }
    }

  if (base_name != NULL && !take_named_base (part, base_name, error))
    return FALSE;
  take_source (part, n_own);
  part->seeks_base = part->base == NULL;
  return TRUE;
}

static gboolean
is_unused (const DyePart *part, guint entry)
{
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->length != part->base->length || !ramp->entries[entry].keep)
        return FALSE;
    }
  return part->base->entries[entry].keep;
}

void
dye_part_drop_unused (DyePart *part)
{
  for (guint entry = part->base != NULL ? part->base->length : 0; entry-- > 0;)
    if (is_unused (part, entry))
      {
        for (guint i = 0; i < part->ramps->len; i++)
          dye_ramp_remove (part->ramps->pdata[i], entry);
        dye_ramp_remove (part->base, entry);
      }
}
