/* Index maps: sheets whose pixels name a page and a column, and the palette rows that colour them.
 * This is all that a manifest says. Each struct owns what it points to. docs/index-maps.md has the
 * encodings. */
#pragma once

#include "image/frames.h"
#include "recolor/look.h"

/* What the files of a map's sheets hold. In memory, grey planes are still packed. */
typedef enum
{
  DYE_ENCODING_PACKED,
  DYE_ENCODING_GREY,
  DYE_ENCODING_PLAIN, /* ordinary pictures, one to a sheet; the map has no pages */

  /* The same, but each picture is followed by opaque planes that hold the weights of the parts:
   * those of parts 0, 1 and 2 in the red, green and blue of the first, and so on. */
  DYE_ENCODING_SOFT,
} DyeEncoding;

#define DYE_WEIGHTS_PER_PLANE 3

/* How a sprite's layers become sheets. */
typedef enum
{
  DYE_LAYOUT_WHOLE,
  DYE_LAYOUT_SPLIT,  /* each top-level layer is a sheet of the one sprite */
  DYE_LAYOUT_FRAMES, /* each frame is a sprite, NAME-001 and on */
  DYE_LAYOUT_STRIP,  /* the frames stand side by side in one sheet */
} DyeLayout;

/* One row of the palette image: a colour for each column of one page. A page's first row holds the
 * page's own colours. */
typedef struct
{
  guint page;
  DyeRamp *colors;     /* as long as the page */
  GByteArray *settled; /* by column: whether this run has coloured it; may end early */
} DyeMapRow;

/* A ramp of a part, or a variant: a row for each of the part's pages, or for every page. */
typedef struct
{
  char *name;
  GArray *rows;        /* of guint */
  GByteArray *settled; /* by row: whether this run has chosen it; later rows may be missing */
} DyeRowSet;

/* A part's columns are counted through all its pages, so that column 256 starts its second page.
 * In a soft map a part has no pages, and only its base for a ramp. */
typedef struct
{
  char *name;
  GArray *pages;    /* of guint */
  GPtrArray *ramps; /* of DyeRowSet, the base first */

  /* The guint column of each entry of the base, in the recipe's order. For a part without a base,
   * every column in turn. */
  GArray *entries;

  DyeColor anchor;     /* what dye turns into exactly the given colour */
  gboolean is_painted; /* the part is painted, so dye treats it as with folds=True */

  /* The guint columns whose colours rotate; empty if none do. Every @cycle_duration milliseconds,
   * each colour moves on to the next of these columns, and the last one's to the first. */
  GArray *cycle;
  guint cycle_duration;

  /* In a soft map: by variant name, the text of the effects that the variant gives this part. */
  GHashTable *effects;

  gboolean is_new; /* a sprite of this run has described it */
} DyeMapPart;

/* Where one frame of an animation lies in each sheet of its sprite. */
typedef struct
{
  DyeRect rect;
  guint duration; /* in milliseconds */

  /* An atlas may have trimmed empty margins off the frame. These are its size before that, or 0
   * where no atlas has said it, and where @rect lay in it. */
  int width, height;
  int left, top;
} DyeMapFrame;

typedef struct
{
  char *name;
  GArray *frames; /* the guint numbers, from 0, that one round plays: for ping-pong, both ways */
  guint repeats;  /* how many rounds are played before the last frame stays; 0 for ever */
} DyeMapTag;

/* One picture of a sprite, as planes that lie over each other. It is called SPRITE, with "-LAYER"
 * added if that is split, and "-VARIANT" if a variant needs a picture of its own. */
typedef struct
{
  char *name;
  int width, height;
  GPtrArray *files;  /* the name of each plane's file, bottom first; set by whoever writes them */
  GPtrArray *planes; /* of DyeImage; empty for a sheet that an earlier run wrote */
} DyeMapSheet;

/* Sheets of one size that are drawn over each other: one, unless the sprite is split or its
 * variants show other layers. */
typedef struct
{
  char *name;
  char *source;      /* the input's name, which differs for a numbered frame */
  GPtrArray *sheets; /* names, in drawing order */
  GHashTable *shown; /* GStrv of sheets, for DYE_BASE and each variant that draws others */
  GPtrArray *frames; /* the names of the layers that are its frames; empty if it has none */
  guint rank;        /* sprites are listed in the order in which their sources first came */

  /* The DyeFrames that this run has drawn into its sheets, whose layers belong to the document.
   * Empty for a sprite that an earlier run wrote. */
  GArray *drawn;

  GArray *timeline; /* of DyeMapFrame; empty for a still picture */
  GPtrArray *tags;  /* of DyeMapTag */
  guint repeats;    /* of the whole timeline, as for a tag */

  /* By part name: the dye_color_bits of this sprite's anchor, where that is not the part's own. */
  GHashTable *anchors;
} DyeMapSprite;

typedef struct DyeIndexMap DyeIndexMap;

