#include "image/frames.h"

#include "base/names.h"
#include "image/cells.h"
#include "image/compositor.h"

static void
tag_free (void *tag)
{
  g_free (((DyeTag *) tag)->name);
  g_free (tag);
}

/* Each of the frames starts as the whole of @rect. */
static DyeFrames *
allocate (DyeFramesKind kind, guint64 count, const DyeRect *rect, GError **error)
{
  if (count > DYE_MAX_FRAMES)
    return dye_fail_null (error, _ ("That makes more than the limit of 65,536 frames."));

  DyeFrames *frames = g_atomic_rc_box_new (DyeFrames);
  *frames = (DyeFrames){ .kind = kind,
                         .count = (guint) count,
                         .list = g_new (DyeFrame, count),
                         .width = rect->width,
                         .height = rect->height,
                         .tags = g_ptr_array_new_with_free_func (tag_free) };
  for (guint i = 0; i < count; i++)
    frames->list[i] = (DyeFrame){ *rect, *rect, DYE_FRAME_MILLISECONDS };
  return frames;
}

static DyeFrames *
copy_frames (const DyeFrames *frames)
{
  DyeFrames *copy = g_atomic_rc_box_new (DyeFrames);

  *copy = *frames;
  copy->list = g_memdup2 (frames->list, frames->count * sizeof *frames->list);
  g_ptr_array_ref (copy->tags);
  if (copy->layers != NULL)
    g_ptr_array_ref (copy->layers);
  return copy;
}

DyeFrames *
dye_frames_ref (DyeFrames *frames)
{
  return g_atomic_rc_box_acquire (frames);
}

static void
frames_clear (void *data)
{
  DyeFrames *frames = data;

  g_free (frames->list);
  g_ptr_array_unref (frames->tags);
  g_clear_pointer (&frames->layers, g_ptr_array_unref);
}

void
dye_frames_unref (DyeFrames *frames)
{
  g_atomic_rc_box_release_full (frames, frames_clear);
}

static void
line_up (DyeFrames *frames, int widest)
{
  const int width = frames->list[0].rect.width;
  const int height = frames->list[0].rect.height;
  const int count = (int) frames->count;
  const int across = MAX (MIN (widest / width, count), 1);

  for (int i = 0; i < count; i++)
    frames->list[i].cell = (DyeRect){ i % across * width, i / across * height, width, height };
  frames->width = (gint64) width * across;
  frames->height = (gint64) height * ((count + across - 1) / across);
}

DyeFrames *
dye_frames_line_up (const DyeFrames *frames, int widest)
{
  DyeFrames *copy = copy_frames (frames);

  line_up (copy, widest);
  return copy;
}

DyeFrames *
dye_frames_new_for_file (int width, int height, guint count, GError **error)
{
  if (!dye_check_size (width, height, error))
    return NULL;
  if (count == 0)
    return dye_fail_null (error, _ ("The animation has no frames."));

  g_autoptr (DyeFrames) frames =
      allocate (DYE_FRAMES_FILE, count, &(DyeRect){ 0, 0, width, height }, error);
  if (frames == NULL)
    return NULL;

  /* A long animation needs wider rows, or its sheet would be too high. */
  const guint most_rows = DYE_MAX_SIDE / height;
  const gint64 needed = (gint64) width * ((count + most_rows - 1) / most_rows);
  line_up (frames, (int) CLAMP (needed, DYE_SHEET_WIDTH, DYE_MAX_SIDE));
  if (!dye_check_size (frames->width, frames->height, NULL))
    return dye_fail_null (error,
                          _ ("%u frames of %d x %d pixels are past the limit of 268 million "
                             "pixels."),
                          count, width, height);
  for (guint i = 0; i < count; i++)
    frames->list[i].rect = frames->list[i].cell;
  return g_steal_pointer (&frames);
}

DyeTag *
dye_frames_add_tag (DyeFrames *frames, const char *name, guint first, guint last)
{
  DyeTag *tag = g_new (DyeTag, 1);

  *tag = (DyeTag){ g_strdup (name), first, last };
  g_ptr_array_add (frames->tags, tag);
  return tag;
}

