/* A recipe: parts and variants. Plain data; each struct owns all that it points to. */
#pragma once

#include "image/filter.h"
#include "image/ramp.h"

/* The ramp that every part has, and the variant that changes nothing. */
#define DYE_BASE "base"

/* The part that a bare "palette" layer or --palette makes. */
#define DYE_DEFAULT_PART "palette"

typedef struct
{
  char *name;
  GStrv layers;         /* names or globs; NULL for the layer of the part's own name */
  DyeRamp *base;        /* NULL when every colour of its layers is in the part */
  GPtrArray *ramps;     /* of DyeRamp, the base not among them */
  DyeRamp *fixed;       /* colours that --tolerance, check and snap leave alone */
  char *mask;           /* the name of a channel or layer, or NULL */
  DyeImage *mask_image; /* or the picture from mask=@FILE.png */

  /* Its ramps came from a file that calls none the base, so the art must show which one is. */
  gboolean seeks_base;

  /* The palette layer that the base and the first n_layer_ramps ramps came from, or NULL. */
  char *palette_layer;
  guint n_layer_ramps;

  GHashTable *ramps_by_name; /* see dye_recipe_freeze; otherwise NULL */

  char *where; /* "FILE:LINE" or the like, to start messages with; may be NULL */
} DyePart;

/* What a variant does to one part. */
typedef struct
{
  char *part;
  GStrv ramps;        /* each laid over the one before; NULL or empty for the base */
  DyeFilter *effects; /* may be NULL */
  char *where;
} DyeChoice;

typedef struct
{
  char *name;
  GPtrArray *choices; /* of DyeChoice */
  GStrv show, hide;   /* names or globs; may be NULL */
  DyeFilter *effects; /* may be NULL */
  char *where;
} DyeVariant;

typedef struct
{
  GPtrArray *parts;    /* of DyePart */
  GPtrArray *variants; /* of DyeVariant: those written down, not those that ramp names imply */
} DyeRecipe;

DyePart *dye_part_new (const char *name);
DyePart *dye_part_copy (const DyePart *part);
void dye_part_free (DyePart *part);

/* Finds a ramp in any letter case. DYE_BASE finds the base. */
DyeRamp *dye_part_find_ramp (const DyePart *part, const char *name);

DyeVariant *dye_variant_new (const char *name);
DyeVariant *dye_variant_copy (const DyeVariant *variant);
void dye_variant_free (DyeVariant *variant);
DyeChoice *dye_variant_find_choice (const DyeVariant *variant, const char *part);

/* The variant's choice for @part, added if it has none. */
DyeChoice *dye_variant_ensure_choice (DyeVariant *variant, const char *part);

/* An array that owns the variants put into it. */
GPtrArray *dye_variants_new (void);

DyeRecipe *dye_recipe_new (void);
DyeRecipe *dye_recipe_copy (const DyeRecipe *recipe);
void dye_recipe_free (DyeRecipe *recipe);

/* Makes finding a ramp quick among thousands. Ramps must not change after this; a copy's may. */
void dye_recipe_freeze (DyeRecipe *recipe);

/* The position of the part called @name in any letter case, or -1. */
int dye_recipe_find_part (const DyeRecipe *recipe, const char *name);

/* Lays the parts and variants of @top over @recipe. A part with a base replaces one of the same
 * name; a part without one adds its keys to it. */
void dye_recipe_merge (DyeRecipe *recipe, const DyeRecipe *top);

/* Checks what needs no art: ramp lengths, and the parts and ramps that variants name. */
gboolean dye_recipe_check (const DyeRecipe *recipe, GError **error);

/* The same for one variant, which need not be among the recipe's. */
gboolean dye_recipe_check_variant (const DyeRecipe *recipe, const DyeVariant *variant,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePart, dye_part_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeVariant, dye_variant_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeRecipe, dye_recipe_free)
