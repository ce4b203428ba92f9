/* The grey encoding of an index map, for shaders that read one strip: all pages side by side in one
 * row, and a plane's grey says where along it. */
#pragma once

#include "indexmap/index-map.h"

#define DYE_GREY_WIDEST 255

typedef struct
{
  const DyeIndexMap *map; /* borrowed */
  guint width;            /* of the strip */
  GPtrArray *places;      /* for each page, a GArray of each column's guint place in the strip */
} DyeGreyMap;

/* Keeps the places that @map has. @width 0 keeps its width too if that holds all entries, and
 * else picks the least power of two that does, up to 128. */
DyeGreyMap *dye_grey_map_new (const DyeIndexMap *map, guint width, GError **error);
void dye_grey_map_free (DyeGreyMap *grey);

/* Colours the places of the pages that @rows belong to in @strip, and leaves the others. */
void dye_grey_map_draw_strip (const DyeGreyMap *grey, const DyeRowSet *rows, DyeColor *strip);

/* @plane as its file has it, in the encoding of @map. A grey map must have its places. */
DyeImage *dye_index_map_encode_plane (const DyeIndexMap *map, DyeImage *plane, GError **error);

/* The reverse, for a file that was written with the places and width that @map has. */
void dye_grey_map_pack_plane (const DyeIndexMap *map, DyeImage *plane);

/* The strip of each variant of such a map, one under the other. */
DyeImage *dye_index_map_draw_strips (const DyeIndexMap *map, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGreyMap, dye_grey_map_free)
