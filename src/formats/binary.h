/* What the binary formats share: numbers in either byte order, and Adobe's names. */
#pragma once

#include <glib.h>

/* Reading past the end gives zeros and sets ran_out, so that one check serves a whole record. */
typedef struct
{
  const guint8 *at;
  gsize left;
  gboolean ran_out;
} DyeBinary;

/* Steps over @size bytes, and returns a cursor on them alone. */
DyeBinary dye_binary_take (DyeBinary *cursor, guint64 size);

/* Steps over the four letters @tag if they come next. */
gboolean dye_binary_accept (DyeBinary *cursor, const char *tag);

/* Unsigned numbers of @size bytes, up to four. */
guint32 dye_binary_big (DyeBinary *cursor, guint size);
guint32 dye_binary_little (DyeBinary *cursor, guint size);
void dye_put_big (GString *out, guint32 value, guint size);
void dye_put_little (GString *out, guint32 value, guint size);

/* Big-endian UTF-16 that ends in a zero, after its length in units, which takes @length_size bytes.
 * Reading gives NULL for a name that is empty or not UTF-16. */
char *dye_binary_name (DyeBinary *cursor, guint length_size);
void dye_put_name (GString *out, const char *name, guint length_size);
