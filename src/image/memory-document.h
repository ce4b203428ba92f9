/* A document whose layers are pictures in memory. It blends as game engines do, cannot be changed
 * by commands, and may be read from several threads. */
#pragma once

#include "image/document.h"

DyeDocument *dye_memory_document_new (const char *name, int width, int height);

/* Adds @image, keeping a reference, as the top layer of @parent, at the canvas's corner. */
DyeLayer *dye_memory_document_add (DyeDocument *document, DyeLayer *parent, const char *name,
                                   DyeImage *image);
