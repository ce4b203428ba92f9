/* Taking values out of JSON that anyone may have edited. Each function takes a NULL node too, and
 * gives NULL or FALSE for that and for a node of another kind. */
#pragma once

#include <json-glib/json-glib.h>

JsonObject *dye_json_as_object (JsonNode *node);
JsonArray *dye_json_as_list (JsonNode *node);
const char *dye_json_as_string (JsonNode *node);

/* Gives @otherwise instead. */
gboolean dye_json_as_flag (JsonNode *node, gboolean otherwise);

/* The name of a PNG file alone, so that a manifest cannot point out of its folder. */
const char *dye_json_as_file_name (JsonNode *node);

JsonNode *dye_json_member (JsonNode *node, const char *name);

/* The borrowed names of an object's members in order, or NULL if two are alike but for case. */
GPtrArray *dye_json_list_names (JsonNode *node);

/* Whole numbers from 0 to below @limit. @numbers is an array of guint. */
gboolean dye_json_read_number (JsonNode *node, guint limit, guint *number);
gboolean dye_json_read_numbers (JsonNode *node, guint limit, GArray *numbers);

/* Appends copies of what @as_kind makes of each item of a list. */
gboolean dye_json_read_strings (JsonNode *node, const char *(*as_kind) (JsonNode *node),
                                GPtrArray *strings);
