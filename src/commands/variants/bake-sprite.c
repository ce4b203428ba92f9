#include "commands/variants/bake-sprite.h"

#include "base/names.h"
#include "base/parallel.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "formats/image/png-file.h"
#include "recolor/piles.h"
#include "recolor/render.h"

struct DyeBake
{
  DyeReporter parent;    /* takes the progress of one file, on any thread */
  GThread *thread;       /* the one that may pass it on */
  gboolean is_cancelled; /* under the reporters' lock */
  gsize n_written;

  DyeJob *job;
  guint index;
  DyeSprite *sprite;
  GPtrArray *variants;
  GPtrArray *frames;
  guint frames_per_file;
};

/* The files of variants that show the same layers, in one frame or strip: one index serves all. */
typedef struct
{
  DyeBake *bake;
  const GPtrArray *variants;
  guint first_frame;
  DyePiles *piles;    /* NULL when each variant has to be drawn from the art */
  DyeIndexedPng *png; /* NULL for true colour */
} Batch;

static void
batch_clear (Batch *batch)
{
  g_clear_pointer (&batch->piles, dye_piles_free);
  g_clear_pointer (&batch->png, dye_indexed_png_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static gboolean
pass_progress_on (DyeReporter *reporter, double fraction)
{
  DyeBake *bake = (DyeBake *) reporter;
  const double n_files = (double) bake->variants->len * bake->frames->len / bake->frames_per_file;
  const double done = (double) g_atomic_pointer_get (&bake->n_written) + fraction;

  if (g_thread_self () == bake->thread && !dye_progress (bake->job->reporter, done, n_files, NULL))
    bake->is_cancelled = TRUE;
  return !bake->is_cancelled;
}

static gboolean
makes_strips (const DyeBake *bake)
{
  return bake->sprite->options.layers_as_frames
         && dye_arguments_has (bake->job->arguments, "strip");
}

DyeBake *
dye_bake_new (DyeJob *job, guint index, GError **error)
{
  g_autoptr (DyeDocument) document = dye_job_open (job, index, error);
  g_autoptr (DyeBake) bake = g_new (DyeBake, 1);

  *bake = (DyeBake){ .parent.progress = pass_progress_on, .job = job, .index = index };
  bake->sprite = document != NULL ? dye_job_new_colored_sprite (job, document, error) : NULL;
  bake->variants = bake->sprite ? dye_job_list_variants (job, bake->sprite->recipe, error) : NULL;
  bake->frames = bake->variants != NULL ? dye_sprite_list_frames (bake->sprite, error) : NULL;
  if (bake->frames == NULL || !dye_check_has_variants (bake->variants, error))
    return NULL;

  bake->frames_per_file = makes_strips (bake) ? bake->frames->len : 1;
  if (!dye_check_size ((gint64) document->canvas.width * bake->frames_per_file,
                       document->canvas.height, error))
    return NULL;
  return g_steal_pointer (&bake);
}

void
dye_bake_free (DyeBake *bake)
{
  g_clear_pointer (&bake->frames, g_ptr_array_unref);
  g_clear_pointer (&bake->variants, g_ptr_array_unref);
  g_clear_pointer (&bake->sprite, dye_sprite_free);
  g_free (bake);
}

static char *
file_path (const DyeBake *bake, const DyeVariant *variant, guint frame)
{
  g_autofree char *name =
      g_strconcat (bake->sprite->document->name, "-", variant->name, ".png", NULL);
  g_autofree char *safe = dye_name_for_file (name);
  g_autofree char *path =
      g_build_filename (dye_arguments_text (bake->job->arguments, "output"), safe, NULL);

  return bake->sprite->options.layers_as_frames && !makes_strips (bake)
             ? dye_frame_path (path, frame, bake->frames->len)
             : g_steal_pointer (&path);
}

gboolean
dye_bake_claim (const DyeBake *bake, GError **error)
{
  for (guint i = 0; i < bake->variants->len; i++)
    for (guint frame = 0; frame < bake->frames->len; frame += bake->frames_per_file)
      {
        g_autofree char *path = file_path (bake, bake->variants->pdata[i], frame);

        if (!dye_outputs_claim_ranked (bake->job->outputs, path, bake->index, error))
          return FALSE;
      }
  return TRUE;
}

/* Listing a variant has checked it, so this cannot fail. */
static DyeLook *
look_at (const DyeBake *bake, const DyeVariant *variant, guint frame)
{
  return dye_look_new (bake->sprite, variant, bake->frames->pdata[frame], NULL);
}

/* Arrays of the variants that show and hide the same names, in the order of their first. */
static GPtrArray *
group_variants (const GPtrArray *variants)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < variants->len; i++)
    {
      DyeVariant *variant = variants->pdata[i];
      g_autofree char *show = variant->show != NULL ? g_strjoinv ("\n", variant->show) : NULL;
      g_autofree char *hide = variant->hide != NULL ? g_strjoinv ("\n", variant->hide) : NULL;
      g_autofree char *names = g_strconcat (show != NULL ? show : "", "\r", hide, NULL);
      GPtrArray *group = g_hash_table_lookup (by_names, names);

      if (group == NULL)
        {
          group = g_ptr_array_new ();
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_names, g_steal_pointer (&names), group);
        }
      g_ptr_array_add (group, variant);
    }
  return groups;
}

