#include "image/color.h"

#include <stdlib.h>

int
dye_color_steps (DyeColor a, DyeColor b)
{
  const int red = abs (a.r - b.r);
  const int green = abs (a.g - b.g);
  const int blue = abs (a.b - b.b);
  const int larger = MAX (red, green);

  return MAX (larger, blue);
}

gboolean
dye_color_parse (const char *text, DyeColor *color)
{
  const char *digits = text + (text[0] == '#');
  const gsize length = strlen (digits);
  const gsize width = length > 4 ? 2 : 1;
  guint8 channels[4] = { 0, 0, 0, 255 };

  if (length != 3 * width && length != 4 * width)
    return FALSE;
  for (gsize i = 0; i < length / width; i++)
    {
      const int high = g_ascii_xdigit_value (digits[i * width]);
      const int low = g_ascii_xdigit_value (digits[i * width + width - 1]);

      if (high < 0 || low < 0)
        return FALSE;
      channels[i] = high * 16 + low;
    }
  *color = (DyeColor){ channels[0], channels[1], channels[2], channels[3] };
  return TRUE;
}

DyeColorName
dye_color_name (DyeColor color)
{
  DyeColorName name;

  g_snprintf (name.text, sizeof name.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
  if (color.a == 255)
    name.text[7] = '\0';
  return name;
}
