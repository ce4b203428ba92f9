#include "formats/palette/text.h"

#include "base/input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SEPARATORS " \t,;"
#define LONGEST_QUOTED 40

/* Where the text starts, after a byte order mark and blank space. */
static gsize
find_start (const DyePaletteReader *reader)
{
  const gsize mark = strlen (BYTE_ORDER_MARK);
  gsize at = reader->size >= mark && memcmp (reader->data, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;

  while (at < reader->size && g_ascii_isspace (reader->data[at]))
    at++;
  return at;
}

gboolean
dye_palette_text_has_signature (const DyePaletteReader *reader, const char *signature)
{
  const gsize start = find_start (reader);
  const gsize length = strlen (signature);

  return reader->size - start >= length
         && g_ascii_strncasecmp ((const char *) reader->data + start, signature, length) == 0;
}

GStrv
dye_palette_text_lines (const DyePaletteReader *reader, GError **error)
{
  if (memchr (reader->data, '\0', reader->size) != NULL)
    return dye_fail_null (error, _ ("This is not UTF-8 text. Save it as UTF-8."));

  /* Only names and comments can be in an older encoding, and nothing uses those. */
  g_autofree char *text = g_utf8_make_valid ((const char *) reader->data, (gssize) reader->size);

  /* Colours copied from a web page have no-break spaces between them. */
  for (char *at = text; *at != '\0'; at++)
    if (at[0] == '\xc2' && at[1] == '\xa0')
      at[0] = at[1] = ' ';

  GStrv lines = dye_split_lines (text, strlen (text), error);
  for (guint i = 0; lines != NULL && lines[i] != NULL; i++)
    g_strstrip (lines[i]);
  return lines;
}

guint
dye_palette_text_bytes (const char *line, guint8 *bytes, guint most, const char **rest)
{
  guint count = 0;

  while (count < most && g_ascii_isdigit (*line))
    {
      char *end;
      const guint64 value = g_ascii_strtoull (line, &end, 10);
      const gsize gap = strspn (end, SEPARATORS);

      if (value > 255 || (gap == 0 && *end != '\0'))
        break;
      bytes[count++] = (guint8) value;
      line = end + gap;
    }
  *rest = line;
  return count;
}

gboolean
dye_palette_text_fail (guint index, const char *text, const char *expected, GError **error)
{
  g_autofree char *start =
      g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), LONGEST_QUOTED));

  return dye_fail (error, _ ("Line %u has \"%s\". %s"), index + 1, start, expected);
}
