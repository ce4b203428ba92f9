/* Moving the colours of art onto a palette, so that neighbouring shades stay apart. */
#pragma once

#include "image/filter.h"
#include "image/ramp.h"

typedef struct DyePaletteFit DyePaletteFit;

/* Fails when @palette has no opaque colour. */
DyePaletteFit *dye_palette_fit_new (const DyeRamp *palette, GError **error);
void dye_palette_fit_free (DyePaletteFit *fit);

/* Notes which colours @picture has, and which of them touch. Call it for all the art first. */
void dye_palette_fit_study (DyePaletteFit *fit, const DyeImage *picture);

/* Gives each pixel its colour of the palette, and keeps its alpha. */
void dye_palette_fit_apply (DyePaletteFit *fit, DyeColor *pixels, gsize count);

/* A filter that does the same, and that threads may share. It takes over @fit. */
DyeFilter *dye_palette_fit_to_filter (DyePaletteFit *fit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePaletteFit, dye_palette_fit_free)
