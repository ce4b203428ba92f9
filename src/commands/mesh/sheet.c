#include "commands/mesh/sheet.h"

#include "commands/recipe-options.h"
#include "recolor/render.h"

/* With its sides a texture is four times as wide, and few graphics cards go past 8192. */
#define WIDEST_ROW 2048

/* Fills @sheet with @count frames of one size, in rows. */
static void
add_frames (DyeMeshSheet *sheet, guint count, int width, int height, double seconds)
{
  const int across = sheet->width / width;

  for (int i = 0; i < (int) count; i++)
    {
      const DyeMeshFrame frame = { i,
                                   { i % across * width, i / across * height, width, height },
                                   seconds };

      g_array_append_val (sheet->frames, frame);
    }
}

static gboolean
cut_canvas (DyeMeshSheet *sheet, const DyeArguments *arguments, double seconds, GError **error)
{
  int width = sheet->width = sheet->sprite->document->canvas.width;
  int height = sheet->height = sheet->sprite->document->canvas.height;

  if (dye_arguments_size (arguments, "frame", &width, &height)
      && (sheet->width % width != 0 || sheet->height % height != 0))
    return dye_fail (error,
                     _ ("A frame of %d x %d pixels does not divide the sheet, which is %d x %d. "
                        "Give the size of one cell, with its margins."),
                     width, height, sheet->width, sheet->height);

  const guint count = (sheet->width / width) * (sheet->height / height);
  if (count > DYE_MAX_FRAMES)
    return dye_fail (error, _ ("That makes more than the limit of 65,536 frames."));
  add_frames (sheet, count, width, height, seconds);
  return TRUE;
}

/* Follows the tags, as in "step (80ms)", by which GIMP times an animation's layers. */
static void
read_durations (DyeMeshSheet *sheet)
{
  g_autoptr (GRegex) tag = g_regex_new ("\\(\\s*0*([1-9][0-9]{0,5})\\s*ms\\s*\\)",
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

  for (guint i = 0; i < sheet->layers->len; i++)
    {
      const DyeLayer *layer = sheet->layers->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;

      if (!g_regex_match (tag, layer->name, 0, &match))
        continue;

      g_autofree char *milliseconds = g_match_info_fetch (match, 1);
      g_array_index (sheet->frames, DyeMeshFrame, i).seconds =
          g_ascii_strtod (milliseconds, NULL) / 1000;
    }
}

static gboolean
line_up_layers (DyeMeshSheet *sheet, const DyeArguments *arguments, double seconds, GError **error)
{
  const DyeRect *canvas = &sheet->sprite->document->canvas;
  const int count = (int) sheet->layers->len;
  const int across = CLAMP (WIDEST_ROW / canvas->width, 1, count);
  const gint64 height = (gint64) canvas->height * ((count + across - 1) / across);

  if (dye_arguments_has (arguments, "frame"))
    return dye_fail_usage (error, _ ("Give either --frame or --layers-as-frames."));
  sheet->width = canvas->width * across;
  if (!dye_check_size (sheet->width, height, error))
    return dye_error_locate (error, _ ("The texture that holds all the frames"));
  sheet->height = (int) height;

  add_frames (sheet, count, canvas->width, canvas->height, seconds);
  if (!dye_arguments_has (arguments, "fps"))
    read_durations (sheet);
  return TRUE;
}

DyeMeshSheet *
dye_mesh_sheet_new (const DyeArguments *arguments, DyeSprite *sprite, GError **error)
{
  const double seconds = 1 / dye_arguments_number (arguments, "fps");
  GPtrArray *layers = dye_sprite_list_frames (sprite, error);

  if (layers == NULL)
    return NULL;

  g_autoptr (DyeMeshSheet) sheet = g_new (DyeMeshSheet, 1);
  *sheet = (DyeMeshSheet){ .sprite = sprite,
                           .frames = g_array_new (FALSE, FALSE, sizeof (DyeMeshFrame)),
                           .layers = layers };
  if (sprite->options.layers_as_frames ? !line_up_layers (sheet, arguments, seconds, error)
                                       : !cut_canvas (sheet, arguments, seconds, error))
    return NULL;
  return g_steal_pointer (&sheet);
}

void
dye_mesh_sheet_free (DyeMeshSheet *sheet)
{
  g_array_unref (sheet->frames);
  g_ptr_array_unref (sheet->layers);
  g_free (sheet);
}

static gboolean
draw_layer (const DyeMeshSheet *sheet, const DyeVariant *variant, guint index, DyeImage *picture,
            GError **error)
{
  g_autoptr (DyeLook) look =
      dye_look_new (sheet->sprite, variant, sheet->layers->pdata[index], error);
  g_autoptr (DyeSink) sink =
      dye_sink_new_for_image (picture, &g_array_index (sheet->frames, DyeMeshFrame, index).rect);

  return look != NULL && dye_render (sheet->sprite, look, DYE_FORMAT_BYTES, sink, NULL, error);
}

DyeImage *
dye_mesh_sheet_draw (const DyeMeshSheet *sheet, const DyeVariant *variant, GError **error)
{
  if (!sheet->sprite->options.layers_as_frames)
    return dye_render_image (sheet->sprite, variant, NULL, error);

  g_autoptr (DyeImage) picture = dye_image_new (sheet->width, sheet->height, error);
  for (guint i = 0; picture != NULL && i < sheet->layers->len; i++)
    if (!draw_layer (sheet, variant, i, picture, error))
      return NULL;
  return g_steal_pointer (&picture);
}
