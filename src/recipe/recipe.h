/* A recipe: parts and variants. Plain data; each struct owns all that it points to. */
#pragma once

#include "image/filter.h"
#include "image/ramp.h"

/* The ramp that every part has, and the variant that changes nothing. */
#define DYE_BASE "base"

/* The part that a bare "palette" layer or --palette makes. */
#define DYE_DEFAULT_PART "palette"

/* What a part's mask says. Each kind has its own key in a recipe. */
typedef enum
{
  /* mask=: the part lies only where the mask is on. */
  DYE_MASK_HARD,

  /* soft-mask=: each pixel is in the part by a weight, which is the mask's grey times its alpha. */
  DYE_MASK_SOFT,

  /* shared-mask=: the part takes its base's colours everywhere, and the mask only settles those
   * that another part lists too. It is a picture of the part's own pixels of such colours, in those
   * colours, on transparency. Where it no longer fits the art, a pixel's surroundings decide. */
  DYE_MASK_SHARED,
} DyeMaskKind;

/* A pixel of the canvas. */
typedef struct
{
  int x, y;
} DyePoint;

/* The clicks that parts were found from. They are kept for editing, and never change a pixel. */
typedef struct
{
  GArray *picks; /* of DyePoint */
  GArray *skips; /* of DyePoint */
} DyeClicks;

/* Colour cycling. At each step, every entry from first to last hands its colour to the next one in
 * that direction, and the last hands its colour to the first. */
typedef struct
{
  guint first, last;  /* entries of the base, counted from 0; first may be the greater */
  guint milliseconds; /* how long one step lasts, or 0 for a part that does not cycle */
} DyeCycle;

/* Stands for the last entry of a base that is not known yet. In a cycle, dye_recipe_freeze replaces
 * it with that entry's number. */
#define DYE_CYCLE_TO_END 1000U

typedef struct
{
  char *name;
  GStrv layers;     /* names or globs; NULL for the layer of the part's own name */
  DyeRamp *base;    /* NULL when every colour of its layers is in the part */
  GPtrArray *ramps; /* of DyeRamp, the base not among them */
  DyeRamp *fixed;   /* colours that --tolerance, check and snap leave alone */

  /* The colour that `dye` turns into exactly the given one. When it is transparent, the part's main
   * mid-tone is taken. */
  DyeColor anchor;
  DyeCycle cycle;
  DyeClicks clicks;

  /* A part has at most one mask, which is either in the document or in memory. */
  DyeMaskKind mask_kind;
  char *mask;           /* the name of a channel or layer, or NULL */
  DyeImage *mask_image; /* a picture that was read from a file or made by a command, or NULL */

  /* The file that a mask is printed as, when the caller writes it or it is missing; or NULL. */
  char *mask_file;

  /* Its ramps came from a file that calls none the base, so the art must show which one is. */
  gboolean seeks_base;

  /* Its ramps came from ramps= or --palette, so nobody chose them one by one. */
  gboolean takes_whole_files;

  /* The palette layer that the base and the first n_layer_ramps ramps came from, or NULL. */
  char *palette_layer;
  guint n_layer_ramps;

  GHashTable *ramps_by_name; /* made by dye_recipe_freeze, and otherwise NULL */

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
  DyeRamp *palette;    /* the project's colours, among which `dye` stays; NULL for any colour */
  DyeClicks clicks;    /* those that belong to no one part */

  GHashTable *parts_by_name; /* made by dye_recipe_freeze, and otherwise NULL */
} DyeRecipe;

DyePart *dye_part_new (const char *name);
DyePart *dye_part_copy (const DyePart *part);
void dye_part_free (DyePart *part);

gboolean dye_part_has_mask (const DyePart *part);

static inline gboolean
dye_part_is_soft (const DyePart *part)
{
  return part->mask_kind == DYE_MASK_SOFT;
}

/* Replaces the mask of @part with the channel or layer @name, or with @image, to which it keeps a
 * reference. With neither, the part has no mask. */
void dye_part_set_mask (DyePart *part, DyeMaskKind kind, const char *name, DyeImage *image);

/* How many entries rotate, which is also the number of steps in one round. */
guint dye_cycle_length (const DyeCycle *cycle);

/* The entry whose colour @entry shows, @milliseconds after the start. */
guint dye_cycle_source (const DyeCycle *cycle, guint entry, guint64 milliseconds);

/* Finds a ramp in any letter case. DYE_BASE finds the base. */
DyeRamp *dye_part_find_ramp (const DyePart *part, const char *name);

DyeVariant *dye_variant_new (const char *name);
DyeVariant *dye_variant_copy (const DyeVariant *variant);
void dye_variant_free (DyeVariant *variant);
DyeChoice *dye_variant_find_choice (const DyeVariant *variant, const char *part);

/* Whether the variant's choice for @part has the ramp called @ramp among those that it lays. */
gboolean dye_variant_lays_ramp (const DyeVariant *variant, const DyePart *part, const char *ramp);

/* Adds an empty choice for @part, for which the variant must have none yet. */
DyeChoice *dye_variant_add_choice (DyeVariant *variant, const char *part);

/* The variant's choice for @part, added if it has none. */
DyeChoice *dye_variant_ensure_choice (DyeVariant *variant, const char *part);

/* An array that owns the variants put into it. */
GPtrArray *dye_variants_new (void);

DyeRecipe *dye_recipe_new (void);
DyeRecipe *dye_recipe_copy (const DyeRecipe *recipe);
void dye_recipe_free (DyeRecipe *recipe);

/* Makes finding a part or a ramp quick among thousands. After this, none may be added, removed or
 * renamed, except in a copy. */
void dye_recipe_freeze (DyeRecipe *recipe);

/* The position of the part called @name in any letter case, or -1. */
int dye_recipe_find_part (const DyeRecipe *recipe, const char *name);

/* Lays the parts and variants of @top over @recipe. A part with a base replaces one of the same
 * name; a part without one adds its keys to it. */
void dye_recipe_merge (DyeRecipe *recipe, const DyeRecipe *top);

/* Checks what needs no art: ramp lengths, and the parts and ramps that variants name. */
gboolean dye_recipe_check (const DyeRecipe *recipe, GError **error);

/* Checks that @ramp is as long as the base of @part, which must have one. */
gboolean dye_part_check_length (const DyePart *part, const DyeRamp *ramp, GError **error);

/* Checks the choices of one variant, which need not be among the recipe's. */
gboolean dye_recipe_check_variant (const DyeRecipe *recipe, const DyeVariant *variant,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePart, dye_part_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeVariant, dye_variant_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeRecipe, dye_recipe_free)
