#include "cli/png-input.h"

#include "base/parallel.h"
#include "formats/image/png-file.h"
#include "image/memory-document.h"

typedef struct
{
  DyeInput parent;
  GPtrArray *layers; /* the name of each of the paths */
} PngInput;

typedef struct
{
  const char *path;
  DyeImage *image;
  char *profile;
} Sheet;

static void
sheet_clear (void *data)
{
  Sheet *sheet = data;

  g_clear_pointer (&sheet->image, dye_image_unref);
  g_free (sheet->profile);
}

static gboolean
read_sheet (guint index, void *data, GError **error)
{
  Sheet *sheet = (Sheet *) data + index;

  sheet->image = dye_png_read (sheet->path, &sheet->profile, error);
  return sheet->image != NULL;
}

static gboolean
check_same_size (const Sheet *first, const Sheet *sheet, GError **error)
{
  return (sheet->image->width == first->image->width
          && sheet->image->height == first->image->height)
         || dye_fail (error,
                      _ ("%s is %d x %d pixels, but %s is %d x %d. The layers of a stack must all "
                         "have one size."),
                      sheet->path, sheet->image->width, sheet->image->height, first->path,
                      first->image->width, first->image->height);
}

static DyeDocument *
png_input_open (const DyeInput *input, GError **error)
{
  const GPtrArray *layers = ((const PngInput *) input)->layers;
  g_autoptr (GArray) array = g_array_new (FALSE, TRUE, sizeof (Sheet));

  g_array_set_clear_func (g_array_set_size (array, layers->len), sheet_clear);

  Sheet *sheets = (Sheet *) (void *) array->data;
  for (guint i = 0; i < layers->len; i++)
    sheets[i].path = input->paths[i];
  if (!dye_parallel_for (layers->len, read_sheet, sheets, error))
    return NULL;

  g_autoptr (DyeDocument) document =
      dye_memory_document_new (input->name, sheets[0].image->width, sheets[0].image->height);
  document->is_partial = TRUE;
  document->path = layers->len == 1 ? g_strdup (input->paths[0]) : NULL;
  for (guint i = 0; i < layers->len; i++)
    {
      if (!check_same_size (&sheets[0], &sheets[i], error))
        return NULL;
      dye_memory_document_add (document, document->root, layers->pdata[i], sheets[i].image);
      if (document->profile == NULL)
        document->profile = g_steal_pointer (&sheets[i].profile);
    }
  return g_steal_pointer (&document);
}

static void
png_input_free (DyeInput *input)
{
  g_ptr_array_unref (((PngInput *) input)->layers);
  g_free (input);
}

DyeInput *
dye_png_input_new (const char *name)
{
  PngInput *self = g_new (PngInput, 1);

  self->parent = (DyeInput){ .name = g_strdup (name),
                             .paths = g_new0 (char *, 1),
                             .thread_safe = TRUE,
                             .open = png_input_open,
                             .free = png_input_free };
  self->layers = g_ptr_array_new_with_free_func (g_free);
  return &self->parent;
}

void
dye_png_input_add (DyeInput *input, const char *layer, const char *path)
{
  GPtrArray *layers = ((PngInput *) input)->layers;

  g_ptr_array_add (layers, g_strdup (layer));
  input->paths = g_renew (char *, input->paths, layers->len + 1);
  input->paths[layers->len - 1] = g_strdup (path);
  input->paths[layers->len] = NULL;
}
