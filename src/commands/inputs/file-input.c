#include "commands/inputs/file-input.h"

#include "base/parallel.h"
#include "formats/image/image-file.h"
#include "image/stacked-document.h"

typedef struct
{
  DyeInput parent;
  GPtrArray *layers; /* the name of each of the paths */
} FileInput;

typedef struct
{
  const FileInput *input;
  GPtrArray *documents;
} Opening;

static gboolean
open_layer (guint index, void *data, GError **error)
{
  const Opening *opening = data;
  const char *name = opening->input->layers->pdata[index];

  opening->documents->pdata[index] =
      dye_image_file_open (opening->input->parent.paths[index], name, name, error);
  return opening->documents->pdata[index] != NULL;
}

static void
drop_document (void *document)
{
  if (document != NULL)
    dye_document_unref (document);
}

static DyeDocument *
file_input_open (const DyeInput *input, GError **error)
{
  const FileInput *self = (const FileInput *) input;

  if (self->layers->len == 1)
    return dye_image_file_open (input->paths[0], input->name, self->layers->pdata[0], error);

  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (drop_document);
  g_ptr_array_set_size (documents, (int) self->layers->len);
  if (!dye_parallel_for (documents->len, open_layer, &(Opening){ self, documents }, error))
    return NULL;
  return dye_stacked_document_new (input->name, documents, error);
}

static void
file_input_free (DyeInput *input)
{
  g_ptr_array_unref (((FileInput *) input)->layers);
  g_free (input);
}

DyeInput *
dye_file_input_new (const char *name)
{
  FileInput *self = g_new (FileInput, 1);

  self->parent = (DyeInput){ .name = g_strdup (name),
                             .paths = g_new0 (char *, 1),
                             .thread_safe = TRUE,
                             .open = file_input_open,
                             .free = file_input_free };
  self->layers = g_ptr_array_new_with_free_func (g_free);
  return &self->parent;
}

void
dye_file_input_add (DyeInput *input, const char *layer, const char *path)
{
  GPtrArray *layers = ((FileInput *) input)->layers;

  g_ptr_array_add (layers, g_strdup (layer));
  input->paths = g_renew (char *, input->paths, layers->len + 1);
  input->paths[layers->len - 1] = g_strdup (path);
  input->paths[layers->len] = NULL;
}
