/* The values that every engine's templates can use.
 *
 *   id, signature     a word that starts the names of files and code; the line that marks a file
 *   example           whether an example game is wanted
 *   indexed, soft     whether sheets are index maps, or pictures with weights; neither if plain
 *   has_parts         either of those two
 *   images            each {file}, and for a sheet's plane {sheet, index}
 *   sheets            each {sheet, sheet_id, file, width, height, above: [{plane, file}]}
 *   sprites           each {sprite, sprite_id, sheets: as above, and {shown, order}}
 *   planes            each {plane, index}: 2 and 1, 3 and 2, ... up to the most that a sheet has
 *   empty             a picture for a plane that a sheet lacks
 *   pages             each {page, row, start}: the base's row, and the page's first cell
 *   page_type         what a shader is told of one page: vec3, or if soft vec4; page_size is 3 or 4
 *   rows_type         the type of the uniform array for that, which a target may widen
 *   as_batch          a section in which "batch" is true, for a shader that has all sprites' looks
 *   palette           its file; also palette_width, palette_height and columns
 *   cell_count        the length of a look; look_width and look_height fit a texture to one
 *   effect_calls      the live effects, as statements on "pixel"
 *   effect_functions  what those calls and the paints need; missing if that is nothing
 *   uniforms          each {name, member, step, type, size, is_vector, numbers, x, y, z, w}
 *   tint_weight       how much more a tint counts than lightness, in finding a project's colour
 *
 *   page_count, plane_count, has_planes, has_effects, has_frames, has_cycles, has_project_colors
 *
 * The shared shader code also takes a target's words: read_texture is its function for that,
 * sampler_type a texture's type, and texture_place the coordinates. read_sheet gives the straight
 * colour at "at" in a painted sheet, whose texture must have its size in "sheet_size".
 *
 * "data" is the table that a helper holds. Games read it too, so members are only ever added.
 *
 *   palette, empty, sheets   files; a sheet has one for each plane
 *   variants, variant_names  for each variant, a row for every page
 *   part_names, parts        each {pages, ramps, base, cells, anchor, folds}
 *   sprites                  each {size, sheets, shown, anchors, frames, first_frame, all, tags}
 *   colors, starts           each row as "rrggbbaa..."; the first cell of each page
 *   cycles                   each {cells, seconds}
 *   project_colors, effects
 *   atlas                    {size, places}: where a helper can put all sheets in one texture
 *
 * A look is the colours that one sprite has now: RGBA bytes for each cell, which is a column of a
 * page. A helper works it out when the palette's rows do not say all, and binds it as the palette.
 *
 * The files context-*.c say what else they add. */
#pragma once

#include "export/export.h"
#include "formats/json-write.h"

JsonObject *dye_context_new (const DyeExport *export, GError **error);

/* The object at @index of the list @name, or NULL past its end. */
JsonObject *dye_context_item (JsonObject *parent, const char *name, guint index);

/* The entry of @sprite in the data. */
JsonObject *dye_context_find_sprite (JsonObject *context, const DyeMapSprite *sprite);

/* Gives @atlas a size, and places for @count @chosen sheets with a gap of two pixels between them.
 * Returns its longer side. */
int dye_context_pack_atlas (JsonObject *atlas, const DyeMapSheet *const *chosen, guint count);

/* Adds "nodes" to the data: each sheet's sheet_id, for engines that draw a sheet as a node. */
void dye_context_add_nodes (JsonObject *context);

/* Adds to "lines" a {number, name}, for a README's list of variants. */
void dye_context_add_line (JsonObject *context, guint number, const char *name);

/* The RGBA bytes that the palette's row @index gives to a look. */
GBytes *dye_context_read_row (const DyeIndexMap *map, guint index);
