/* The ways in which a layer mixes with what lies below it, and Aseprite's arithmetic for them. */
#pragma once

#include "image/color.h"

typedef enum
{
  DYE_BLEND_NORMAL,       /* "over" on gamma-encoded values, as in game engines */
  DYE_BLEND_LINEAR,       /* "over" in linear light: GIMP's default Normal mode */
  DYE_BLEND_PASS_THROUGH, /* a group whose layers blend straight onto what is below it */
  DYE_BLEND_OTHER,        /* a mode that only the host can draw */

  /* Aseprite's modes, in the order in which its files number them. Its Normal rounds towards the
   * colour below, so it can be one step away from DYE_BLEND_NORMAL. */
  DYE_BLEND_ASEPRITE_NORMAL,
  DYE_BLEND_MULTIPLY,
  DYE_BLEND_SCREEN,
  DYE_BLEND_OVERLAY,
  DYE_BLEND_DARKEN,
  DYE_BLEND_LIGHTEN,
  DYE_BLEND_COLOR_DODGE,
  DYE_BLEND_COLOR_BURN,
  DYE_BLEND_HARD_LIGHT,
  DYE_BLEND_SOFT_LIGHT,
  DYE_BLEND_DIFFERENCE,
  DYE_BLEND_EXCLUSION,
  DYE_BLEND_HUE,
  DYE_BLEND_SATURATION,
  DYE_BLEND_COLOR,
  DYE_BLEND_LUMINOSITY,
  DYE_BLEND_ADDITION,
  DYE_BLEND_SUBTRACT,
  DYE_BLEND_DIVIDE,

  /* Until 2025 Aseprite tinted colours with two equal channels in these modes, and art of that
   * time was judged with the tint in it. */
  DYE_BLEND_OLD_HUE,
  DYE_BLEND_OLD_SATURATION,
} DyeBlend;

/* Whether an opaque pixel of a layer in this mode simply hides what is below it. */
static inline gboolean
dye_blend_is_over (DyeBlend blend)
{
  return blend == DYE_BLEND_NORMAL || blend == DYE_BLEND_LINEAR
         || blend == DYE_BLEND_ASEPRITE_NORMAL;
}

/* Whether dye_blend_pixels draws this mode. */
static inline gboolean
dye_blend_is_aseprite (DyeBlend blend)
{
  return blend >= DYE_BLEND_ASEPRITE_NORMAL;
}

/* Blends @top onto @bottom in one of Aseprite's modes, with the same rounding as it has. */
void dye_blend_pixels (DyeBlend blend, DyeColor *bottom, const DyeColor *top, guint8 opacity,
                       gsize count);
