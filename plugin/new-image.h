/* The new image that takes the pictures which the document's own image cannot or should not hold.
 */
#pragma once

#include "plugin/image.h"

/* An empty RGB image of the document's size, resolution and profile, for pictures in @format. */
DyeHandle dye_new_image_like (const DyeGimpDocument *self, DyeFormat format);

/* Readies @image for the user once it has all its layers. It becomes indexed if the document's
 * image is, and if that changes no pixel. */
void dye_new_image_finish (const DyeGimpDocument *self, DyeHandle image);
