/* What the glsl target borrows for its example, which is the WebGL target's page. */
#pragma once

#include "export/export.h"

extern const DyeSyntax dye_syntax_javascript;

gboolean dye_webgl_prepare (const DyeExport *export, JsonObject *context, GError **error);