static const DyeTag *
find_tag (const DyeFrames *frames, const char *name, GError **error)
{
  for (guint i = 0; i < frames->tags->len; i++)
    if (dye_name_equal (((const DyeTag *) frames->tags->pdata[i])->name, name))
      return frames->tags->pdata[i];

  g_autofree char *hint = dye_name_suggest_among (name, frames->tags);
  return dye_fail_null (error, _ ("No frames have the tag \"%s\".%s"), name, hint);
}

guint
dye_tag_count_steps (const DyeTag *tag)
{
  const guint length = tag->last - tag->first + 1;

  /* The frames at which a ping-pong turns round are shown once. */
  return tag->direction >= DYE_PLAY_PING_PONG && length > 2 ? 2 * length - 2 : length;
}

guint
dye_tag_frame_at (const DyeTag *tag, guint step)
{
  const guint offset = step <= tag->last - tag->first ? step : dye_tag_count_steps (tag) - step;

  return tag->direction == DYE_PLAY_REVERSE || tag->direction == DYE_PLAY_PING_PONG_REVERSE
             ? tag->last - offset
             : tag->first + offset;
}

DyeFrames *
dye_frames_pick_tag (const DyeFrames *frames, const char *name, GError **error)
{
  const DyeTag *tag = find_tag (frames, name, error);

  if (tag == NULL)
    return NULL;

  DyeFrames *picked = copy_frames (frames);
  picked->count = dye_tag_count_steps (tag);
  picked->list = g_renew (DyeFrame, picked->list, picked->count);
  for (guint i = 0; i < picked->count; i++)
    picked->list[i] = frames->list[dye_tag_frame_at (tag, i)];
  picked->plays = tag->plays;
  g_ptr_array_unref (picked->tags);
  picked->tags = g_ptr_array_new_with_free_func (tag_free);
  return picked;
}

/* GIMP times and combines an animation's layers by words in their names, as in
 * "step (80ms) (combine)". Letter case and spaces do not count. */
static char *
squeeze_name (const DyeLayer *layer)
{
  g_autofree char *lower = g_ascii_strdown (layer->name, -1);
  g_auto (GStrv) words = g_strsplit_set (lower, " \t", -1);

  return g_strjoinv ("", words);
}

/* The duration in a squeezed name, or 0. */
static guint
find_milliseconds (const char *name)
{
  for (const char *at = strchr (name, '('); at != NULL; at = strchr (at + 1, '('))
    {
      char *end;
      const guint64 number = g_ascii_strtoull (at + 1, &end, 10);

      if (number > 0 && number < 1000000 && g_str_has_prefix (end, "ms)"))
        return (guint) number;
    }
  return 0;
}

char *
dye_frames_name (const DyeFrames *frames, guint index)
{
  const DyeFrame *frame = &frames->list[index];

  if (frame->n_layers == 0)
    return g_strdup_printf ("%u (%.0fms) (replace)", index + 1, frame->milliseconds);

  /* The picture is whole, so it must not be combined with those before it again. */
  g_autoptr (GRegex) combine =
      g_regex_new ("\\(\\s*combine\\s*\\)", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal (combine, dye_frame_layer (frame)->name, -1, 0, "(replace)", 0,
                                  NULL);
}

gboolean
dye_layers_look_like_frames (const DyeDocument *document)
{
  const GPtrArray *layers = document->root->children;
  guint count = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      g_autofree char *name = squeeze_name (layers->pdata[i]);

      count += find_milliseconds (name) > 0 || strstr (name, "(combine)") != NULL
               || strstr (name, "(replace)") != NULL;
    }
  return count >= 2;
}

