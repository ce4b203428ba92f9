#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "commands/variants/live.h"
#include "recolor/render.h"
#include "recolor/sheet.h"

static const DyeOption options[] = {
  { .name = "variant",
    .kind = DYE_OPTION_VARIANT,
    .placeholder = "NAME",
    .label = N_ ("_Variant"),
    .help = N_ ("The variant to make, or ramps joined by +; by default the first") },
  { .name = "all-variants",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("_All variants"),
    .help = N_ ("Make every variant: the layers of a new image, numbered files or a strip") },
  { .name = "as-filter",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Show _live, as filters on the art"),
    .help = N_ ("In GIMP 3, show the variant by non-destructive filters, so that you can paint in "
                "the base colours; the variant \"base\" takes them off") },
  { NULL },
};

/* Passes a picture on, and sees whether the art under it would show. */
typedef struct
{
  DyeSink parent;
  DyeSink *layer;
  DyeFormat format;
  DyeRect next;
  DyeRenderer *art; /* NULL when the picture is known to have pixels wherever the art has */
  gboolean shows_through;
} Watch;

static guint8
alpha_at (const void *pixels, DyeFormat format, gsize index)
{
  return format == DYE_FORMAT_DEEP ? dye_byte_from_unit (((const DyeDeepColor *) pixels)[index].a)
                                   : ((const DyeColor *) pixels)[index].a;
}

static gboolean
watch_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  Watch *watch = (Watch *) sink;

  watch->next.height = n_rows;

  const gsize count = dye_rect_area (&watch->next);
  if (!watch->shows_through && watch->art == NULL)
    watch->shows_through =
        (dye_pixels_find_alphas (rows, watch->format, count) & DYE_ALPHA_PARTIAL) != 0;
  else if (!watch->shows_through)
    {
      g_autofree DyeColor *art = g_new (DyeColor, count);

      if (!dye_renderer_read (watch->art, &watch->next, art, error))
        return FALSE;
      for (gsize i = 0; i < count; i++)
        watch->shows_through |= art[i].a > 0 && alpha_at (rows, watch->format, i) < 255;
    }
  watch->next.y += n_rows;
  return dye_sink_write (watch->layer, rows, n_rows, error);
}

/* Whether @look may leave a pixel empty, or fill one, where the art as drawn does not. */
static gboolean
may_change_shape (const DyeLook *look, const DyeLook *art)
{
  const guint n_parts = look->sprite->recipe->parts->len;

  for (guint i = 0; i < DYE_MATCH (n_parts, 0); i++)
    {
      const DyeSwap swap = dye_look_swap (look, i);

      if (swap.rule != DYE_SWAP_KEEP && swap.color.a < 255)
        return TRUE;
    }
  for (guint i = 0; i < n_parts; i++)
    if (look->part_effects[i] != NULL)
      return TRUE;
  return look->effects != NULL || !dye_look_shows_same (look, art);
}

static gboolean
render_over_art (DyeJob *job, DyeSprite *sprite, const DyeLook *look, DyeSink *layer,
                 GError **error)
{
  const DyeDocument *document = sprite->document;
  g_autoptr (DyeLook) drawn = dye_look_new (sprite, NULL, NULL, NULL);
  g_autoptr (DyeRenderer) art =
      may_change_shape (look, drawn) ? dye_renderer_new (sprite, drawn, DYE_FORMAT_BYTES) : NULL;
  Watch watch = { { watch_write }, layer, document->format, document->canvas, art };

  if (!dye_render (sprite, look, document->format, &watch.parent, job->reporter, error))
    return FALSE;
  if (watch.shows_through)
    dye_warn (job->reporter, _ ("The art shows through the new layer. Hide the art to see the "
                                "variant alone, or use --new-image."));
  return TRUE;
}

