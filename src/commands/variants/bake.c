#include "base/heap.h"
#include "base/names.h"
#include "base/parallel.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "commands/variants/bake-sprite.h"

static const DyeOption options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_FOLDER,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "DIR",
    .label = N_ ("F_older"),
    .help = N_ ("The folder to write NAME-VARIANT.png files to") },
  { .name = "variant",
    .kind = DYE_OPTION_VARIANT,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "NAME",
    .label = N_ ("Only these _variants"),
    .help = N_ ("Make only this variant, or these ramps joined by +") },
  { NULL },
};

/* Several sprites, of which some may be bad. */
typedef struct
{
  DyeJob *job;
  gboolean *is_claimed; /* by input */
  GError **problems;    /* by input */

  /* Under the reporters' lock. */
  GHashTable *said; /* so that what the recipe causes is not said for each sprite again */
  double n_done;
} Run;

/* The reporter of one sprite among them. */
typedef struct
{
  DyeReporter parent;
  Run *run;
  double fraction;
} Relay;

static void
relay_message (DyeReporter *reporter, DyeMessageKind kind, const char *text)
{
  const Run *run = ((Relay *) reporter)->run;

  if (g_hash_table_add (run->said, g_strdup (text)))
    dye_report (run->job->reporter, kind, "%s", text);
}

static gboolean
relay_progress (DyeReporter *reporter, double fraction)
{
  Relay *relay = (Relay *) reporter;
  Run *run = relay->run;

  run->n_done += fraction - relay->fraction;
  relay->fraction = fraction;
  return dye_progress (run->job->reporter, run->n_done, run->job->inputs->len, NULL);
}

/* Sets @is_open once the sprite has been found sound. */
static gboolean
bake_sprite (DyeJob *job, guint index, gboolean claims, gboolean writes, gboolean *is_open,
             GError **error)
{
  g_autoptr (DyeDocument) document = dye_job_open (job, index, error);
  g_autoptr (DyeSprite) sprite =
      document ? dye_job_new_colored_sprite (job, document, error) : NULL;
  g_autoptr (GPtrArray) variants =
      sprite ? dye_job_list_variants (job, sprite->recipe, error) : NULL;

  if (variants == NULL || !dye_check_has_variants (variants, error))
    return FALSE;

  g_auto (GStrv) stems = g_new0 (char *, variants->len + 1);
  for (guint i = 0; i < variants->len; i++)
    {
      g_autofree char *name =
          g_strconcat (document->name, "-", ((DyeVariant *) variants->pdata[i])->name, NULL);
      g_autofree char *safe = dye_name_for_file (name);

      stems[i] = g_build_filename (dye_arguments_text (job->arguments, "output"), safe, NULL);
    }

  g_autoptr (DyeBake) bake = dye_bake_start (job, index, sprite, variants, stems, error);
  *is_open = bake != NULL;
  return bake != NULL && (!claims || dye_bake_claim (bake, error))
         && (!writes || dye_bake_write (bake, error));
}

/* Only a wrong command line or the user stops the other sprites. */
static gboolean
bake_among_others (guint index, void *data, GError **error)
{
  Run *run = data;
  Relay relay = { { relay_message, relay_progress }, run };
  DyeJob job = *run->job;
  GError **problem = &run->problems[index];

  job.reporter = &relay.parent;
  if (!bake_sprite (&job, index, !run->is_claimed[index], TRUE, &(gboolean){ FALSE }, problem)
      && (*problem)->domain == DYE_ERROR && (*problem)->code != DYE_ERROR_INPUT)
    {
      g_propagate_error (error, g_steal_pointer (problem));
      return FALSE;
    }
  return dye_progress (&relay.parent, 1, 1, error);
}

static char *
fold_file_name (const DyeJob *job, guint index)
{
  g_autofree char *safe = dye_name_for_file (((const DyeInput *) job->inputs->pdata[index])->name);

  return dye_name_fold (safe);
}

/* Files are called NAME-VARIANT, so those of two sprites can clash only when the names are equal,
 * or one is the start of the other up to a dash. Sets @may_clash for all such inputs. */
