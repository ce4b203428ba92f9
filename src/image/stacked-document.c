#include "image/stacked-document.h"

#include "image/compositor.h"

typedef struct
{
  DyeDocument parent;
  GPtrArray *documents; /* by a layer's id */
} StackedDocument;

static DyeDocument *
document_of (const DyeDocument *stack, const DyeLayer *layer)
{
  return ((const StackedDocument *) stack)->documents->pdata[layer->id];
}

static gboolean
stack_read (DyeDocument *stack, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
            void *pixels, GError **error)
{
  DyeDocument *document = document_of (stack, layer);

  return dye_composite_group (document, document->root, rect, format, pixels, error);
}

static void
stack_read_indices (DyeDocument *stack, const DyeLayer *layer, const DyeRect *rect, guint8 *indices)
{
  DyeDocument *document = document_of (stack, layer);

  dye_document_read_indices (document, document->layers->pdata[1], rect, indices);
}

static void
stack_free (DyeDocument *stack)
{
  g_ptr_array_unref (((StackedDocument *) stack)->documents);
}

static DyeRect
frame_size (const DyeDocument *document)
{
  return document->frames != NULL ? document->frames->list[0].rect : document->canvas;
}

static gboolean
check_alike (const DyeDocument *first, const DyeDocument *other, GError **error)
{
  const DyeRect wanted = frame_size (first);
  const DyeRect size = frame_size (other);

  if (size.width != wanted.width || size.height != wanted.height)
    return dye_fail (error,
                     _ ("%s is %d x %d pixels, but %s is %d x %d. The layers of a stack must all "
                        "have one size."),
                     other->path, size.width, size.height, first->path, wanted.width,
                     wanted.height);
  return dye_document_count_frames (other) == dye_document_count_frames (first)
         || dye_fail (error,
                      _ ("The number of frames is %u in %s, but %u in %s. The layers of a stack "
                         "must all have the same."),
                      dye_document_count_frames (other), other->path,
                      dye_document_count_frames (first), first->path);
}

/* Whether @document is one layer, over its whole canvas, of the entries of @table. */
static gboolean
is_indexed_by (const DyeDocument *document, const DyeRamp *table)
{
  const DyeLayer *layer = document->layers->len == 2 ? document->layers->pdata[1] : NULL;

  return table != NULL && document->table != NULL && document->table->length == table->length
         && memcmp (document->table->entries, table->entries,
                    table->length * sizeof *table->entries)
                == 0
         && layer != NULL && memcmp (&layer->rect, &document->canvas, sizeof layer->rect) == 0;
}

DyeDocument *
dye_stacked_document_new (const char *name, GPtrArray *documents, GError **error)
{
  static const DyeDocumentClass host = { .read = stack_read,
                                         .read_indices = stack_read_indices,
                                         .free = stack_free };
  const DyeDocument *first = documents->pdata[0];
  StackedDocument *self =
      dye_document_new (&host, sizeof *self, name, first->canvas.width, first->canvas.height);
  g_autoptr (DyeDocument) stack = &self->parent;
  gboolean shares_table = TRUE;

  self->documents = g_ptr_array_ref (documents);
  stack->is_partial = TRUE;
  for (guint i = 0; i < documents->len; i++)
    {
      const DyeDocument *document = documents->pdata[i];

      if (!check_alike (first, document, error))
        return NULL;
      dye_document_add_layer (stack, stack->root, document->name, &stack->canvas, FALSE)->id =
          (int) i;
      shares_table &= is_indexed_by (document, first->table);
      if (document->format == DYE_FORMAT_DEEP)
        stack->format = DYE_FORMAT_DEEP;
      if (stack->profile == NULL)
        stack->profile = g_strdup (document->profile);
    }
  stack->frames = first->frames != NULL ? dye_frames_ref (first->frames) : NULL;
  stack->table = shares_table ? dye_ramp_copy (first->table, NULL) : NULL;
  return g_steal_pointer (&stack);
}
