/* What a part is, which decides its plain name and the colours that suit it. */
#pragma once

#include "image/oklab.h"
#include "recipe/recipe.h"

typedef enum
{
  DYE_ROLE_OTHER,
  DYE_ROLE_SKIN,
  DYE_ROLE_HAIR,
  DYE_ROLE_TOP,
  DYE_ROLE_LEGS,
  DYE_ROLE_FEET,
  DYE_ROLE_LEATHER, /* and wood */
  DYE_ROLE_METAL,
  DYE_ROLE_DETAILS, /* what no variant is meant to change */
} DyeRole;

/* What a part that is found in @role is called, in the user's language. */
const char *dye_role_name (DyeRole role);

/* Whether @name is that of the part for details, in English or in the user's language. */
gboolean dye_name_is_details (const char *name);

/* The role that the name of @part tells, or else its colour. */
DyeRole dye_part_role (const DyePart *part);

/* The colour that stands for @part: its anchor, or the main mid-tone of its base, or grey. */
DyeColor dye_part_main_color (const DyePart *part);

/* Whether someone's skin may have @color. */
gboolean dye_color_is_skin (DyeOklab color);

/* A plain word for @color, such as "teal", in the user's language. */
const char *dye_color_word (DyeColor color);

/* Whether @name is such a word, with or without a number after it. */
gboolean dye_name_is_color (const char *name);
