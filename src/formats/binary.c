#include "formats/binary.h"

#include <string.h>

DyeBinary
dye_binary_take (DyeBinary *cursor, guint64 size)
{
  const DyeBinary taken = { cursor->at, MIN (size, cursor->left), size > cursor->left };

  cursor->at += taken.left;
  cursor->left -= taken.left;
  cursor->ran_out |= taken.ran_out;
  return taken;
}

gboolean
dye_binary_accept (DyeBinary *cursor, const char *tag)
{
  if (cursor->left < 4 || memcmp (cursor->at, tag, 4) != 0)
    return FALSE;
  dye_binary_take (cursor, 4);
  return TRUE;
}

guint32
dye_binary_big (DyeBinary *cursor, guint size)
{
  const DyeBinary bytes = dye_binary_take (cursor, size);
  guint32 value = 0;

  for (guint i = 0; i < size && !bytes.ran_out; i++)
    value = value << 8 | bytes.at[i];
  return value;
}

guint32
dye_binary_little (DyeBinary *cursor, guint size)
{
  const guint32 big = dye_binary_big (cursor, size);

  return GUINT32_SWAP_LE_BE (big) >> (32 - 8 * size);
}

void
dye_put_big (GString *out, guint32 value, guint size)
{
  while (size-- > 0)
    g_string_append_c (out, (char) (value >> (8 * size)));
}

void
dye_put_little (GString *out, guint32 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_string_append_c (out, (char) (value >> (8 * i)));
}

char *
dye_binary_name (DyeBinary *cursor, guint length_size)
{
  DyeBinary text = dye_binary_take (cursor, 2 * (guint64) dye_binary_big (cursor, length_size));
  g_autofree gunichar2 *units = g_new0 (gunichar2, text.left / 2 + 1);

  for (gsize i = 0; text.left >= 2; i++)
    units[i] = dye_binary_big (&text, 2);
  return units[0] != 0 ? g_utf16_to_utf8 (units, -1, NULL, NULL, NULL) : NULL;
}

void
dye_put_name (GString *out, const char *name, guint length_size)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  glong length = 0;
  g_autofree gunichar2 *units = g_utf8_to_utf16 (valid, -1, NULL, &length, NULL);

  dye_put_big (out, length + 1, length_size);
  for (glong i = 0; i <= length; i++)
    dye_put_big (out, units[i], 2);
}
