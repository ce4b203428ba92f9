#include "commands/variants/bake-sprite.h"

#include "base/names.h"
#include "base/parallel.h"
#include "commands/pictures.h"
#include "commands/variants/bake-names.h"
#include "commands/variants/bake-write.h"
#include "formats/image/atlas.h"

struct DyeBake
{
  DyeReporter parent;    /* takes the progress of one file, on any thread */
  GThread *thread;       /* the one that may pass it on */
  gboolean is_cancelled; /* under the reporters' lock */
  gsize n_written;

  DyeJob *job;
  guint rank;
  DyeSprite *sprite;
  const GPtrArray *variants;
  char *const *stems;

  DyeFilePlan plan;     /* of each variant's file; it owns its sheet */
  gboolean is_numbered; /* each frame has a file instead, and that frame is its view */
  const char *extension;
};

/* One file of each variant in a group that shows the same layers. */
typedef struct
{
  DyeBake *bake;
  const GArray *group; /* the guint number of each variant in the group */
  guint file;
  const DyeBatch *batch;
} Round;

static const char *const *
list_formats (void)
{
  static const char *const names[] = { "png", "apng", "gif", "aseprite", DYE_SAME_FORMAT, NULL };

  return names;
}

static const char *const *
label_formats (void)
{
  static const char *const labels[] = { N_ ("PNG"),      N_ ("Animated PNG"), N_ ("GIF"),
                                        N_ ("Aseprite"), N_ ("As the input"), NULL };

  return labels;
}

const DyeOption dye_bake_file_options[] = {
  { .name = "format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .label = N_ ("File forma_t"),
    .help = N_ ("What to write; without it a PNG, which is animated if the input is"),
    .choices = list_formats,
    .choice_labels = label_formats,
    .unset_label = N_ ("Automatic") },
  { .name = "atlas",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_RARE,
    .label = N_ ("Write an atla_s"),
    .help = N_ ("Write the frames as one sheet, and beside it JSON as Aseprite exports it") },
  { .name = "rgba",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Always true co_lour"),
    .help = N_ ("Write RGBA files even when an indexed PNG would hold the picture") },
  { NULL },
};

static gboolean
has (const DyeBake *bake, const char *option)
{
  return dye_arguments_has (bake->job->arguments, option);
}

gboolean
dye_bake_check_options (const DyeJob *job, GError **error)
{
  const char *format = dye_arguments_text (job->arguments, "format");

  return !dye_arguments_has (job->arguments, "atlas") || format == NULL
         || g_str_equal (format, "png")
         || dye_fail_usage (
             error, _ ("An atlas is a PNG sheet, so it does not go with --format %s."), format);
}

static guint
count_files (const DyeBake *bake)
{
  return bake->is_numbered ? bake->sprite->frames->count : 1;
}

static gboolean
pass_progress_on (DyeReporter *reporter, double fraction)
{
  DyeBake *bake = (DyeBake *) reporter;
  const double n_files = (double) bake->variants->len * count_files (bake);
  const double done = (double) g_atomic_pointer_get (&bake->n_written) + fraction;

  if (g_thread_self () == bake->thread && !dye_progress (bake->job->reporter, done, n_files, NULL))
    bake->is_cancelled = TRUE;
  return !bake->is_cancelled;
}

/* Returns the format that --format names, or NULL when it names none or only the input's. */
static const DyeImageFormat *
choose_format (DyeBake *bake)
{
  const DyeDocument *document = bake->sprite->document;
  const DyeFileOrigin *origin = dye_document_file (document);
  const char *asked = dye_arguments_text (bake->job->arguments, "format");
  const DyeImageFormat *named = asked != NULL ? dye_image_format_find (asked) : NULL;
  const gboolean is_same = g_strcmp0 (asked, DYE_SAME_FORMAT) == 0 && origin != NULL;

  bake->plan.format = named != NULL ? named
                      : is_same     ? origin->format
                                    : dye_image_format_find ("png");

  /* Few programs know an APNG by any other name than a PNG's. */
  bake->extension = bake->plan.format == dye_image_format_find ("apng")
                        ? ".png"
                        : bake->plan.format->extensions[0];
  if (is_same && document->path != NULL)
    {
      g_autofree char *stem = dye_path_with_ending (document->path, "");

      if (document->path[strlen (stem)] != '\0')
        bake->extension = document->path + strlen (stem);
    }
  return named;
}

