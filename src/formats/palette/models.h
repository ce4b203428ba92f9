/* The colour models of Adobe's swatches, as opaque sRGB. Amounts are from 0 to 1. */
#pragma once

#include "image/color.h"

DyeColor dye_color_from_rgb (double red, double green, double blue);
DyeColor dye_color_from_hsb (double hue, double saturation, double brightness);

/* CIE Lab under D50, with @lightness from 0 to 100. What lies outside sRGB is clipped. */
DyeColor dye_color_from_lab (double lightness, double a, double b);

/* With no profile for the inks, this is only an approximation. */
DyeColor dye_color_from_cmyk (double cyan, double magenta, double yellow, double black);
