#include "analysis/art.h"
#include "analysis/check/inspection.h"
#include "commands/palettes/strays.h"
#include "commands/recipe-options.h"

#define REPORT_VERSION 1

/* The JSON of a finding takes about a kilobyte of memory until all of it is printed. */
#define MOST_FINDINGS_IN_JSON 250000

static const char *const *
list_selectable (void)
{
  static const char *const kinds[] = { "stray", "outside-palette", "near-duplicate",
                                       "fixed", "shared",          "partial-alpha",
                                       NULL };

  return kinds;
}

static const char *const *
list_selectable_labels (void)
{
  static const char *const labels[] = { N_ ("Stray colours"),
                                        N_ ("Colours outside the palette"),
                                        N_ ("Near duplicates"),
                                        N_ ("Fixed colours"),
                                        N_ ("Shared colours"),
                                        N_ ("Half-transparent pixels"),
                                        NULL };

  return labels;
}

static const DyeOption options[] = {
  { .name = "select",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("_Select the pixels found"),
    .help = N_ ("In GIMP, select the strays; they then do not fail the command") },
  { .name = "select-kind",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "KIND",
    .label = N_ ("_Kind to select"),
    .help = N_ ("Which pixels to select"),
    .fallback = "stray",
    .choices = list_selectable,
    .choice_labels = list_selectable_labels },
  { .name = "all",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("List _all findings"),
    .help = N_ ("Do not cut long lists short") },
  { .name = "json",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Write the report as JSON") },
  { NULL },
};

static gboolean
inspect (DyeJob *job, guint index, DyeInspection *inspection, GError **error)
{
  g_autoptr (DyeDocument) document = dye_job_open (job, index, error);

  inspection->sprite = document != NULL ? dye_job_new_sprite (job, document, error) : NULL;
  if (inspection->sprite == NULL)
    return FALSE;
  if (inspection->sprite->recipe->parts->len == 0)
    dye_warn (job->reporter,
              _ ("\"%s\" has no parts, so every colour is fixed and none can be a stray. Add a "
                 "palette layer, or give --recipe or --palette."),
              inspection->name);

  g_autoptr (GPtrArray) layers =
      dye_art_layers (inspection->sprite, dye_arguments_has (job->arguments, "hidden"));
  return dye_inspect_colors (inspection, layers, error)
         && dye_sprite_check_matched (inspection->sprite, error)
         && dye_inspect_image (inspection, error);
}

/* What is wrong with the sprite or its recipe becomes a finding. */
static DyeInspection *
check_input (DyeJob *job, guint index, GError **error)
{
  const DyeInput *input = job->inputs->pdata[index];
  g_autoptr (DyeInspection) inspection = dye_inspection_new (input->name);
  g_autoptr (GError) fault = NULL;

  if (inspect (job, index, inspection, &fault))
    return g_steal_pointer (&inspection);
  if (fault->domain == DYE_ERROR && fault->code != DYE_ERROR_INPUT
      && fault->code != DYE_ERROR_UNMATCHED)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  dye_inspection_add (inspection, DYE_FINDING_ERROR,
                      (DyeFinding){ .detail = g_strdup (fault->message) });
  return g_steal_pointer (&inspection);
}

/* Why @inspection failed, for those who only see the error. */
static char *
summarize (const DyeInspection *inspection)
{
  const GArray *errors = inspection->kinds[DYE_FINDING_ERROR];

  if (errors->len > 0)
    return g_strdup (g_array_index (errors, DyeFinding, 0).detail);
  if (inspection->kinds[DYE_FINDING_PAINTED]->len > 0)
    return g_strdup_printf (
        _ ("\"%s\" is painted art, which ramps do not suit. Pick its parts with "
           "the parts command or in the studio, and dye them."),
        inspection->name);

  const gulong count = dye_inspection_count_pixels (inspection, DYE_FINDING_STRAY);
  const DyeFinding *first = &g_array_index (inspection->kinds[DYE_FINDING_STRAY], DyeFinding, 0);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "\"%s\" has %lu stray pixel: %s on layer \"%s\" at %d, %d. Mend it with snap, "
                   "or list its colour in fixed= if it is meant.",
                   "\"%s\" has %lu stray pixels, such as %s on layer \"%s\" at %d, %d. Mend them "
                   "with snap, or list the colours that are meant in fixed=.",
                   count),
      inspection->name, count, dye_color_name (first->color).text, first->layer->name,
      first->pixels.x, first->pixels.y);
}