static DyeFrames *
frames_of_layers (const DyeDocument *document, const GPtrArray *art, GError **error)
{
  if (art->len == 0)
    return dye_fail_null (error, _ ("\"%s\" has no layers of art."), document->name);

  DyeFrames *frames = allocate (DYE_FRAMES_LAYERS, art->len, &document->canvas, error);
  if (frames == NULL)
    return NULL;

  /* GIMP gives a GIF's frame no word when the file leaves it open, and players then combine. */
  const gboolean is_gif = document->path != NULL && dye_path_has_extension (document->path, ".gif");
  guint first = 0;

  frames->layers = g_ptr_array_copy ((GPtrArray *) art, NULL, NULL);
  for (guint i = 0; i < frames->count; i++)
    {
      g_autofree char *name = squeeze_name (art->pdata[i]);
      const guint milliseconds = find_milliseconds (name);
      DyeFrame *frame = &frames->list[i];

      if (strstr (name, "(combine)") == NULL && (!is_gif || strstr (name, "(replace)") != NULL))
        first = i;
      frame->layers = (const DyeLayer *const *) frames->layers->pdata + first;
      frame->n_layers = i - first + 1;
      if (milliseconds > 0)
        frame->milliseconds = milliseconds;
    }
  line_up (frames, DYE_SHEET_WIDTH);
  return frames;
}

static gboolean
guess_grid (DyeDocument *document, const GPtrArray *art, DyeCells *cells, GError **error)
{
  g_autofree gboolean *shown = g_new0 (gboolean, document->layers->len);

  for (guint i = 0; i < art->len; i++)
    shown[((const DyeLayer *) art->pdata[i])->index] = TRUE;
  for (guint i = 1; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      shown[i] = layer->visible && (layer->parent != document->root || shown[i]);
    }

  g_autoptr (DyeImage) image = dye_composite_image (document, shown, error);
  if (image == NULL)
    return FALSE;

  const DyeRows rows = dye_rows_of_image (image);
  dye_cells_guess (&rows, cells);
  return TRUE;
}

static DyeFrames *
frames_of_grid (DyeDocument *document, const GPtrArray *art, const DyeFrameOptions *options,
                GError **error)
{
  const DyeRect *canvas = &document->canvas;
  DyeCells cells = { options->width, options->height, options->margin, options->spacing };

  if (options->guess_grid && !guess_grid (document, art, &cells, error))
    return NULL;

  const int across = dye_cells_count (&cells, cells.width, canvas->width);
  const int down = dye_cells_count (&cells, cells.height, canvas->height);
  if (across == 0 || down == 0)
    return dye_fail_null (error,
                          _ ("A frame of %d x %d pixels does not divide the sheet, which is %d x "
                             "%d. Give the size of one cell, and any gaps with --margin and "
                             "--spacing."),
                          cells.width, cells.height, canvas->width, canvas->height);

  DyeFrames *frames = allocate (DYE_FRAMES_GRID, (guint64) across * down, canvas, error);
  for (int i = 0; frames != NULL && i < across * down; i++)
    frames->list[i].rect = frames->list[i].cell = dye_cells_rect (&cells, i % across, i / across);
  return frames;
}

gboolean
dye_frames_are_layers (const DyeDocument *document, const DyeFrameOptions *options)
{
  return options != NULL && options->from_layers && dye_document_count_frames (document) == 1;
}

static DyeFrames *
find_frames (DyeDocument *document, const GPtrArray *art, const DyeFrameOptions *options,
             GError **error)
{
  const gboolean has_grid = options->width > 0 || options->guess_grid;

  if (has_grid && dye_document_count_frames (document) > 1)
    return dye_fail_null (error, _ ("\"%s\" has frames of its own, so --frame cannot cut it."),
                          document->name);
  if (has_grid)
    return frames_of_grid (document, art, options, error);
  if (dye_frames_are_layers (document, options))
    return frames_of_layers (document, art, error);
  return dye_document_count_frames (document) > 1
             ? copy_frames (document->frames)
             : allocate (DYE_FRAMES_STILL, 1, &document->canvas, error);
}

DyeFrames *
dye_frames_new (DyeDocument *document, const GPtrArray *art, const DyeFrameOptions *options,
                GError **error)
{
  const DyeFrameOptions asked = options != NULL ? *options : (DyeFrameOptions){ 0 };
  DyeFrames *frames = find_frames (document, art, &asked, error);

  if (frames == NULL)
    return NULL;
  frames->are_apart = asked.from_layers || (asked.as_strip && frames->count > 1);
  for (guint i = 0; asked.milliseconds > 0 && i < frames->count; i++)
    frames->list[i].milliseconds = asked.milliseconds;
  return frames;
}
