#include "commands/variants/bake-run.h"

#include "base/parallel.h"
#include "commands/recipe-options.h"
#include "commands/variants/bake-names.h"
#include "commands/variants/bake-reports.h"
#include "commands/variants/bake-sprite.h"
#include "commands/variants/contact-sheet.h"
#include "recolor/cycling.h"

typedef struct
{
  DyeJob *job;
  const DyeRecipe *recipe;        /* may be NULL */
  DyeContactSheet *contact_sheet; /* may be NULL */
  gboolean *is_claimed;           /* by input: the names of its files are reserved */
  DyeFileStems *rival_stems;      /* the files of the inputs that were reserved first */
  GPtrArray *problems;            /* by input: a GError, or NULL */
  gboolean *is_unmatched;         /* by input: it has been copied or skipped */
  DyeReports *reports;
} Run;

/* What is to be made of one input, from when it is opened until its files are written. */
typedef struct
{
  DyeSprite *sprite;
  GPtrArray *variants;
  GStrv stems;
  DyeBake *files; /* NULL when only a contact sheet is made */
} Order;

static void
problem_free (void *problem)
{
  g_clear_error ((GError **) &problem);
}

static void
run_clear (Run *run)
{
  g_clear_pointer (&run->contact_sheet, dye_contact_sheet_free);
  g_free (run->is_claimed);
  g_free (run->is_unmatched);
  dye_file_stems_free (run->rival_stems);
  g_ptr_array_unref (run->problems);
  dye_reports_free (run->reports);
}

static void
order_clear (Order *order)
{
  g_clear_pointer (&order->files, dye_bake_free);
  g_strfreev (order->stems);
  g_clear_pointer (&order->variants, g_ptr_array_unref);
  g_clear_pointer (&order->sprite, dye_sprite_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Order, order_clear)

static DyeSprite *
tie_recipe (const DyeJob *job, DyeDocument *document, const DyeRecipe *recipe, GError **error)
{
  const DyeSpriteOptions options = dye_job_sprite_options (job);

  return dye_sprite_new (document, recipe, &options, job->reporter, error);
}

static gboolean
name_files (Order *order, DyeJob *job, guint index, GError **error)
{
  if (!dye_check_has_variants (order->variants, error))
    return FALSE;
  if (!dye_arguments_has (job->arguments, "output"))
    return TRUE;

  order->stems = g_new0 (char *, order->variants->len + 1);
  for (guint i = 0; i < order->variants->len; i++)
    order->stems[i] =
        dye_bake_name_file (job, index, ((const DyeVariant *) order->variants->pdata[i])->name);
  order->files = dye_bake_start (job, index, order->sprite, order->variants, order->stems, error);
  return order->files != NULL;
}

static gboolean
plan_variants (Order *order, const Run *run, DyeJob *job, guint index, DyeDocument *document,
               GError **error)
{
  order->sprite = run->recipe != NULL ? tie_recipe (job, document, run->recipe, error)
                                      : dye_job_new_colored_sprite (job, document, error);
  if (order->sprite != NULL && dye_sprite_play_cycles (order->sprite, error))
    order->variants = dye_job_list_variants (job, order->sprite->recipe, error);
  return order->variants != NULL && name_files (order, job, index, error);
}

/* The art as it is drawn, under the name of each variant. */
static gboolean
plan_copies (Order *order, const Run *run, DyeJob *job, guint index, DyeDocument *document,
             GError **error)
{
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();
  g_autoptr (DyeRecipe) recipe = run->recipe != NULL ? dye_recipe_copy (run->recipe)
                                                     : dye_job_read_recipe (job, document, error);
  g_autoptr (GPtrArray) named = recipe != NULL ? dye_job_list_variants (job, recipe, error) : NULL;

  if (named == NULL)
    return FALSE;
  order->variants = dye_variants_new ();
  for (guint i = 0; i < named->len; i++)
    g_ptr_array_add (order->variants,
                     dye_variant_new (((const DyeVariant *) named->pdata[i])->name));
  order->sprite = tie_recipe (job, document, no_parts, error);
  return order->sprite != NULL && name_files (order, job, index, error);
}

static gboolean
claim (const Order *order, Run *run, guint index, GError **error)
{
  if (order->files == NULL || run->is_claimed[index])
    return TRUE;
  run->is_claimed[index] = TRUE;
  return dye_bake_claim (order->files, error);
}

static gboolean
fill_order (const Order *order, Run *run, guint index, GError **error)
{
  return claim (order, run, index, error)
         && (order->files == NULL || dye_bake_write (order->files, error))
         && (run->contact_sheet == NULL
             || dye_contact_sheet_add (run->contact_sheet, index, order->sprite, order->variants,
                                       error));
}

/* @job is the run's, or a copy of it with another reporter. */
static gboolean
bake_input (Run *run, DyeJob *job, guint index, GError **error)
{
  const char *unmatched = dye_arguments_text (job->arguments, "unmatched");
  g_autoptr (DyeDocument) document = dye_job_open (job, index, error);
  g_autoptr (GError) problem = NULL;
  g_auto (Order) variants = { NULL };
  g_auto (Order) copies = { NULL };

  if (document == NULL)
    return FALSE;
  if (plan_variants (&variants, run, job, index, document, &problem)
      && fill_order (&variants, run, index, &problem))
    return TRUE;
  if (!g_error_matches (problem, DYE_ERROR, DYE_ERROR_UNMATCHED) || g_str_equal (unmatched, "fail"))
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }

  run->is_unmatched[index] = TRUE;
  return g_str_equal (unmatched, "skip")
         || (plan_copies (&copies, run, job, index, document, error)
             && fill_order (&copies, run, index, error));
}