static gboolean
make_one (DyeJob *job, DyeSprite *sprite, const DyeVariant *variant, GError **error)
{
  const DyeDocument *document = sprite->document;
  const DyePictureRequest picture = { variant->name, document->canvas, document->format,
                                      DYE_PLACE_RESULTS, .frames = sprite->frames };
  g_autoptr (DyeLook) look = dye_look_new (sprite, variant, NULL, error);

  if (look == NULL)
    return FALSE;

  const DyeRecoloring recoloring = dye_recoloring_of_look (look);
  g_autoptr (DyeSink) sink = dye_job_add_recolored (job, &picture, &recoloring, error);
  if (sink == NULL)
    return FALSE;
  if (dye_job_writes_png (job) || dye_arguments_has (job->arguments, "new-image")
      || !document->holds_any_color)
    return dye_render (sprite, look, picture.format, sink, job->reporter, error);
  return render_over_art (job, sprite, look, sink, error);
}

static char *
name_in_series (const DyeFrames *frames, guint frame, const DyeVariant *variant, guint n_variants)
{
  if (!frames->are_apart)
    return g_strdup (variant->name);

  g_autofree char *name = dye_frames_name (frames, frame);
  return n_variants == 1 ? g_steal_pointer (&name) : g_strjoin (" ", variant->name, name, NULL);
}

/* Each variant, or each frame of each variant, as one series of pictures. */
static gboolean
make_series (DyeJob *job, DyeSprite *sprite, const GPtrArray *variants, GError **error)
{
  const DyeDocument *document = sprite->document;
  const DyeFrames *frames = sprite->frames;
  const guint each = frames->are_apart ? frames->count : 1;
  const guint64 count = (guint64) variants->len * each;

  if (count > DYE_MAX_FRAMES)
    return dye_fail (error, _ ("That makes more than the limit of 65,536 frames."));

  for (guint i = 0; i < count; i++)
    {
      const DyeVariant *variant = variants->pdata[i / each];
      const DyeFrame *frame = frames->are_apart ? &frames->list[i % each] : NULL;
      g_autofree char *name = name_in_series (frames, i % each, variant, variants->len);
      const DyePictureRequest picture =
          frame != NULL ? dye_frame_request (frame, name, document->format)
                        : (DyePictureRequest){ name, document->canvas, document->format,
                                               DYE_PLACE_NEW_IMAGE, .frames = frames };
      g_autoptr (DyeSink) sink = dye_job_add_frame (job, &picture, NULL, i, (guint) count, error);

      if (sink == NULL || !dye_progress (job->reporter, i, (double) count, error)
          || !dye_render_frame (sprite, variant, frame, sink, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const gboolean all = dye_arguments_has (job->arguments, "all-variants");

  if (all && dye_arguments_has (job->arguments, "variant"))
    return dye_fail_usage (error, _ ("Give either --variant or --all-variants."));

  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) sprite =
      document ? dye_job_new_colored_sprite (job, document, error) : NULL;
  g_autoptr (GPtrArray) variants =
      sprite ? dye_job_list_variants (job, sprite->recipe, error) : NULL;
  if (variants == NULL || !dye_check_has_variants (variants, error))
    return FALSE;

  if (dye_arguments_has (job->arguments, "as-filter"))
    return dye_job_show_live (job, sprite, variants->pdata[0], error)
           && dye_sprite_check_matched (sprite, error);
  if (!all)
    g_ptr_array_set_size (variants, 1);
  return (all || sprite->frames->are_apart ? make_series (job, sprite, variants, error)
                                           : make_one (job, sprite, variants->pdata[0], error))
         && dye_sprite_check_matched (sprite, error);
}

const DyeCommand dye_command_recolor = {
  .name = "recolor",
  .label = N_ ("Colour _Studio..."),
  .summary = N_ ("Make one colour variant of a sprite"),
  .description = N_ ("Recolours each part of the art with the ramps and effects that the variant "
                     "chooses. In GIMP the result is a new layer in the group \"Spritedye\"."),
  .usage = "IN --variant NAME -o OUT.png",
  .examples = "spritedye recolor witch.xcf --recipe witch.dye --variant frost -o frost.png\n"
              "spritedye recolor slime.png --palette greens.png --variant 2 -o red.png\n"
              "spritedye recolor witch.xcf -r witch.dye --all-variants --strip -o all.png\n",
  .options = { options, dye_picture_options, dye_recipe_options, dye_variant_options,
               dye_frame_options, dye_strip_options },
  .arguments = { "variant" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};
