/* The options that say which recipe is in force, and the sprite that they give. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

/* --recipe, --palette, and the options that say how to read their ramps. */
extern const DyeOption dye_recipe_options[];

/* --tolerance and --combinations. */
extern const DyeOption dye_variant_options[];

/* What --tolerance, --by-index and the options for frames say. */
DyeSpriteOptions dye_arguments_sprite_options (const DyeArguments *arguments);
DyeSpriteOptions dye_job_sprite_options (const DyeJob *job);

/* The files that --recipe, --palette and the recipe's references stand for beside the sprite in the
 * file @input, whether they exist or not. Such files are no inputs themselves. */
GStrv dye_list_recipe_files (const DyeArguments *arguments, const char *input);

/* The recipe in force for @document: its palette layers, then --recipe or else the stored recipe,
 * then --palette. It may have no parts. */
DyeRecipe *dye_job_read_recipe (DyeJob *job, DyeDocument *document, GError **error);

/* @document tied to that recipe, with those options. */
DyeSprite *dye_job_new_sprite (DyeJob *job, DyeDocument *document, GError **error);

/* The same, but an error when there is nothing to recolour with. */
DyeSprite *dye_job_new_colored_sprite (DyeJob *job, DyeDocument *document, GError **error);

/* The DyeVariants to make: those named by --variant if the command has that option and it was
 * given, else all, following --combinations. It may be empty. */
GPtrArray *dye_job_list_variants (DyeJob *job, const DyeRecipe *recipe, GError **error);

/* An error when @variants is empty. */
gboolean dye_check_has_variants (const GPtrArray *variants, GError **error);
