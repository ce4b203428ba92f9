/* What the targets for browsers share. The glsl target borrows it too, since its example is the
 * WebGL target's page. Beyond the values in context.h, their templates can use:
 *
 *   in_web_batch   a section for the shader that draws many sprites' looks at once
 *   uniforms       each also {cell}: where in a look its four numbers start
 *   images         with an example, each also {base64}
 *
 * The data gains:
 *
 *   first_sprite   the sprite that a game gets without naming one
 *   samplers       the shader's name for each plane
 *   atlases        in the stead of "atlas": each {size, places, planes}, and for a framework
 *                  also {files} */
#pragma once

#include "export/export.h"

extern const DyeSyntax dye_syntax_javascript;

/* For a helper that loads the sheets' own files, and pastes its atlases together in the game. */
gboolean dye_web_prepare (const DyeExport *export, JsonObject *context, GError **error);

/* For a framework's helper, whose loader takes each atlas as finished files. It writes those. */
gboolean dye_web_prepare_framework (const DyeExport *export, JsonObject *context, GError **error);

/* Puts the bytes of @png into one of the context's images, and takes them over. A page that is
 * opened from disk may not hand image files to WebGL, so an example holds them as text. */
void dye_web_embed_image (JsonObject *image, GBytes *png);
