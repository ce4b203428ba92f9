/* The key: a colour that stands for transparent, in art for engines and formats without alpha. */
#pragma once

#include "image/sink.h"

/* Makes the pixels of @key transparent. A key of alpha 0 is none, here and below. */
void dye_key_remove (DyeColor key, void *pixels, DyeFormat format, gsize count);

/* Gives transparent pixels the colour of @key again. Art that has come out in that very colour
 * would be a hole in the game, so it is moved one step off. */
void dye_key_restore (DyeColor key, void *pixels, DyeFormat format, gsize count);

/* Takes over @sink, which may be NULL, and restores @key in the rows that are written to it. */
DyeSink *dye_key_wrap_sink (DyeColor key, DyeSink *sink, int width, DyeFormat format);
