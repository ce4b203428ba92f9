/* A document whose layers are other documents, such as the files of a body and its hair. */
#pragma once

#include "image/document.h"

/* Keeps a reference to @documents, the bottom one first. Each was read from a file, and gives a
 * layer its name. They must agree in size and in their number of frames. */
DyeDocument *dye_stacked_document_new (const char *name, GPtrArray *documents, GError **error);
