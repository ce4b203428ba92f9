/* Values as source code. This is where users' names are kept from becoming code. Strings returned
 * are the caller's. */
#pragma once

#include <json-glib/json-glib.h>

typedef enum
{
  DYE_ESCAPE_UNICODE, /* \u0009 */
  DYE_ESCAPE_DECIMAL, /* \009 */
  DYE_ESCAPE_OCTAL,   /* \011 */
} DyeEscape;

/* How a language's literals differ from JSON's. */
typedef struct
{
  const char *indent;
  DyeEscape escape;
  const char *not_doubled;   /* characters that are escaped after another of their kind, or NULL */
  const char *escaped;       /* characters that are always escaped, or NULL */
  const char *bracketed_key; /* a key that needs brackets, or NULL */
  gboolean lua_tables;

  /* How a formula is spelt: what stands before and after an assignment, and before a comment. */
  const char *declare, *terminator, *comment;

  /* Rewrites one assignment for a language that needs more than that. It may be NULL. */
  char *(*respell) (const char *assignment);
} DyeSyntax;

extern const DyeSyntax dye_syntax_json;
extern const DyeSyntax dye_syntax_lua;

/* Objects and lists take one line when they are short. */
char *dye_literal_print (JsonNode *value, const DyeSyntax *syntax);

/* Numbers with commas between them. Each has the fewest digits that give the same float, with a
 * point and without an exponent. */
char *dye_literal_print_floats (const float *values, guint count);

/* Spells @formula, whose lines are each empty, a comment after "#", or NAME = EXPRESSION. */
char *dye_literal_print_formula (const char *formula, const DyeSyntax *syntax);

/* A word of small ASCII letters, digits and single underscores that starts with a letter. It may
 * be a keyword, so callers add an ending. */
char *dye_literal_identifier (const char *name);
