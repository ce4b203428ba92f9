#include "commands/mesh/origin.h"

#include "base/names.h"

#include <math.h>

/* Three rows of three, as they lie in the frame. */
static const char *const names[] = {
  "top-left", "top",         "top-right", "left",         "center",
  "right",    "bottom-left", "bottom",    "bottom-right", NULL,
};

const char *const *
dye_origin_names (void)
{
  return names;
}

static gboolean
parse_coordinate (char *text, double *value)
{
  char *end;

  *value = g_ascii_strtod (g_strstrip (text), &end);
  return end != text && *end == '\0' && fabs (*value) <= DYE_MAX_SIDE;
}

gboolean
dye_origin_parse (const char *text, const DyeRect *frame, double *x, double *y, GError **error)
{
  const char *name = dye_name_equal (text, "centre") ? "center" : text;
  g_auto (GStrv) coordinates = g_strsplit (text, ",", -1);

  for (int i = 0; names[i] != NULL; i++)
    if (dye_name_equal (names[i], name))
      {
        const int column = i % 3;
        const int row = i / 3;

        *x = frame->width * column / 2.0;
        *y = frame->height * row / 2.0;
        return TRUE;
      }
  if (g_strv_length (coordinates) == 2 && parse_coordinate (coordinates[0], x)
      && parse_coordinate (coordinates[1], y))
    return TRUE;
  return dye_fail_usage (error,
                         _ ("--origin takes a place, such as center, bottom or top-left, or X,Y in "
                            "pixels from the frame's top left corner, not \"%s\"."),
                         text);
}
