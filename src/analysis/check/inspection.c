#include "analysis/check/inspection.h"

const char *const *
dye_finding_kinds (void)
{
  static const char *const names[DYE_N_FINDING_KINDS + 1] = {
    "error", "painted", "stray",         "missed",  "outside-palette", "near-duplicate", "unused",
    "fixed", "shared",  "partial-alpha", "profile", "precision",       "index-map",
  };

  return names;
}

static void
finding_clear (void *data)
{
  g_free (((DyeFinding *) data)->detail);
}

DyeInspection *
dye_inspection_new (const char *name)
{
  DyeInspection *inspection = g_new0 (DyeInspection, 1);

  inspection->name = g_strdup (name);
  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    {
      inspection->kinds[kind] = g_array_new (FALSE, FALSE, sizeof (DyeFinding));
      g_array_set_clear_func (inspection->kinds[kind], finding_clear);
    }
  return inspection;
}

void
dye_inspection_free (DyeInspection *inspection)
{
  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    g_array_unref (inspection->kinds[kind]);
  g_clear_pointer (&inspection->sprite, dye_sprite_free);
  g_free (inspection->name);
  g_free (inspection);
}

void
dye_inspection_add (DyeInspection *inspection, DyeFindingKind kind, DyeFinding finding)
{
  g_array_append_val (inspection->kinds[kind], finding);
}

gboolean
dye_inspection_passed (const DyeInspection *inspection)
{
  return inspection->kinds[DYE_FINDING_ERROR]->len == 0
         && inspection->kinds[DYE_FINDING_STRAY]->len == 0;
}

gsize
dye_inspection_count_findings (const DyeInspection *inspection)
{
  gsize count = 0;

  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    count += inspection->kinds[kind]->len;
  return count;
}

gulong
dye_inspection_count_pixels (const DyeInspection *inspection, DyeFindingKind kind)
{
  gulong count = 0;

  for (guint i = 0; i < inspection->kinds[kind]->len; i++)
    count += g_array_index (inspection->kinds[kind], DyeFinding, i).pixels.count;
  return count;
}

const DyePart *
dye_finding_part (const DyeInspection *inspection, const DyeFinding *finding)
{
  return finding->match != DYE_MATCH_FIXED
             ? inspection->sprite->recipe->parts->pdata[DYE_MATCH_PART (finding->match)]
             : NULL;
}
