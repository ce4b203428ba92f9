#include "commands/mesh/texture-source.h"

#include "commands/recipe-options.h"
#include "formats/image/png-file.h"
#include "mesh/sides.h"

/* The layer that @option names, or NULL. */
static const DyeLayer *
find_layer (const DyeJob *job, const char *option)
{
  const char *name = dye_arguments_text (job->arguments, option);

  return name != NULL ? dye_document_find_layer (job->document, name, NULL) : NULL;
}

DyeSprite *
dye_job_new_sprite_without_textures (DyeJob *job, GError **error)
{
  DyeDocument *document = dye_job_document (job, error);

  if (document == NULL)
    return NULL;

  const DyeLayer *heightmap = find_layer (job, "heightmap");
  const DyeLayer *sides = find_layer (job, "sides");
  g_autoptr (GPtrArray) marked = g_ptr_array_new ();

  /* A sprite settles what is art as it is made, and a dialog needs its document back unchanged. */
  for (guint i = 0; i < document->layers->len; i++)
    {
      DyeLayer *layer = document->layers->pdata[i];

      if (!layer->is_result
          && (dye_layer_is_within (layer, heightmap) || dye_layer_is_within (layer, sides)))
        {
          layer->is_result = TRUE;
          g_ptr_array_add (marked, layer);
        }
    }

  DyeSprite *sprite = dye_job_new_sprite (job, document, error);
  for (guint i = 0; i < marked->len; i++)
    ((DyeLayer *) marked->pdata[i])->is_result = FALSE;
  return sprite;
}

static gboolean
has_size (const DyeImage *image, int width, int height)
{
  return image->width == width && image->height == height;
}

/* GIMP's working folder means little to its user, who may name a file that is beside the image. */
static char *
locate_file (const DyeJob *job, const char *name)
{
  if (job->in_program || job->document->path == NULL || g_file_test (name, G_FILE_TEST_EXISTS))
    return g_strdup (name);

  g_autofree char *image = g_canonicalize_filename (job->document->path, NULL);
  g_autofree char *folder = g_path_get_dirname (image);
  return g_canonicalize_filename (name, folder);
}

static DyeImage *
read_texture (DyeJob *job, const char *option, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, option);
  const DyeLayer *layer = find_layer (job, option);
  const DyeRect *canvas = &job->document->canvas;

  if (layer != NULL)
    {
      /* A layer of the canvas's size that has been moved counts where it now lies. */
      const gboolean fits =
          layer->rect.width == canvas->width && layer->rect.height == canvas->height;

      return dye_document_read_image (job->document, layer, fits ? canvas : &layer->rect, error);
    }

  g_autofree char *path = locate_file (job, name);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *hint = dye_document_suggest_layer (job->document, name);

      return dye_fail_null (error, _ ("--%s: There is no file or layer \"%s\".%s"), option, name,
                            hint);
    }
  dye_outputs_add_input (job->outputs, path);
  return dye_png_read (path, NULL, error);
}

gboolean
dye_job_read_heightmap (DyeJob *job, const DyeMeshSheet *sheet, DyeImage **image, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "heightmap");
  const DyeRect frame = dye_mesh_sheet_frame (sheet);

  if (name == NULL)
    return TRUE;
  *image = read_texture (job, "heightmap", error);
  if (*image == NULL)
    return FALSE;
  if (has_size (*image, sheet->width, sheet->height)
      || has_size (*image, frame.width, frame.height))
    return TRUE;
  if (sheet->frames->len == 1)
    return dye_fail (error,
                     _ ("The heightmap \"%s\" is %d x %d pixels, but must be the size of the "
                        "sprite, %d x %d."),
                     name, (*image)->width, (*image)->height, sheet->width, sheet->height);
  return dye_fail (error,
                   _ ("The heightmap \"%s\" is %d x %d pixels, but must be the size of the sheet, "
                      "%d x %d, or of one frame, %d x %d."),
                   name, (*image)->width, (*image)->height, sheet->width, sheet->height,
                   frame.width, frame.height);
}

gboolean
dye_job_read_sides (DyeJob *job, const DyeMeshSheet *sheet, DyeImage **image, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "sides");
  const int width = sheet->width * DYE_BLOCK;
  const int height = sheet->height * DYE_BLOCK;

  if (name == NULL)
    return TRUE;
  *image = read_texture (job, "sides", error);
  return *image != NULL
         && (has_size (*image, width, height)
             || dye_fail (error,
                          _ ("The side texture \"%s\" is %d x %d pixels, but must be %d x %d: four "
                             "times the sprite's %d x %d. --side-shading makes one to start from."),
                          name, (*image)->width, (*image)->height, width, height, sheet->width,
                          sheet->height));
}
