/* A GIMP image as a document that can be read. plugin/document.h adds the rest. */
#pragma once

#include "image/document.h"
#include "plugin/host.h"

typedef struct DyeEdits DyeEdits;

typedef struct
{
  DyeDocument parent;
  DyeHandle image;
  gboolean owns_image;
  GArray *items;       /* the DyeHandle of each layer, by its index */
  GArray *channels;    /* of DyeHandle */
  GHashTable *buffers; /* from each DyeLayer that has been read to its GeglBuffer */
  DyeEdits *edits;     /* those that wait for a commit, or NULL */

  gboolean shows_images; /* a new image gets a window */
  DyeHandle made_layer;  /* the last one that a commit added or changed */
  DyeHandle made_image;  /* the last one that a commit opened */
} DyeGimpDocument;

/* The members that read pixels, and the one that frees the document. */
extern const DyeDocumentClass dye_gimp_reader;

/* Lists the layers and channels of @image. @host is dye_gimp_reader, or a class that extends it.
 * @name may be NULL for that of the image's file. With @owns_image the image is deleted with the
 * document, or at once after a failure. */
DyeGimpDocument *dye_gimp_image_open (const DyeDocumentClass *host, DyeHandle image,
                                      const char *name, gboolean owns_image, GError **error);

/* Notes those of @drawables that are layers as the ones that the user selected. */
void dye_gimp_document_select (DyeGimpDocument *self, const DyeHandle *drawables, gsize count);

/* The layer that @item is, or NULL. */
const DyeLayer *dye_gimp_document_find (const DyeGimpDocument *self, DyeHandle item);

static inline DyeHandle
dye_gimp_document_item (const DyeGimpDocument *self, const DyeLayer *layer)
{
  return g_array_index (self->items, DyeHandle, layer->index);
}

/* @rect of the canvas, as the buffer of @layer counts it. */
static inline DyeRect
dye_rect_in_layer (const DyeRect *rect, const DyeLayer *layer)
{
  return (DyeRect){ rect->x - layer->rect.x, rect->y - layer->rect.y, rect->width, rect->height };
}