static void
mark_shown (const DyeBake *bake, const GPtrArray *group, guint first_frame, guint n_frames,
            gboolean value, gboolean *marks)
{
  for (guint frame = first_frame; frame < first_frame + n_frames; frame++)
    {
      g_autoptr (DyeLook) look = look_at (bake, group->pdata[0], frame);

      for (guint i = 0; i < bake->sprite->document->layers->len; i++)
        if (look->shown[i])
          marks[i] = value;
    }
}

/* Finds what is wrong with the art before the first file is written. Indexing the @first batch has
 * matched its layers already. */
static gboolean
check_art (const Batch *first, const GPtrArray *groups, GError **error)
{
  const DyeBake *bake = first->bake;
  const GPtrArray *layers = bake->sprite->document->layers;
  g_autofree gboolean *unread = g_new0 (gboolean, layers->len);

  for (guint i = 0; i < groups->len; i++)
    mark_shown (bake, groups->pdata[i], 0, bake->frames->len, TRUE, unread);
  if (first->piles != NULL)
    mark_shown (bake, first->variants, 0, bake->frames_per_file, FALSE, unread);

  for (guint i = 0; i < layers->len; i++)
    if (unread[i] && !dye_sprite_survey (bake->sprite, layers->pdata[i], error))
      return FALSE;
  return dye_sprite_check_matched (bake->sprite, error);
}

static gboolean
index_art (Batch *batch, GError **error)
{
  DyeBake *bake = batch->bake;
  g_autoptr (DyePiles) piles = dye_piles_new (bake->sprite, bake->frames_per_file);
  gboolean fits = TRUE;

  for (guint i = 0; i < bake->frames_per_file && fits; i++)
    {
      g_autoptr (DyeLook) look = look_at (bake, batch->variants->pdata[0], batch->first_frame + i);

      if (!dye_progress (&bake->parent, 0, 1, error)
          || !dye_piles_index (piles, bake->sprite, look, i, &fits, error))
        return FALSE;
    }
  if (!fits)
    return TRUE;

  if (piles->bytes != NULL && !dye_arguments_has (bake->job->arguments, "rgba"))
    batch->png = dye_indexed_png_new (piles->bytes, piles->width, piles->height, piles->count);
  batch->piles = g_steal_pointer (&piles);
  return TRUE;
}

static gboolean
write_from_piles (const Batch *batch, const DyeVariant *variant, const char *path, GError **error)
{
  DyeBake *bake = batch->bake;
  const DyePiles *piles = batch->piles;
  g_autoptr (DyeLook) look = look_at (bake, variant, batch->first_frame);
  g_autofree DyeColor *palette = dye_piles_paint (piles, look);

  if (batch->png != NULL)
    return dye_indexed_png_write (batch->png, palette, bake->job->outputs, path, error);

  g_autoptr (DyeSink) sink = dye_png_sink_new (bake->job->outputs, path, piles->width,
                                               piles->height, DYE_FORMAT_BYTES, error);
  return sink != NULL && dye_piles_draw (piles, palette, sink, &bake->parent, error);
}

static gboolean
write_from_art (const Batch *batch, const DyeVariant *variant, const char *path, GError **error)
{
  DyeBake *bake = batch->bake;
  const DyePictureRequest picture = { .rect = bake->sprite->document->canvas };
  g_autoptr (DyeImage) strip = NULL;

  for (guint i = 0; i < bake->frames_per_file; i++)
    {
      g_autoptr (DyeLook) look = look_at (bake, variant, batch->first_frame + i);
      g_autoptr (DyeSink) sink =
          makes_strips (bake) ? dye_job_add_frame_file (bake->job, &picture, path, i,
                                                        bake->frames_per_file, &strip, error)
                              : dye_png_sink_new (bake->job->outputs, path, picture.rect.width,
                                                  picture.rect.height, DYE_FORMAT_BYTES, error);

      if (sink == NULL
          || !dye_render (bake->sprite, look, DYE_FORMAT_BYTES, sink, &bake->parent, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_variant (guint index, void *data, GError **error)
{
  const Batch *batch = data;
  DyeBake *bake = batch->bake;
  const DyeVariant *variant = batch->variants->pdata[index];
  g_autofree char *path = file_path (bake, variant, batch->first_frame);

  if (!dye_progress (&bake->parent, 0, 1, error)
      || !(batch->piles != NULL ? write_from_piles : write_from_art) (batch, variant, path, error))
    return FALSE;
  g_atomic_pointer_add (&bake->n_written, 1);
  return TRUE;
}

/* A sprite is for one thread, so without piles the cores share only the compression of each file.
 */
static gboolean
write_batch (Batch *batch, GError **error)
{
  return (batch->piles != NULL ? dye_parallel_for : dye_serial_for) (batch->variants->len,
                                                                     write_variant, batch, error);
}

gboolean
dye_bake_write (DyeBake *bake, GError **error)
{
  g_autoptr (GPtrArray) groups = group_variants (bake->variants);

  bake->thread = g_thread_self ();
  for (guint i = 0; i < groups->len; i++)
    for (guint frame = 0; frame < bake->frames->len; frame += bake->frames_per_file)
      {
        g_auto (Batch) batch = { bake, groups->pdata[i], frame };

        if (!index_art (&batch, error)
            || (i == 0 && frame == 0 && !check_art (&batch, groups, error))
            || !write_batch (&batch, error))
          return FALSE;
      }
  return TRUE;
}
