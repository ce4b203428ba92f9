/* What check finds in one sprite, and the ways to show it. */
#pragma once

#include "formats/json-write.h"
#include "image/census.h"
#include "recolor/sprite.h"

/* In the order they are shown. */
typedef enum
{
  DYE_FINDING_ERROR,
  DYE_FINDING_PAINTED,
  DYE_FINDING_STRAY,
  DYE_FINDING_MISSED,
  DYE_FINDING_OUTSIDE_PALETTE,
  DYE_FINDING_NEAR_DUPLICATE,
  DYE_FINDING_UNUSED,
  DYE_FINDING_FIXED,
  DYE_FINDING_SHARED,
  DYE_FINDING_PARTIAL_ALPHA,
  DYE_FINDING_PROFILE,
  DYE_FINDING_PRECISION,
  DYE_FINDING_INDEX_MAP,
  DYE_N_FINDING_KINDS,
} DyeFindingKind;

/* Members that do not apply are zeros. */
typedef struct
{
  const DyeLayer *layer;
  DyeCount pixels;
  DyeColor color;
  DyeMatch match; /* what the pixels match */
  DyeColor near;  /* the colour that this one is a few steps from */
  int difference; /* between the index map and the bake; -1 when there can be no index map */
  char *detail;   /* a sentence that the other members cannot give */
} DyeFinding;

typedef struct
{
  char *name;
  DyeSprite *sprite;                  /* NULL when the recipe or the file could not be read */
  GArray *kinds[DYE_N_FINDING_KINDS]; /* of DyeFinding */
  int mending_tolerance;              /* the least that takes all colours that miss their entry */
} DyeInspection;

/* The names of the kinds in JSON and in options, in their order, NULL-terminated. */
const char *const *dye_finding_kinds (void);

DyeInspection *dye_inspection_new (const char *name);
void dye_inspection_free (DyeInspection *inspection);

/* Takes over the finding's detail. */
void dye_inspection_add (DyeInspection *inspection, DyeFindingKind kind, DyeFinding finding);

gboolean dye_inspection_passed (const DyeInspection *inspection);
gsize dye_inspection_count_findings (const DyeInspection *inspection);
gulong dye_inspection_count_pixels (const DyeInspection *inspection, DyeFindingKind kind);

/* The part that @finding is about, or NULL. */
const DyePart *dye_finding_part (const DyeInspection *inspection, const DyeFinding *finding);

/* Finds what the pixels of @layers show: strays, and colours that are near, unused, fixed, shared,
 * translucent or finer than 8 bits. */
gboolean dye_inspect_colors (DyeInspection *inspection, const GPtrArray *layers, GError **error);

/* Finds the colours that the recipe's palette lacks: those that @census has counted on @layer, and
 * those of its ramps. Both do nothing if it has no palette. */
void dye_inspect_art_for_palette (DyeInspection *inspection, const DyeLayer *layer,
                                  const DyeCensus *census);
void dye_inspect_ramps_for_palette (DyeInspection *inspection);

/* Finds how the image as a whole will look different in a game. */
gboolean dye_inspect_image (DyeInspection *inspection, GError **error);

/* What a finding means, in whole sentences, without its place. */
char *dye_finding_explain (const DyeInspection *inspection, DyeFindingKind kind,
                           const DyeFinding *finding);

/* Reports. Without @all, long lists are cut short and say so. The JSON is that of one sprite. */
void dye_inspection_print (const DyeInspection *inspection, gboolean all, GString *out);
void dye_inspection_to_json (const DyeInspection *inspection, gboolean all, JsonObject *sprite);

/* Makes the pixels of the findings of @kind the document's selection. */
gboolean dye_inspection_select (const DyeInspection *inspection, DyeFindingKind kind,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeInspection, dye_inspection_free)
