/* The texts that Spritedye keeps in images, in layers and in GIMP itself. Strings returned are the
 * caller's, and NULL when there is no such parasite. */
#pragma once

#include "plugin/host.h"

/* On an image: its recipe. */
#define DYE_PARASITE_RECIPE "spritedye-recipe"

/* On a layer: what it was called when the recipe was stored. See plugin/renames.h. */
#define DYE_PARASITE_NAME "spritedye-name"

/* On an image: the frames that it is the sheet of. See plugin/animation.h. */
#define DYE_PARASITE_ANIMATION "spritedye-animation"

/* On an image: the start of the name of each setting that dialogs keep with it. */
#define DYE_PARASITE_SETTING "spritedye-setting-"

/* On a layer or group that recolor or index-map made. Its text is the checksum of the pixels that
 * it was made with, or DYE_NO_CHECKSUM. */
#define DYE_NO_CHECKSUM "1"
#define DYE_PARASITE_RESULT "spritedye-result"

/* On a layer that an effect made: the name of the layer whose parts it shares. */
#define DYE_PARASITE_SOURCE "spritedye-source"

char *dye_image_get_text (DyeHandle image, const char *name);
void dye_image_set_text (DyeHandle image, const char *name, const char *text);

/* Unlike the last, this is no undo step and does not mark the image as changed. NULL forgets. */
void dye_image_keep_text (DyeHandle image, const char *name, const char *text);

char *dye_item_get_text (DyeHandle item, const char *name);
void dye_item_set_text (DyeHandle item, const char *name, const char *text);

/* These last until GIMP quits. */
char *dye_gimp_get_text (const char *name);
void dye_gimp_set_text (const char *name, const char *text);
