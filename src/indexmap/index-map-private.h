/* The steps by which one sprite is added to an index map, a file for each. */
#pragma once

#include "indexmap/index-map.h"

/* A column of a page, as one number. */
typedef guint16 DyeMapCell;

#define DYE_N_CELLS (DYE_MAX_PAGES * DYE_MAX_ENTRIES)
#define DYE_CELL(page, column) ((DyeMapCell) ((page) << 8 | (column)))

/* Of a column that the recipe says nothing about: an earlier run or another sprite added it. */
#define DYE_MATCH_NONE G_MAXUINT32

/* index-map-pages.c: which cell each colour of one recipe has. Borrows the map and the recipe. */
typedef struct
{
  DyeIndexMap *map;
  const DyeRecipe *recipe;
  GPtrArray *parts;    /* the DyeMapPart of each of the recipe's parts */
  GArray *fixed;       /* the pages that no part owns */
  DyeMapCell *entries; /* by the DyeMatch of a base entry */
  DyeMatch *matches;   /* by cell */
  GHashTable *colors;  /* the cells of fixed colours, and of parts without a base */
} DyePages;

DyePages *dye_pages_new (DyeIndexMap *map, const DyeRecipe *recipe, GError **error);
void dye_pages_free (DyePages *pages);

/* The cell of a pixel that matched as @match; a colour that has none yet is given one. */
gboolean dye_pages_find_cell (DyePages *pages, DyeMatch match, DyeColor color, DyeMapCell *cell,
                              GError **error);

static inline DyeColor
dye_cell_color (const DyeIndexMap *map, DyeMapCell cell)
{
  return ((const DyeRamp *) map->pages->pdata[cell >> 8])->entries[cell & 255].color;
}

/* index-map.c: the part called @name in any letter case, which takes that spelling, or a new one.
 */
DyeMapPart *dye_index_map_ensure_part (DyeIndexMap *map, const char *name);

/* The sheet whose files would be those of one called @name, or NULL. */
DyeMapSheet *dye_index_map_find_like_sheet (const DyeIndexMap *map, const char *name);

/* What goes into one sheet. All of it is borrowed. */
typedef struct
{
  DyeSprite *sprite;
  const GArray *frames;  /* of DyeFrame, each drawn from its rect into its cell */
  const gboolean *shown; /* by layer index */
} DyeSheetArt;

/* index-map-planes.c: draws the packed planes of @sheet. */
gboolean dye_sheet_art_draw_planes (const DyeSheetArt *art, DyePages *pages, DyeMapSheet *sheet,
                                    GError **error);

/* index-map-pictures.c: draws @sheet as an ordinary picture, in the colours of @variant if that is
 * not NULL. In a soft @map the planes of weights follow it. */
gboolean dye_sheet_art_draw_picture (const DyeSheetArt *art, const DyeIndexMap *map,
                                     const DyeVariant *variant, DyeMapSheet *sheet, GError **error);

/* index-map-parts.c: records the anchors, entries and cycles of the parts of @sprite, which has
 * just been drawn. @pages is NULL for a soft map. */
void dye_index_map_describe_parts (DyeIndexMap *map, const DyeSprite *sprite,
                                   const DyePages *pages);

/* Whether all that @variant does to colours is effects on parts, which the shader of a soft map can
 * apply. Any other variant is baked into sheets of its own. */
gboolean dye_variant_is_live (const DyeVariant *variant, const DyeRecipe *recipe);

/* Adds the parts of @sprite to a soft @map, with the effects that the live @variants give them. */
gboolean dye_index_map_add_soft_parts (DyeIndexMap *map, const DyeSprite *sprite,
                                       const GPtrArray *variants, GError **error);

/* index-map-former.c: lets the variants that @made had in an earlier run, and that are not among
 * @variants, show what they showed then. */
void dye_index_map_keep_former_variants (DyeIndexMap *map, DyeMapSprite *made,
                                         const GPtrArray *variants, DyeReporter *reporter);

/* index-map-rows.c: the variant of @map for each of @variants, added if it is new. */
GPtrArray *dye_index_map_name_variants (DyeIndexMap *map, const GPtrArray *variants);

/* Gives rows to the recipe's ramps and to @variants. Returns the DyeRowSet of
 * each variant. */
GPtrArray *dye_index_map_fill_rows (const DyeSprite *sprite, const DyePages *pages,
                                    const GPtrArray *variants, GError **error);

/* index-map-effects.c: refuses an effect of @variants that the rows in @sets get wrong for the
 * sheets of @drawn. */
gboolean dye_index_map_check_effects (const DyeSprite *sprite, const DyePages *pages,
                                      const DyeMapSprite *drawn, const GPtrArray *variants,
                                      const GPtrArray *sets, GError **error);

/* index-map-sheets.c: DYE_BASE, then the others of @variants that @map has a use for. */
GPtrArray *dye_index_map_list_variants (const DyeIndexMap *map, const GPtrArray *variants);

/* The planes that @variant draws of @drawn, bottom first. */
GPtrArray *dye_index_map_list_planes (const DyeIndexMap *map, const DyeMapSprite *drawn,
                                      const char *variant);

typedef struct
{
  const DyeVariant *variant;
  const DyeRowSet *set;
} DyeMapSample;

/* index-map-samples.c: a DyeMapSample for each way in which @variants blend the planes of @drawn.
 * Empty for opaque art. */
GArray *dye_index_map_list_samples (const DyeIndexMap *map, const DyeMapSprite *drawn,
                                    const GPtrArray *variants);

/* How many steps apart two pixels look: in alpha, or in a channel times alpha. */
static inline int
dye_visible_steps (DyeColor a, DyeColor b)
{
  const int red = ABS (a.r * a.a - b.r * b.a);
  const int green = ABS (a.g * a.a - b.g * b.a);
  const int blue = ABS (a.b * a.a - b.b * b.a);
  const int most = MAX (red, MAX (green, blue));

  return MAX ((most + 127) / 255, ABS (a.a - b.a));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePages, dye_pages_free)
