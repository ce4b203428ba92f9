/* Naming a PNG's colour space, for the warning that other programs will show other colours. */
#include "formats/image/png-private.h"

#include <math.h>

/* Places in an ICC profile. */
#define TAG_COUNT 128
#define TAG_SIZE 12
#define ASCII_TEXT 12
#define FIRST_RECORD_SIZE 20
#define FIRST_RECORD_START 24

#define SRGB_GAMMA 2.2

/* Profiles of version 2 hold ASCII, and those of version 4 a list of translations. */
static char *
read_text (const guint8 *tag, gsize size)
{
  if (size > ASCII_TEXT && memcmp (tag, "desc", 4) == 0)
    return g_strndup ((const char *) tag + ASCII_TEXT, size - ASCII_TEXT);
  if (size < FIRST_RECORD_START + 4 || memcmp (tag, "mluc", 4) != 0)
    return NULL;

  const guint64 length = png_get_uint_32 (tag + FIRST_RECORD_SIZE);
  const guint64 start = png_get_uint_32 (tag + FIRST_RECORD_START);
  if (start + length > size)
    return NULL;
  return g_convert ((const char *) tag + start, (gssize) length, "UTF-8", "UTF-16BE", NULL, NULL,
                    NULL);
}

/* libpng has checked that the table and each tag lie inside the profile. */
static char *
read_description (const guint8 *profile)
{
  const guint8 *entry = profile + TAG_COUNT + 4;

  for (guint32 left = png_get_uint_32 (profile + TAG_COUNT); left > 0; left--, entry += TAG_SIZE)
    if (memcmp (entry, "desc", 4) == 0)
      return read_text (profile + png_get_uint_32 (entry + 4), png_get_uint_32 (entry + 8));
  return NULL;
}

char *
dye_png_describe_profile (png_structp png, png_infop info)
{
  char *chunk_name;
  guint8 *profile;
  png_uint_32 size;
  double gamma;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (png_get_iCCP (png, info, &chunk_name, NULL, &profile, &size))
    {
      /* Most programs call the chunk "ICC profile", whatever it holds. */
      g_autofree char *description = read_description (profile);
      g_autofree char *name =
          g_utf8_make_valid (description != NULL ? description : chunk_name, -1);
      g_autofree char *lower = g_ascii_strdown (name, -1);

      if (strstr (lower, "srgb") != NULL && strstr (lower, "linear") == NULL)
        return NULL;
      return g_steal_pointer (&name);
    }
  if (!png_get_gAMA (png, info, &gamma) || fabs (gamma * SRGB_GAMMA - 1) < 0.02)
    return NULL;
  return g_strdup_printf (_ ("gamma %s"),
                          g_ascii_formatd (number, sizeof number, "%.2g", 1 / gamma));
}