static void
find_rivals (const DyeJob *job, gboolean *may_clash)
{
  g_autoptr (GHashTable) marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < job->inputs->len; i++)
    g_hash_table_insert (marks, fold_file_name (job, i), &may_clash[i]);

  for (guint i = 0; i < job->inputs->len; i++)
    {
      g_autofree char *name = fold_file_name (job, i);

      for (char *end = name + strlen (name); end != NULL; end = strrchr (name, '-'))
        {
          *end = '\0';

          gboolean *other = g_hash_table_lookup (marks, name);
          if (other != NULL && other != &may_clash[i])
            *other = may_clash[i] = TRUE;
        }
    }
}

/* A sprite's variants are known only once it is open. One that is bad is reported in its turn. */
static gboolean
claim_if_rival (guint index, void *data, GError **error)
{
  Run *run = data;
  DyeJob job = *run->job;

  if (!run->is_claimed[index])
    return TRUE;
  job.reporter = NULL;

  g_autoptr (GError) problem = NULL;
  run->is_claimed[index] = FALSE;
  if (!bake_sprite (&job, index, TRUE, FALSE, &run->is_claimed[index], &problem)
      && run->is_claimed[index])
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
  return dye_progress (run->job->reporter, 0, 1, error);
}

static gboolean
for_each_input (Run *run, DyeTask task, GError **error)
{
  const GPtrArray *inputs = run->job->inputs;
  gboolean thread_safe = TRUE;

  for (guint i = 0; i < inputs->len; i++)
    thread_safe &= ((const DyeInput *) inputs->pdata[i])->thread_safe;
  return (thread_safe ? dye_parallel_for : dye_serial_for) (inputs->len, task, run, error);
}

/* Then the cause is not in any sprite, but in the recipe or the options. */
static gboolean
all_failed_alike (const Run *run)
{
  for (guint i = 0; i < run->job->inputs->len; i++)
    if (run->problems[i] == NULL
        || !g_str_equal (run->problems[i]->message, run->problems[0]->message))
      return FALSE;
  return TRUE;
}

static gboolean
report_problems (const Run *run, GError **error)
{
  const guint count = run->job->inputs->len;
  guint n_failed = 0;

  if (all_failed_alike (run))
    return dye_fail (error, "%s", run->problems[0]->message);

  for (guint i = 0; i < count; i++)
    if (run->problems[i] != NULL)
      {
        dye_job_blame_input (run->job, i, &run->problems[i]);
        dye_report (run->job->reporter, DYE_MESSAGE_ERROR, "%s", run->problems[i]->message);
        n_failed++;
      }
  return n_failed == 0
         || dye_fail (error, _ ("%u of the %u sprites could not be baked."), n_failed, count);
}

static gboolean
bake_all (DyeJob *job, GError **error)
{
  const guint count = job->inputs->len;

  dye_heap_keep_freed ();
  dye_outputs_set_eager (job->outputs);
  if (count == 1)
    return bake_sprite (job, 0, TRUE, TRUE, &(gboolean){ FALSE }, error);

  g_autofree gboolean *is_claimed = g_new0 (gboolean, count);
  g_autofree GError **problems = g_new0 (GError *, count);
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Run run = { job, is_claimed, problems, said };

  find_rivals (job, is_claimed);

  const gboolean done = for_each_input (&run, claim_if_rival, error)
                        && for_each_input (&run, bake_among_others, error)
                        && report_problems (&run, error);
  for (guint i = 0; i < count; i++)
    g_clear_error (&problems[i]);
  return done;
}

const DyeCommand dye_command_bake = {
  .name = "bake",
  .label = N_ ("_Bake Variants..."),
  .summary = N_ ("Write every colour variant as a PNG file"),
  .description = N_ ("Writes NAME-VARIANT.png into the folder for each variant of each sprite. "
                     "When one sprite among several is bad, the others are still made."),
  .usage = "IN... -o DIR",
  .examples = "spritedye bake witch.xcf --recipe witch.dye -o out\n"
              "spritedye bake sheets/*.png --palette teams.png -o out\n"
              "spritedye bake --stack --name hero body.png hair.png -r hero.dye -o out\n"
              "spritedye bake --stack body/ hair/ -r hero.dye --combinations -o out\n",
  .options = { options, dye_bake_file_options, dye_recipe_options, dye_variant_options,
               dye_frame_options, dye_strip_options },
  .arguments = { "output" },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .check = dye_bake_check_options,
  .run = bake_all,
};
