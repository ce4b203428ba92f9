/* What a recipe takes from elsewhere: "@FILE" in its text, and --palette. A reference to a palette
 * is FILE, FILE#GROUP/NAME, or gimp:NAME for one of GIMP's own. A relative FILE is in @folder, and
 * a NULL @folder refuses all files. In FILE, {folder} and {name} are the folder and the stem of the
 * sprite's own file. */
#pragma once

#include "recipe/recipe-text.h"

/* The path that @reference stands for beside the sprite in the file @input, which may be NULL. It
 * still ends in the #GROUP/NAME of a palette. */
char *dye_reference_expand (const char *reference, const char *folder, const char *input);

/* The same beside a @document, which may be NULL. Fails when @reference has {folder} in it and the
 * document is not one saved file. */
char *dye_reference_locate (const char *reference, const char *folder, const DyeDocument *document,
                            GError **error);

/* The one ramp that @reference gives, called @name; with @first, the first of several will do. */
DyeRamp *dye_reference_read_ramp (const char *reference, const char *folder, const char *name,
                                  gboolean first, const DyeRecipeContext *context, GError **error);

/* The colours of all the ramps that @reference gives, end to end. */
DyeRamp *dye_reference_read_colors (const char *reference, const char *folder,
                                    const DyeRecipeContext *context, GError **error);

/* Gives @part, whose mask_kind is set, the picture that @value names or embeds after its "@". When
 * a sprite lacks a file of its own, a shared mask is empty, and the other kinds get only the
 * mask_file, for dye_sprite_new to refuse. */
gboolean dye_part_read_mask_file (DyePart *part, const char *value, const char *folder,
                                  const DyeRecipeContext *context, GError **error);

/* Adds all the ramps of each of @references to @part. If it has no base, that is the first file or
 * top row, or the keys of maps; among named ramps it is @base_name, or "source" or "base", or else
 * it must be sought. dye_part_align must follow. */
gboolean dye_part_add_palettes (DyePart *part, const char *const *references, const char *folder,
                                const char *base_name, const DyeRecipeContext *context,
                                GError **error);

/* Adds to @paths the file that @reference stands for beside the sprite in the file @input. */
void dye_reference_list_file (const char *reference, const char *folder, const char *input,
                              GStrvBuilder *paths);

/* The same for each reference in the recipe @text. */
void dye_references_list (const char *text, gsize length, const char *folder, const char *input,
                          GStrvBuilder *paths);
