#include "commands/mesh/texture-source.h"

#include "commands/recipe-options.h"
#include "formats/image/image-file.h"
#include "image/compositor.h"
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
  g_autoptr (DyeRecipe) recipe =
      document != NULL ? dye_job_read_recipe (job, document, error) : NULL;
  DyeSpriteOptions options = dye_job_sprite_options (job);

  if (recipe == NULL)
    return NULL;
  dye_job_warn_of_strokes (job, document);
  options.left_out[0] = find_layer (job, "heightmap");
  options.left_out[1] = find_layer (job, "sides");
  return dye_sprite_new (document, recipe, &options, job->reporter, error);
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

  g_autoptr (DyeDocument) file = dye_image_file_open (path, name, name, error);
  return file != NULL ? dye_composite_image (file, NULL, error) : NULL;
}

gboolean
dye_job_read_heightmap (DyeJob *job, const DyeFrames *frames, DyeImage **image, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "heightmap");
  const DyeRect frame = frames->list[0].cell;
  const int width = (int) frames->width;
  const int height = (int) frames->height;

  if (name == NULL)
    return TRUE;
  *image = read_texture (job, "heightmap", error);
  if (*image == NULL)
    return FALSE;
  if (has_size (*image, width, height) || has_size (*image, frame.width, frame.height))
    return TRUE;
  if (frames->count == 1)
    return dye_fail (error,
                     _ ("The heightmap \"%s\" is %d x %d pixels, but must be the size of the "
                        "sprite, %d x %d."),
                     name, (*image)->width, (*image)->height, width, height);
  return dye_fail (error,
                   _ ("The heightmap \"%s\" is %d x %d pixels, but must be the size of the sheet, "
                      "%d x %d, or of one frame, %d x %d."),
                   name, (*image)->width, (*image)->height, width, height, frame.width,
                   frame.height);
}

gboolean
dye_job_read_sides (DyeJob *job, const DyeFrames *frames, DyeImage **image, GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "sides");
  const int width = (int) frames->width * DYE_BLOCK;
  const int height = (int) frames->height * DYE_BLOCK;

  if (name == NULL)
    return TRUE;
  *image = read_texture (job, "sides", error);
  return *image != NULL
         && (has_size (*image, width, height)
             || dye_fail (error,
                          _ ("The side texture \"%s\" is %d x %d pixels, but must be %d x %d: four "
                             "times the sprite's %d x %d. --side-shading makes one to start from."),
                          name, (*image)->width, (*image)->height, width, height,
                          (int) frames->width, (int) frames->height));
}