/* Decides how the frames are shared out among files, and laid out in them. */
static void
plan_files (DyeBake *bake)
{
  DyeDocument *document = bake->sprite->document;
  DyeFrames *frames = bake->sprite->frames;
  const DyeFileOrigin *origin = dye_document_file (document);
  const DyeImageFormat *named = choose_format (bake);
  DyeFilePlan *plan = &bake->plan;
  const gboolean is_animation =
      frames->kind == DYE_FRAMES_FILE || frames->kind == DYE_FRAMES_LAYERS;
  const gboolean animates =
      named != NULL ? named->holds_frames : is_animation && !frames->are_apart;

  plan->source = document;
  plan->is_true_color = has (bake, "rgba");
  plan->may_overwrite = has (bake, "overwrite");
  plan->view = dye_view_of ((DyeFrame){ document->canvas });
  if (has (bake, "strip") && frames->kind != DYE_FRAMES_STILL)
    plan->sheet = dye_frames_line_up (frames, G_MAXINT);
  else if (origin != NULL && origin->format == plan->format && plan->format->paint_layers != NULL)
    plan->played = document->frames->count > 1 ? frames : NULL;
  else if (has (bake, "atlas") || animates)
    {
      plan->sheet = frames->kind == DYE_FRAMES_LAYERS ? dye_frames_ref (frames) : NULL;
      plan->played = !has (bake, "atlas") && frames->count > 1 ? frames : NULL;
    }
  else
    bake->is_numbered = frames->are_apart || is_animation;

  if (plan->played != NULL && !plan->format->holds_frames)
    plan->format = dye_image_format_find ("apng");

  /* Ramps have 8 bits, but painted art would lose its smooth shading. */
  if (plan->format == dye_image_format_find ("png")
      && dye_sprite_has_soft_parts (bake->sprite, NULL))
    plan->depth = document->format;
}

DyeBake *
dye_bake_start (DyeJob *job, guint rank, DyeSprite *sprite, const GPtrArray *variants,
                char *const *stems, GError **error)
{
  g_autoptr (DyeBake) bake = g_new (DyeBake, 1);

  *bake = (DyeBake){ .parent.progress = pass_progress_on,
                     .job = job,
                     .rank = rank,
                     .sprite = sprite,
                     .variants = variants,
                     .stems = stems };
  plan_files (bake);

  const DyeRect size = dye_file_plan_size (&bake->plan);
  return dye_check_size (size.width, size.height, error) ? g_steal_pointer (&bake) : NULL;
}

void
dye_bake_free (DyeBake *bake)
{
  g_clear_pointer (&bake->plan.sheet, dye_frames_unref);
  g_free (bake);
}

static char *
picture_path (const DyeBake *bake, guint variant, guint file)
{
  g_autofree char *path = g_strconcat (bake->stems[variant], bake->extension, NULL);

  return bake->is_numbered ? dye_frame_path (path, file, count_files (bake))
                           : g_steal_pointer (&path);
}

static char *
atlas_path (const DyeBake *bake, guint variant)
{
  return g_strconcat (bake->stems[variant], ".json", NULL);
}

gboolean
dye_bake_claim (const DyeBake *bake, GError **error)
{
  for (guint i = 0; i < bake->variants->len; i++)
    for (guint file = 0; file < count_files (bake) + has (bake, "atlas"); file++)
      {
        g_autofree char *path =
            file < count_files (bake) ? picture_path (bake, i, file) : atlas_path (bake, i);

        if (!dye_outputs_claim_ranked (bake->job->outputs, path, bake->rank, error))
          return FALSE;
      }
  return TRUE;
}

/* Arrays of the numbers of variants that show and hide the same names, in the order of their
 * first. */
static GPtrArray *
group_variants (const GPtrArray *variants)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < variants->len; i++)
    {
      const DyeVariant *variant = variants->pdata[i];
      g_autofree char *show = variant->show != NULL ? g_strjoinv ("\n", variant->show) : NULL;
      g_autofree char *hide = variant->hide != NULL ? g_strjoinv ("\n", variant->hide) : NULL;
      g_autofree char *names = g_strconcat (show != NULL ? show : "", "\r", hide, NULL);
      GArray *group = g_hash_table_lookup (by_names, names);

      if (group == NULL)
        {
          group = g_array_new (FALSE, FALSE, sizeof (guint));
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_names, g_steal_pointer (&names), group);
        }
      g_array_append_val (group, i);
    }
  return groups;
}

static const DyeVariant *
first_of (const DyeBake *bake, const GArray *group)
{
  return bake->variants->pdata[g_array_index (group, guint, 0)];
}

static DyeFilePlan
plan_file (const DyeBake *bake, guint file)
{
  DyeFilePlan plan = bake->plan;

  if (bake->is_numbered)
    plan.view = dye_view_of (bake->sprite->frames->list[file]);
  return plan;
}

/* Only frames that are layers differ in what they show. The others are all on one canvas. */
static gboolean
are_frames_layers (const DyeBake *bake)
{
  return bake->sprite->frames->kind == DYE_FRAMES_LAYERS;
}

