/* Text templates, filled from JSON. The tags are a few of Mustache's:
 *
 *   {{key}}               text or a number as it is; only for what the export itself made
 *   {{=key}}              any value as a literal of the target's language; for users' names
 *   {{&key}}              the same without its quotes, to stand inside a longer string
 *   {{#key}} .. {{/key}}  once for each item of a list, or once if the value is true
 *   {{^key}} .. {{/key}}  once if the value is false, empty or missing
 *   {{>folder/file}}      another template
 *   {{%folder/file}}      a formula, spelt in the target's language as literal.h says
 *
 * A key is looked up in the innermost item first. "." is that item, and "@last" is true for the
 * last of its list. Lines after the first of a value are indented as the tag's own line is. */
#pragma once

#include "export/literal.h"

typedef struct DyeScope DyeScope;

struct DyeScope
{
  JsonNode *value;
  const DyeScope *outer;
  gboolean is_last;
};

/* The value of @key, or NULL. */
JsonNode *dye_scope_find (const DyeScope *scope, const char *key);

/* The JsonNodes that {{#key}} would visit. */
GPtrArray *dye_scope_list (const DyeScope *scope, const char *key);

/* Templates are part of the program, so a fault in one is a programming error. */
char *dye_template_fill (const char *text, const DyeScope *scope, const DyeSyntax *syntax);

/* The same for a file under src/export/templates. */
char *dye_template_fill_file (const char *name, const DyeScope *scope, const DyeSyntax *syntax);
