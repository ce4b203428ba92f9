/* The library of colours that variants are proposed from. Each is the main mid-tone of a material,
 * from which `dye` makes the other shades. */
#pragma once

#include "image/color.h"

typedef enum
{
  DYE_MATERIAL_SKIN,
  DYE_MATERIAL_HAIR,
  DYE_MATERIAL_RARE_HAIR,   /* grey, white and bright */
  DYE_MATERIAL_CLOTH,       /* strong colours, for what catches the eye */
  DYE_MATERIAL_PLAIN_CLOTH, /* quiet ones, which go with any of those */
  DYE_MATERIAL_LEATHER,     /* and wood */
  DYE_MATERIAL_METAL,
} DyeMaterial;

typedef struct
{
  DyeMaterial material;
  guint32 rgb;
  const char *name; /* marked with N_ (); NULL unless a variant may be named after it */
} DyeSwatch;

extern const DyeSwatch dye_swatches[];
extern const guint dye_n_swatches;

static inline DyeColor
dye_swatch_color (const DyeSwatch *swatch)
{
  return (DyeColor){ swatch->rgb >> 16, swatch->rgb >> 8 & 255, swatch->rgb & 255, 255 };
}