/* Sets the @marks of the layers that @group shows in its file number @file. */
static void
mark_shown (const DyeBake *bake, const GArray *group, guint file, gboolean value, gboolean *marks)
{
  const DyeFilePlan plan = plan_file (bake, file);

  for (guint view = 0; view < (are_frames_layers (bake) ? dye_file_plan_count_views (&plan) : 1);
       view++)
    {
      g_autoptr (DyeLook) look =
          dye_look_in_view (bake->sprite, first_of (bake, group), dye_file_plan_view (&plan, view));

      for (guint i = 0; i < bake->sprite->document->layers->len; i++)
        if (look->shown[i])
          marks[i] = value;
    }
}

/* Finds what is wrong with the art before the first file is written. If there are piles, making
 * them has matched the layers of the first file already. */
static gboolean
check_art (const DyeBake *bake, const GPtrArray *groups, gboolean has_piles, GError **error)
{
  const GPtrArray *layers = bake->sprite->document->layers;
  g_autofree gboolean *unread = g_new0 (gboolean, layers->len);

  for (guint i = 0; i < groups->len; i++)
    for (guint file = 0; file < (are_frames_layers (bake) ? count_files (bake) : 1); file++)
      mark_shown (bake, groups->pdata[i], file, TRUE, unread);
  if (has_piles)
    mark_shown (bake, groups->pdata[0], 0, FALSE, unread);

  for (guint i = 0; i < layers->len; i++)
    if (unread[i] && !dye_sprite_survey (bake->sprite, layers->pdata[i], error))
      return FALSE;
  return dye_sprite_check_matched (bake->sprite, error);
}

/* Sets @piles to those for @plan, or to NULL when the art does not fit them. */
static gboolean
index_art (DyeBake *bake, const GArray *group, const DyeFilePlan *plan, DyePiles **piles,
           GError **error)
{
  const guint count = are_frames_layers (bake) ? dye_file_plan_count_views (plan) : 1;
  gboolean fits = TRUE;

  g_clear_pointer (piles, dye_piles_free);
  *piles = dye_piles_new (bake->sprite, count);
  for (guint i = 0; i < count && fits; i++)
    {
      g_autoptr (DyeLook) look =
          dye_look_in_view (bake->sprite, first_of (bake, group), dye_file_plan_view (plan, i));

      if (!dye_progress (&bake->parent, 0, 1, error)
          || !dye_piles_index (*piles, bake->sprite, look, i, &fits, error))
        return FALSE;
    }
  if (!fits)
    g_clear_pointer (piles, dye_piles_free);
  return TRUE;
}

static gboolean
write_atlas (const DyeBake *bake, guint variant, const char *sheet_path, GError **error)
{
  g_autofree char *path = atlas_path (bake, variant);
  g_autofree char *sheet_name = g_path_get_basename (sheet_path);
  g_autofree char *text = dye_atlas_print (
      bake->plan.sheet != NULL ? bake->plan.sheet : bake->sprite->frames, sheet_name);

  return dye_outputs_write (bake->job->outputs, path, text, strlen (text), error);
}

static gboolean
write_variant (guint index, void *data, GError **error)
{
  const Round *round = data;
  DyeBake *bake = round->bake;
  const guint variant = g_array_index (round->group, guint, index);
  g_autofree char *path = picture_path (bake, variant, round->file);

  if (!dye_progress (&bake->parent, 0, 1, error)
      || !dye_batch_write (round->batch, bake->variants->pdata[variant], bake->job->outputs, path,
                           &bake->parent, error)
      || (has (bake, "atlas") && !write_atlas (bake, variant, path, error)))
    return FALSE;
  g_atomic_pointer_add (&bake->n_written, 1);
  return TRUE;
}

static gboolean
write_group (DyeBake *bake, const GPtrArray *groups, guint index, GError **error)
{
  const GArray *group = groups->pdata[index];
  g_autoptr (DyePiles) piles = NULL;

  for (guint file = 0; file < count_files (bake); file++)
    {
      const DyeFilePlan plan = plan_file (bake, file);
      g_autoptr (DyeLook) look = dye_look_in_file (bake->sprite, first_of (bake, group), &plan);

      if (((file == 0 || are_frames_layers (bake)) && dye_batch_wants_piles (&plan, look)
           && !index_art (bake, group, &plan, &piles, error))
          || (index == 0 && file == 0 && !check_art (bake, groups, piles != NULL, error)))
        return FALSE;

      /* Where variants cannot be written at once, the cores still share each one's compression. */
      g_autoptr (DyeBatch) batch = dye_batch_new (bake->sprite, &plan, piles, look, error);
      if (batch == NULL
          || !(dye_batch_is_thread_safe (batch) ? dye_parallel_for : dye_serial_for) (
              group->len, write_variant, &(Round){ bake, group, file, batch }, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_bake_write (DyeBake *bake, GError **error)
{
  g_autoptr (GPtrArray) groups = group_variants (bake->variants);

  bake->thread = g_thread_self ();
  for (guint i = 0; i < groups->len; i++)
    if (!write_group (bake, groups, i, error))
      return FALSE;
  return TRUE;
}