struct DyeIndexMap
{
  DyeEncoding encoding;
  char *palette_file;  /* set by whoever writes it; NULL for plain sheets */
  GPtrArray *pages;    /* of DyeRamp: the colours of the art that the columns stand for */
  GPtrArray *rows;     /* of DyeMapRow */
  GPtrArray *parts;    /* of DyeMapPart */
  GPtrArray *variants; /* of DyeRowSet, DYE_BASE first */
  GPtrArray *sheets;   /* of DyeMapSheet */
  GPtrArray *sprites;  /* of DyeMapSprite */

  /* The project's colours, among which dye stays; empty if the recipe has none. */
  DyeRamp *project_colors;

  /* The names of the files that exports wrote beside the images: shaders, helpers and scenes. */
  GPtrArray *other_files;

  /* Of the grey encoding, as in grey-map.h; 0 and empty until it has been used. */
  char *strip_file;
  guint strip_width;
  GPtrArray *places;

  GHashTable *sheets_by_name; /* by the folded name of their files */
  GHashTable *sprites_by_name;
  GHashTable *sources; /* by name: a GPtrArray of the sprites made of that input */
  guint next_rank;

  char *folder; /* the folder that its manifest was read from, or NULL */

  /* The sprites of an earlier run that this one is replacing, with their sheets. May be NULL. */
  DyeIndexMap *former;
};

static inline gboolean
dye_encoding_has_palette (DyeEncoding encoding)
{
  return encoding == DYE_ENCODING_PACKED || encoding == DYE_ENCODING_GREY;
}

static inline gboolean
dye_map_sprite_is_new (const DyeMapSprite *sprite)
{
  return sprite->drawn->len > 0;
}

DyeIndexMap *dye_index_map_new (void);
void dye_index_map_free (DyeIndexMap *map);

/* Adds the sheets of @sprite, in the stead of those that an earlier run made of it, and rows for
 * its ramps and for @variants. What @map already numbers keeps its number, and a variant that the
 * recipe has lost goes on showing the sheets that it did. Refuses blend modes and
 * effects that planes cannot draw exactly. After a failure @map is only good for freeing. */
gboolean dye_index_map_add (DyeIndexMap *map, DyeSprite *sprite, const GPtrArray *variants,
                            DyeLayout layout, GError **error);

/* These append an empty item, which @map or @sets owns. A new row has its page's colours, and a new
 * part has its base. */
DyeRamp *dye_index_map_add_page (DyeIndexMap *map);
DyeMapRow *dye_index_map_add_row (DyeIndexMap *map, guint page);
DyeMapPart *dye_index_map_add_part (DyeIndexMap *map, const char *name);
DyeMapSheet *dye_index_map_add_sheet (DyeIndexMap *map, const char *name, int width, int height);
DyeMapSprite *dye_index_map_add_sprite (DyeIndexMap *map, const char *name, const char *source);
DyeMapTag *dye_map_sprite_add_tag (DyeMapSprite *sprite, const char *name);
DyeRowSet *dye_row_sets_add (GPtrArray *sets, const char *name);

/* The sheet called exactly @name, or NULL. */
DyeMapSheet *dye_index_map_find_sheet (const DyeIndexMap *map, const char *name);

/* The sprites made of the input @source, in any letter case, or NULL. */
const GPtrArray *dye_index_map_find_source (const DyeIndexMap *map, const char *source);

/* Sets aside the sprites that an earlier run made of @sources, a table from dye_name_table_new, or
 * all of them if that is NULL. dye_index_map_add does so for its own sprite, but a run with many
 * should do it once for all, and call dye_index_map_sort when it has added them. */
void dye_index_map_set_aside (DyeIndexMap *map, GHashTable *sources);

/* Gives each sprite that was replaced its old place among the others. */
void dye_index_map_sort (DyeIndexMap *map);

/* The names of the sheets that @variant draws, in order. */
const char *const *dye_map_sprite_shown (const DyeMapSprite *sprite, const char *variant);

/* The anchor of @part in @sprite. */
DyeColor dye_map_sprite_anchor (const DyeMapSprite *sprite, const DyeMapPart *part);

/* The main mid-tone of the entries of @part, which is its anchor where a manifest names none. */
DyeColor dye_map_part_main_tone (const DyeIndexMap *map, const DyeMapPart *part);

/* How many columns the pages of @part have together. */
guint dye_map_part_columns (const DyeIndexMap *map, const DyeMapPart *part);

/* The columns of the widest page: half the width of the palette image. */
guint dye_index_map_columns (const DyeIndexMap *map);

/* The palette image: colours on the left, and each one's opacity as a grey on the right. */
DyeImage *dye_index_map_draw_palette (const DyeIndexMap *map, GError **error);

/* What an engine draws for the packed @pixel with the rows of @variant. */
DyeColor dye_index_map_look_up (const DyeIndexMap *map, const DyeRowSet *variant, DyeColor pixel);

/* The largest difference, in steps, between the planes of @sprite as an engine blends them and the
 * host's own picture, over @variants. When it is more than rounding, @advice, which the caller
 * frees, says which layer setting removes it; otherwise that is NULL. */
gboolean dye_index_map_compare (const DyeIndexMap *map, DyeSprite *sprite,
                                const GPtrArray *variants, int *difference, char **advice,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeIndexMap, dye_index_map_free)
