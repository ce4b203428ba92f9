#include "image/oklab-steps.h"

float
dye_decode_srgb (float unit)
{
  return unit > 0.04045F ? (float) pow ((unit + 0.055) / 1.055, 2.4) : fmaxf (unit, 0) / 12.92F;
}

const float *
dye_decoded_bytes (void)
{
  static float table[256];
  static gsize filled;

  if (g_once_init_enter (&filled))
    {
      for (int byte = 0; byte < 256; byte++)
        table[byte] = dye_decode_srgb ((float) byte / 255);
      g_once_init_leave (&filled, 1);
    }
  return table;
}

DyeOklab
dye_oklab_from_color (DyeColor color)
{
  const float *decoded = dye_decoded_bytes ();

  return dye_oklab_from_linear (
      (DyeLinear){ decoded[color.r], decoded[color.g], decoded[color.b] });
}

DyeColor
dye_oklab_to_color (DyeOklab color)
{
  const DyeLinear linear = dye_oklab_to_linear (color);

  return dye_color_from_deep ((DyeDeepColor){
      dye_encode_srgb (linear.r), dye_encode_srgb (linear.g), dye_encode_srgb (linear.b), 1 });
}
