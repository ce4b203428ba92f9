/* An Aseprite file taken apart, as its reader and its writer both need it. The layout is that of
 * docs/ase-file-specs.md in Aseprite's repository. */
#pragma once

#include "formats/binary.h"
#include "formats/image/format.h"

#define DYE_ASE_MAGIC 0xa5e0
#define DYE_ASE_FRAME_MAGIC 0xf1fa
#define DYE_ASE_HEADER_SIZE 128
#define DYE_ASE_HEADER_DEPTH 12

/* The kinds of chunk that matter here. All others are only copied. */
enum
{
  DYE_ASE_OLD_PALETTE = 0x0004,
  DYE_ASE_VGA_PALETTE = 0x0011,
  DYE_ASE_LAYER = 0x2004,
  DYE_ASE_CEL = 0x2005,
  DYE_ASE_TAGS = 0x2018,
  DYE_ASE_PALETTE = 0x2019,
  DYE_ASE_TILESET = 0x2023,
};

/* Bytes for each pixel. */
typedef enum
{
  DYE_ASE_INDEXED = 1,
  DYE_ASE_GREY = 2,
  DYE_ASE_RGBA = 4,
} DyeAseMode;

/* Flags of the header. */
enum
{
  DYE_ASE_LAYERS_HAVE_OPACITY = 1,
  DYE_ASE_GROUPS_BLEND = 2,
};

/* Flags of a layer. */
enum
{
  DYE_ASE_VISIBLE = 1,
  DYE_ASE_EDITABLE = 2,
  DYE_ASE_BACKGROUND = 8,
  DYE_ASE_REFERENCE = 64,
};

typedef enum
{
  DYE_ASE_RAW_CEL,
  DYE_ASE_LINKED_CEL,
  DYE_ASE_PACKED_CEL,
  DYE_ASE_TILEMAP_CEL,
} DyeAseCelType;

/* Pixels as they are stored, unpacked: those of a cel, or a tileset's tiles in one column. */
typedef struct
{
  guint number; /* among the file's bitmaps */
  gsize area;
  guint8 *data;
  guint frame;    /* whose palette it was drawn with */
  int tile_width; /* only a tileset has a width and height of tiles */
  int tile_height;
} DyeAseBitmap;

typedef struct
{
  guint flags;
  gboolean is_group;
  int parent; /* a layer's number, or -1 */
  guint blend;
  guint8 opacity;
  char *name;
  guint32 tileset;
  GArray *cels; /* of DyeAseCel, in the order of their frames */
} DyeAseLayer;

typedef struct
{
  guint frame;
  DyeRect rect; /* in its frame, which it may overhang */
  guint8 opacity;
  int z_index;
  const DyeAseBitmap *bitmap; /* shared by linked cels, and by the tilemaps of one tileset */

  /* For a tilemap: 32 bits for each tile, and which of them are its number and its flips. */
  const guint8 *tiles;
  int columns;
  guint32 number_bits, flip_x, flip_y, flip_diagonal;

  const DyeLayer *shown_on; /* the document's layer */
} DyeAseCel;

typedef struct
{
  guint frame;
  guint type;
  DyeBinary body;
  const DyeAseBitmap *bitmap; /* the pixels that end it, or NULL */
  gsize bitmap_offset;        /* of those in the body */
} DyeAseChunk;

typedef struct
{
  const guint8 *header;
  DyeAseMode mode;
  guint flags;
  guint8 clear_index;
  gboolean is_old; /* it has both kinds of palette, so it is from before version 1.3.5 */

  DyeFrames *frames;
  GArray *chunks;
  GArray *layers;
  GPtrArray *bitmaps;
  GPtrArray *tilemaps; /* what the cels' tiles point to */
  GPtrArray *palettes; /* a GArray of DyeColor for each frame; frames share one until it changes */
} DyeAseFile;

typedef struct
{
  DyeDocument parent;
  DyeAseFile *file; /* a DyeLayer's id is its number there */
  GPtrArray *cels;  /* by a DyeLayer's index: an array of its cels, in the order of their frames */
} DyeAseDocument;

/* Follows the palette through the chunks of a file that is being parsed. */
typedef struct
{
  DyeAseFile *file;
  GArray *colors; /* the palette in force */
  gboolean has_new_palette;
  gsize n_entries; /* of all the palettes so far */
} DyeAsePaletteReader;

/* Reads a palette chunk of @type. Returns FALSE when its counts are false. */
gboolean dye_ase_read_palette (DyeAsePaletteReader *reader, guint type, DyeBinary *cursor);

/* Borrows @bytes. */
DyeAseFile *dye_ase_file_parse (GBytes *bytes, GError **error);
void dye_ase_file_free (DyeAseFile *file);

/* Which pixel of its bitmap @cel shows at the point @x, @y of its frame, which lies in its rect; or
 * -1 where a tilemap has no tile. */
gssize dye_ase_cel_locate (const DyeAseCel *cel, int x, int y);

/* Pixel number @at of @bitmap, as @layer shows it in @frame. @layer may be NULL. */
DyeColor dye_ase_read_pixel (const DyeAseFile *file, const DyeAseLayer *layer, guint frame,
                             const DyeAseBitmap *bitmap, gsize at);

/* Whether @cel reaches into its frame, and where that is on the canvas. */
gboolean dye_ase_cel_place (const DyeAseFile *file, const DyeAseCel *cel, DyeRect *place);

GBytes *dye_aseprite_write (const DyePicture *picture, GError **error);
GBytes *dye_aseprite_paint_layers (const DyeDocument *document, const DyeRecoloring *recoloring,
                                   const DyeFrames *timing, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeAseFile, dye_ase_file_free)