static gboolean
wants_selection (const DyeJob *job)
{
  return dye_arguments_has (job->arguments, "select");
}

static gboolean
select_pixels (DyeJob *job, const DyeInspection *inspection, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "select-kind");
  DyeFindingKind kind = 0;

  while (!g_str_equal (dye_finding_kinds ()[kind], name))
    kind++;
  return dye_inspection_select (inspection, kind, error);
}

static void
print_json (JsonArray *sprites, gboolean passed, GString *out)
{
  g_autoptr (JsonObject) report = json_object_new ();

  json_object_set_int_member (report, "version", REPORT_VERSION);
  json_object_set_boolean_member (report, "passed", passed);
  json_object_set_array_member (report, "sprites", json_array_ref (sprites));

  g_autofree char *text = dye_json_print (report);
  g_string_append (out, text);
}

static gboolean
run (DyeJob *job, GError **error)
{
  const gboolean all = dye_arguments_has (job->arguments, "all");
  const gboolean as_json = dye_arguments_has (job->arguments, "json");
  g_autoptr (JsonArray) sprites = json_array_new ();
  g_autoptr (GString) failures = g_string_new (NULL);
  gboolean has_selected = FALSE;
  gsize n_findings = 0;

  if (wants_selection (job) && job->in_program)
    return dye_fail_usage (error, _ ("--select only works on an image that is open in GIMP."));

  for (guint i = 0; i < job->inputs->len; i++)
    {
      g_autoptr (DyeInspection) inspection = check_input (job, i, error);

      if (inspection == NULL)
        return FALSE;

      n_findings += dye_inspection_count_findings (inspection);
      if (as_json && all && n_findings > MOST_FINDINGS_IN_JSON)
        return dye_fail (error,
                         _ ("There are more findings than the limit of %d that --json lists with "
                            "--all. Leave out one of the two."),
                         MOST_FINDINGS_IN_JSON);

      g_autofree char *why = dye_inspection_passed (inspection) ? NULL : summarize (inspection);
      if (why != NULL)
        g_string_append_printf (failures, "%s%s", failures->len > 0 ? "\n" : "", why);
      if (as_json)
        dye_inspection_to_json (inspection, all, dye_json_append_object (sprites));
      else
        dye_inspection_print (inspection, all, g_string_append (job->report, i > 0 ? "\n" : ""));

      has_selected = wants_selection (job) && inspection->kinds[DYE_FINDING_ERROR]->len == 0;
      if (has_selected && !select_pixels (job, inspection, error))
        return FALSE;
    }
  if (as_json)
    print_json (sprites, failures->len == 0, job->report);

  /* A command that fails changes nothing, which would undo the selection. */
  return failures->len == 0 || has_selected || dye_fail (error, "%s", failures->str);
}

const DyeCommand dye_command_check = {
  .name = "check",
  .label = N_ ("Chec_k Sprite..."),
  .summary = N_ ("Find what will go wrong when a sprite is recoloured"),
  .description = N_ ("Lists strays, near duplicates, unused base entries, fixed and shared "
                     "colours, those outside the project's palette, partial alpha, and what a game "
                     "will show differently, each with its "
                     "layer, count and position. Strays and recipe errors fail the check; the rest "
                     "is information."),
  .usage = "IN... [--json]",
  .examples = "spritedye check witch.xcf --recipe witch.dye\n"
              "spritedye check sheets/*.png --palette teams.png --json\n",
  .options = { dye_stray_options, dye_hidden_options, options, dye_recipe_options,
               dye_frame_options },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};