/* Only a wrong command line or the user stops the other sprites. */
static gboolean
bake_among_others (guint index, void *data, GError **error)
{
  Run *run = data;
  DyeJob job = *run->job;
  GError **problem = (GError **) &run->problems->pdata[index];

  job.reporter = dye_reports_begin (run->reports);
  if (!dye_file_stems_made (run->rival_stems, &job, index))
    bake_input (run, &job, index, problem);

  /* A sprite that is copied or skipped would only warn of each part that it lacks. */
  if (!dye_reports_end (job.reporter, !run->is_unmatched[index], error))
    return FALSE;
  if (!g_error_matches (*problem, DYE_ERROR, DYE_ERROR_USAGE)
      && !g_error_matches (*problem, DYE_ERROR, DYE_ERROR_CANCELLED))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (problem));
  return FALSE;
}

typedef struct
{
  Run *run;
  const gboolean *may_clash;
} Rivals;

/* A sprite's variants are known only once it is open. One that is bad is reported in its turn. */
static gboolean
claim_if_rival (guint index, void *data, GError **error)
{
  const Rivals *rivals = data;
  Run *run = rivals->run;
  DyeJob job = *run->job;

  if (!rivals->may_clash[index])
    return TRUE;
  job.reporter = NULL;

  g_autoptr (DyeDocument) document = dye_job_open (&job, index, NULL);
  g_auto (Order) order = { NULL };
  if (!dye_progress (run->job->reporter, 0, 1, error))
    return FALSE;
  if (document == NULL || !plan_variants (&order, run, &job, index, document, NULL))
    return TRUE;
  dye_file_stems_add (run->rival_stems, order.stems, index);
  return claim (&order, run, index, error);
}

/* Inside GIMP, only this thread may report. */
static gboolean
for_each_input (const DyeJob *job, DyeTask task, void *data, GError **error)
{
  gboolean thread_safe = job->in_program;

  for (guint i = 0; i < job->inputs->len; i++)
    thread_safe &= ((const DyeInput *) job->inputs->pdata[i])->thread_safe;
  return (thread_safe ? dye_parallel_for : dye_serial_for) (job->inputs->len, task, data, error);
}

/* Then the cause is not in any sprite, but in the recipe or the options. */
static gboolean
all_failed_alike (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    if (problems->pdata[i] == NULL
        || !g_str_equal (((const GError *) problems->pdata[i])->message,
                         ((const GError *) problems->pdata[0])->message))
      return FALSE;
  return TRUE;
}

static gboolean
report_problems (const Run *run, GError **error)
{
  GError **problems = (GError **) run->problems->pdata;
  const guint count = run->problems->len;
  gboolean any_unmatched = FALSE;
  guint n_failed = 0;

  if (all_failed_alike (run->problems))
    return dye_fail (error, "%s", problems[0]->message);

  for (guint i = 0; i < count; i++)
    if (problems[i] != NULL)
      {
        dye_job_blame_input (run->job, i, &problems[i]);
        dye_report (run->job->reporter, DYE_MESSAGE_ERROR, "%s", problems[i]->message);
        any_unmatched |= g_error_matches (problems[i], DYE_ERROR, DYE_ERROR_UNMATCHED);
        n_failed++;
      }
  if (any_unmatched)
    dye_note (
        run->job->reporter,
        _ ("Sprites that have none of the parts can be copied or skipped, with --unmatched."));
  return n_failed == 0
         || dye_fail (error, _ ("%u of the %u sprites could not be baked."), n_failed, count);
}

static gboolean
bake_several (Run *run, GError **error)
{
  g_autofree gboolean *may_clash = g_new0 (gboolean, run->job->inputs->len);

  if (dye_arguments_has (run->job->arguments, "output")
      && !(dye_bake_find_rivals (run->job, may_clash, error)
           && for_each_input (run->job, claim_if_rival, &(Rivals){ run, may_clash }, error)))
    return FALSE;
  return for_each_input (run->job, bake_among_others, run, error) && report_problems (run, error);
}

static void
note_unmatched (const Run *run)
{
  int count = 0;

  for (guint i = 0; i < run->job->inputs->len; i++)
    count += run->is_unmatched[i];
  if (count == 0)
    return;
  if (g_str_equal (dye_arguments_text (run->job->arguments, "unmatched"), "skip"))
    dye_note (run->job->reporter, _ ("Skipped, as no part matches: %d of %u."), count,
              run->job->inputs->len);
  else
    dye_note (run->job->reporter, _ ("Copied unchanged, as no part matches: %d of %u."), count,
              run->job->inputs->len);
}

gboolean
dye_bake_inputs (DyeJob *job, const DyeRecipe *recipe, GError **error)
{
  const guint count = job->inputs->len;
  g_auto (Run) run = { .job = job,
                       .recipe = recipe,
                       .contact_sheet = dye_contact_sheet_new (job),
                       .is_claimed = g_new0 (gboolean, count),
                       .is_unmatched = g_new0 (gboolean, count),
                       .rival_stems = dye_file_stems_new (),
                       .problems = g_ptr_array_new_with_free_func (problem_free),
                       .reports = dye_reports_new (job->reporter, count) };

  g_ptr_array_set_size (run.problems, (int) count);
  if (run.contact_sheet != NULL
      && !dye_outputs_claim_ranked (
          job->outputs, dye_arguments_text (job->arguments, "contact-sheet"), count, error))
    return FALSE;
  if (!(count == 1 ? bake_input (&run, job, 0, error) : bake_several (&run, error)))
    return FALSE;
  note_unmatched (&run);
  return run.contact_sheet == NULL || dye_contact_sheet_write (run.contact_sheet, error);
}
