/* Reading JSON that a user may have edited. */
#pragma once

#include "base/error.h"

#include <json-glib/json-glib.h>

/* Loads @text into @parser, whatever its line ends, with or without a byte order mark. Refuses
 * text that is nested past the limit, which the parser would follow until the stack ran out. */
gboolean dye_json_load (JsonParser *parser, const char *text, gsize length, GError **error);
