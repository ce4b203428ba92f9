/* Findings as a report for people. */
#include "analysis/check/inspection.h"

/* How many findings of one kind are listed. More are of those that an artist mends one by one. */
#define MOST_LISTED 20
#define MOST_LISTED_TO_MEND 10000

static const char *const headings[DYE_N_FINDING_KINDS] = {
  [DYE_FINDING_ERROR] = N_ ("Errors:"),
  [DYE_FINDING_PAINTED] = N_ ("Painted art, which ramps do not suit:"),
  [DYE_FINDING_STRAY] = N_ ("Strays, which recolouring will leave behind:"),
  [DYE_FINDING_MISSED] = N_ ("Colours that just miss an unused base entry, and so never change:"),
  [DYE_FINDING_OUTSIDE_PALETTE] = N_ ("Colours that are not in the project's palette:"),
  [DYE_FINDING_NEAR_DUPLICATE] = N_ ("Near duplicates, which look alike but recolour apart:"),
  [DYE_FINDING_UNUSED] = N_ ("Base entries that the art never uses:"),
  [DYE_FINDING_FIXED] = N_ ("Fixed colours, which no ramp changes:"),
  [DYE_FINDING_SHARED] =
      N_ ("Colours shared between parts, which only layers or masks keep apart:"),
  [DYE_FINDING_PARTIAL_ALPHA] = N_ ("Partial alpha:"),
  [DYE_FINDING_PROFILE] = N_ ("Colour profile:"),
  [DYE_FINDING_PRECISION] = N_ ("Precision:"),
  [DYE_FINDING_INDEX_MAP] = N_ ("Index map:"),
};

static char *
explain_nearness (const DyeFinding *finding, const DyePart *part)
{
  const int steps = dye_color_steps (finding->color, finding->near);
  const DyeColorName near = dye_color_name (finding->near);

  if (part == NULL)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "It is %d step from %s.", "It is %d steps from %s.", steps),
        steps, near.text);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "It is %d step from %s in the base of part \"%s\".",
                                       "It is %d steps from %s in the base of part \"%s\".", steps),
                          steps, near.text, part->name);
}

static char *
explain_miss (const DyeInspection *inspection, const DyeFinding *finding)
{
  g_autofree char *nearness = explain_nearness (finding, dye_finding_part (inspection, finding));
  g_autofree char *remedy = g_strdup_printf (_ ("Snap or bake with --tolerance %d to mend it."),
                                             inspection->mending_tolerance);

  return g_strjoin (" ", nearness, remedy, NULL);
}

static char *
explain_index_map (const DyeFinding *finding)
{
  if (finding->difference < 0)
    return g_strdup_printf (_ ("The sprite bakes, but cannot be an index map. %s"),
                            finding->detail);

  g_autofree char *size = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "The largest difference from the bake is %d step.",
                   "The largest difference from the bake is %d steps.", finding->difference),
      finding->difference);
  return g_strjoin (" ", size, finding->detail, NULL);
}

char *
dye_finding_explain (const DyeInspection *inspection, DyeFindingKind kind,
                     const DyeFinding *finding)
{
  const DyePart *part = dye_finding_part (inspection, finding);

  if (kind == DYE_FINDING_INDEX_MAP)
    return explain_index_map (finding);
  if (finding->detail != NULL)
    return g_strdup (finding->detail);
  if (kind == DYE_FINDING_MISSED)
    return explain_miss (inspection, finding);
  if (kind == DYE_FINDING_OUTSIDE_PALETTE && finding->near.a > 0)
    return g_strdup_printf (_ ("The palette's nearest colour is %s."),
                            dye_color_name (finding->near).text);
  if (finding->near.a > 0)
    return explain_nearness (finding, part);
  if (kind == DYE_FINDING_UNUSED)
    return g_strdup_printf (_ ("It is entry %u of part \"%s\"."),
                            DYE_MATCH_ENTRY (finding->match) + 1, part->name);
  if (kind == DYE_FINDING_PRECISION)
    return g_strdup (_ ("These lie between the values that 8 bits hold."));
  return NULL;
}

static void
print_place (const DyeFinding *finding, GString *out)
{
  const DyeCount *pixels = &finding->pixels;

  if (pixels->count == 0)
    g_string_append_printf (out, _ ("Layer \"%s\", no pixels."), finding->layer->name);
  else
    g_string_append_printf (out,
                            g_dngettext (GETTEXT_PACKAGE, "Layer \"%s\", %u pixel at %d, %d.",
                                         "Layer \"%s\", %u pixels, the first at %d, %d.",
                                         pixels->count),
                            finding->layer->name, pixels->count, pixels->x, pixels->y);
}

static void
print_finding (const DyeInspection *inspection, DyeFindingKind kind, const DyeFinding *finding,
               GString *out)
{
  g_autofree char *meaning = dye_finding_explain (inspection, kind, finding);

  g_string_append (out, "  ");
  if (finding->color.a > 0)
    g_string_append_printf (out, "%s  ", dye_color_name (finding->color).text);
  if (finding->layer != NULL)
    print_place (finding, out);
  if (meaning != NULL)
    g_string_append_printf (out, "%s%s", finding->layer != NULL ? " " : "", meaning);
  g_string_append_c (out, '\n');
}

static void
print_kind (const DyeInspection *inspection, DyeFindingKind kind, gboolean all, GString *out)
{
  const GArray *findings = inspection->kinds[kind];
  const gboolean is_to_mend = (kind == DYE_FINDING_STRAY || kind == DYE_FINDING_OUTSIDE_PALETTE)
                              && inspection->kinds[DYE_FINDING_PAINTED]->len == 0
                              && !dye_sprite_has_soft_parts (inspection->sprite, NULL);
  const guint most = is_to_mend ? MOST_LISTED_TO_MEND : MOST_LISTED;
  const guint listed = all ? findings->len : MIN (findings->len, most);

  g_string_append_printf (out, "\n%s\n", _ (headings[kind]));
  for (guint i = 0; i < listed; i++)
    print_finding (inspection, kind, &g_array_index (findings, DyeFinding, i), out);
  if (listed < findings->len)
    {
      g_autofree char *rest = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "There is %u more, which --all lists.",
                       "There are %u more, which --all lists.", findings->len - listed),
          findings->len - listed);

      g_string_append_printf (out, "  %s\n", rest);
    }
}

void
dye_inspection_print (const DyeInspection *inspection, gboolean all, GString *out)
{
  g_string_append_printf (out,
                          dye_inspection_passed (inspection) ? _ ("\"%s\" passes the check.")
                                                             : _ ("\"%s\" fails the check."),
                          inspection->name);
  g_string_append_c (out, '\n');
  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    if (inspection->kinds[kind]->len > 0)
      print_kind (inspection, kind, all, out);
}
