#include "base/input.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A pipe has no size to ask for, so the limit is kept while reading. */
GBytes *
dye_read_file (const char *path, GError **error)
{
  g_autofree char *contents = g_malloc (DYE_MAX_FILE_SIZE + 1);
  FILE *file = g_fopen (path, "rb");
  const gsize length = file != NULL ? fread (contents, 1, DYE_MAX_FILE_SIZE + 1, file) : 0;
  const int problem = file == NULL || ferror (file) ? errno : 0;

  if (file != NULL)
    (void) fclose (file);
  if (problem != 0)
    {
      g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (problem),
                   _ ("%s cannot be read: %s."), path, g_strerror (problem));
      return NULL;
    }
  if (length > DYE_MAX_FILE_SIZE)
    return dye_fail_null (error, _ ("%s is past the limit of 16 MiB for a recipe or palette."),
                          path);
  contents[length] = '\0';
  return g_bytes_new_take (g_realloc (g_steal_pointer (&contents), length + 1), length);
}

GStrv
dye_split_lines (const char *text, gsize length, GError **error)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autofree char *copy = g_strndup (length > 0 ? text : "", length);

  if (length > 0 && !g_utf8_validate_len (text, length, NULL))
    return dye_fail_null (error, _ ("This is not UTF-8 text. Save it as UTF-8."));

  char *line = copy + (g_str_has_prefix (copy, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);
  while (*line != '\0')
    {
      char *end = line + strcspn (line, "\r\n");
      char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');

      *end = '\0';
      g_strv_builder_add (lines, line);
      line = next;
    }
  return g_strv_builder_end (lines);
}
