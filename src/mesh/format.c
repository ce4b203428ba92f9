#include "mesh/format.h"

#include "base/names.h"
#include "base/parallel.h"
#include "formats/image/png-file.h"

static const DyeMeshFormat *const formats[] = {
  &dye_mesh_format_glb,
  &dye_mesh_format_obj,
  &dye_mesh_format_vox,
  &dye_mesh_format_vbuff,
};

const DyeMeshFormat *
dye_mesh_format_for_path (const char *path, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (dye_path_has_extension (path, formats[i]->extension))
        return formats[i];
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", formats[i]->extension);
    }
  g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE,
               _ ("\"%s\" does not name a mesh format. End it in one of: %s."), path, known->str);
  return NULL;
}

char *
dye_mesh_companion_name (const DyeMeshTarget *target, const char *ending)
{
  g_autofree char *stem = dye_path_stem (target->path);
  g_autofree char *safe = g_strdelimit (dye_name_for_file (stem), " #", '_');

  /* MTL would take it for an option. */
  if (safe[0] == '-')
    safe[0] = '_';
  return g_strconcat (safe, ending, NULL);
}

static char *
companion_path (const DyeMeshTarget *target, const char *ending)
{
  g_autofree char *own_name = g_path_get_basename (target->path);
  g_autofree char *name = dye_mesh_companion_name (target, ending);

  return g_strdup_printf ("%.*s%s", (int) (strlen (target->path) - strlen (own_name)), target->path,
                          name);
}

gboolean
dye_mesh_write_companion (const DyeMeshTarget *target, const char *ending, const void *data,
                          gsize size, GError **error)
{
  g_autofree char *path = companion_path (target, ending);

  return dye_outputs_write (target->outputs, path, data, size, error);
}

typedef struct
{
  const DyeModel *model;
  const DyeMeshTarget *target;
  const char *texture_path; /* may be NULL */
  DyeFrameEncoder encode;
  const void *data;
} Files;

/* The texture takes longest, so it is task 0. */
static gboolean
write_file (guint task, void *data, GError **error)
{
  const Files *files = data;
  DyeOutputs *outputs = files->target->outputs;

  if (task == 0)
    return files->texture_path == NULL
           || dye_png_write (outputs, files->texture_path,
                             dye_model_skin (files->model, 0)->texture, error);

  g_autoptr (DyeFile) file =
      dye_outputs_open (outputs, files->target->frame_paths[task - 1], error);
  return file != NULL && files->encode (files->model, task - 1, files->data, file, error)
         && dye_file_close (file, error);
}

gboolean
dye_mesh_write_frames (const DyeModel *model, const DyeMeshTarget *target, gboolean with_texture,
                       DyeFrameEncoder encode, const void *data, GError **error)
{
  g_autofree char *texture_path = with_texture ? companion_path (target, DYE_TEXTURE_ENDING) : NULL;
  Files files = { model, target, texture_path, encode, data };

  /* Claimed first, so that the files are listed in one order however the threads run. */
  for (guint i = 0; i < model->frames->len; i++)
    if (!dye_outputs_claim (target->outputs, target->frame_paths[i], error))
      return FALSE;
  return dye_parallel_for (model->frames->len + 1, write_file, &files, error);
}

void
dye_words_to_little_endian (void *words, gsize count)
{
  for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < count; i++)
    {
      guint32 word;

      memcpy (&word, (char *) words + i * sizeof word, sizeof word);
      word = GUINT32_TO_LE (word);
      memcpy ((char *) words + i * sizeof word, &word, sizeof word);
    }
}
