/* libgimp 2.10 under the names that the shared code uses, which are mostly GIMP 3's. */
#pragma once

#include <libgimp/gimp.h>

/* An image, layer or channel. */
typedef gint32 DyeHandle;

#define DYE_NO_HANDLE (-1)

#define DYE_HOST_KEEPS_FILTERS FALSE

#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_drawable_get_width gimp_drawable_width
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_image_get_height gimp_image_height
#define gimp_image_get_id(image) (image)
#define gimp_image_get_width gimp_image_width

#define GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL
#define GIMP_PRECISION_U8_NON_LINEAR GIMP_PRECISION_U8_GAMMA
#define GIMP_PRECISION_FLOAT_NON_LINEAR GIMP_PRECISION_FLOAT_GAMMA
