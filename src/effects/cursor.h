/* A place in text of the effects grammar, and the pieces that the grammar is made of. */
#pragma once

#include "effects/parameter.h"

typedef struct
{
  const char *text; /* borrowed */
  const char *at;
  guint depth;
  guint n_calls;
  gboolean in_value; /* where "#f00" is a colour and not a comment */
} DyeCursor;

/* Fails when @text is not UTF-8. */
gboolean dye_cursor_start (DyeCursor *cursor, const char *text, GError **error);

/* Passes over spaces, line breaks and comments, and returns where the next piece starts. */
const char *dye_cursor_skip (DyeCursor *cursor);

/* These pass over the next piece if it is the one given. */
gboolean dye_cursor_accept (DyeCursor *cursor, char symbol);
gboolean dye_cursor_accept_word (DyeCursor *cursor, const char *word);

/* The name that comes next, or NULL when something else does. */
char *dye_cursor_read_word (DyeCursor *cursor);

/* Goes one level deeper, after an opening bracket or a sign. */
gboolean dye_cursor_descend (DyeCursor *cursor, GError **error);

/* Passes the ")" that must come next, and goes back up. */
gboolean dye_cursor_ascend (DyeCursor *cursor, GError **error);

/* Sets @error to a message that points at @where. */
void dye_cursor_set_error (const DyeCursor *cursor, const char *where, GError **error,
                           const char *format, ...) G_GNUC_PRINTF (4, 5);

#define dye_cursor_fail(...) (dye_cursor_set_error (__VA_ARGS__), FALSE)
#define dye_cursor_fail_null(...) (dye_cursor_set_error (__VA_ARGS__), NULL)

/* A number, or arithmetic on numbers such as 1 / 3. */
gboolean dye_cursor_read_number (DyeCursor *cursor, double *number, GError **error);

/* Reads a tuple or list of @least to @most numbers, and returns how many it had, or 0 on failure.
 * One that is the whole text needs no brackets. */
guint dye_cursor_read_numbers (DyeCursor *cursor, guint least, guint most, double *numbers,
                               GError **error);

/* After an item of a list: passes its comma, or finds that @closer ends the list. */
gboolean dye_cursor_end_item (DyeCursor *cursor, char closer, GError **error);

/* What a function takes. */
typedef struct
{
  const char *name;
  const char *const *parameters; /* NULL-terminated */
  guint required;                /* a bit for each of them */
  gboolean (*read) (DyeCursor *cursor, guint parameter, void *data, GError **error);
} DyeSignature;

/* Reads the arguments in brackets of the call that began at @start, by position or keyword. */
gboolean dye_cursor_read_call (DyeCursor *cursor, const char *start, const DyeSignature *signature,
                               void *data, GError **error);

/* The same for a function called @name that has a table of @parameters. */
gboolean dye_cursor_read_arguments (DyeCursor *cursor, const char *start, const char *name,
                                    const DyeParameter *parameters, DyeValue *values,
                                    GError **error);
