/* Giving matched pixels the colours of a look. */
#include "recolor/look.h"

/* How many pixels of one part go through its effects at a time. */
#define GATHERED 1024

static void
swap_bytes (const DyeLook *look, const DyeMatch *matches, DyeColor *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      DyeSwap swap = dye_look_swap (look, matches[i]);

      if (swap.rule == DYE_SWAP_SCALE)
        swap.color.a = dye_byte_multiply (swap.color.a, pixels[i].a);
      if (swap.rule != DYE_SWAP_KEEP)
        pixels[i] = swap.color;
    }
}

static void
swap_deep (const DyeLook *look, const DyeMatch *matches, DyeDeepColor *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const DyeSwap swap = dye_look_swap (look, matches[i]);
      const float scale = swap.rule == DYE_SWAP_SCALE ? pixels[i].a : 1;
      DyeColor rounded = dye_color_from_deep (pixels[i]);

      /* An entry that stays the same colour keeps the precision that its pixels have. */
      rounded.a = swap.rule == DYE_SWAP_SCALE ? 255 : rounded.a;
      if (swap.rule == DYE_SWAP_KEEP || dye_color_equal (rounded, swap.color))
        continue;
      pixels[i] = dye_color_to_deep (swap.color);
      pixels[i].a *= scale;
    }
}

static gsize
count_in_part (guint part, const DyeMatch *matches, gsize count)
{
  guint found = 0;

  for (gsize i = 0; i < count; i++)
    found += DYE_MATCH_PART (matches[i]) == part;
  return found;
}

/* Effects are fast on long runs, so the part's pixels are gathered into one. */
G_ALWAYS_INLINE static inline void
apply_gathered (const DyeFilter *effects, guint part, const DyeMatch *matches, char *pixels,
                DyeFormat format, gsize count)
{
  const gsize size = dye_format_size (format);
  DyeDeepColor gathered[GATHERED];
  guint16 places[GATHERED];
  gsize length = 0;

  for (gsize i = 0; i < count; i++)
    {
      memcpy ((char *) gathered + length * size, pixels + i * size, size);
      places[length] = (guint16) i;
      length += DYE_MATCH_PART (matches[i]) == part;
    }
  dye_filter_apply (effects, gathered, format, length);
  for (gsize i = 0; i < length; i++)
    memcpy (pixels + places[i] * size, (char *) gathered + i * size, size);
}

/* @count is at most GATHERED. */
static void
apply_part_effects (const DyeLook *look, const DyeMatch *matches, char *pixels, DyeFormat format,
                    gsize count)
{
  guint first = G_MAXUINT;
  guint end = 0;

  /* A fixed pixel is in part -1, which wraps round to the largest number. */
  for (gsize i = 0; i < count; i++)
    {
      first = MIN (first, DYE_MATCH_PART (matches[i]));
      end = MAX (end, DYE_MATCH_PART (matches[i]) + 1);
    }
  for (guint part = first; part < end; part++)
    {
      const DyeFilter *effects = look->part_effects[part];
      const gsize found = effects != NULL ? count_in_part (part, matches, count) : 0;

      /* Each constant format gives a loop of its own. */
      if (found == count)
        dye_filter_apply (effects, pixels, format, count);
      else if (found > 0 && format == DYE_FORMAT_DEEP)
        apply_gathered (effects, part, matches, pixels, DYE_FORMAT_DEEP, count);
      else if (found > 0)
        apply_gathered (effects, part, matches, pixels, DYE_FORMAT_BYTES, count);
    }
}

void
dye_look_paint (const DyeLook *look, const DyeMatch *matches, void *pixels, DyeFormat format,
                gsize count)
{
  if (format == DYE_FORMAT_DEEP)
    swap_deep (look, matches, pixels, count);
  else
    swap_bytes (look, matches, pixels, count);
  for (gsize at = 0; at < count; at += GATHERED)
    apply_part_effects (look, matches + at, (char *) pixels + at * dye_format_size (format), format,
                        MIN (GATHERED, count - at));
}

static void
paint_list (const DyeLook *look, const DyeLayer *layer, DyeColor *colors, gboolean is_table,
            gsize count)
{
  g_autofree DyeColor *painted = g_new (DyeColor, count);
  g_autofree DyeMatch *matches = g_new (DyeMatch, count);

  for (gsize i = 0; i < count; i++)
    painted[i] = colors[i].a > 0 ? colors[i] : dye_color_opaque (colors[i]);
  dye_sprite_match_colors (look->sprite, layer, painted, is_table, matches, count);
  dye_look_paint (look, matches, painted, DYE_FORMAT_BYTES, count);
  dye_filter_apply (look->effects, painted, DYE_FORMAT_BYTES, count);
  for (gsize i = 0; i < count; i++)
    {
      painted[i].a = colors[i].a > 0 ? painted[i].a : 0;
      colors[i] = painted[i];
    }
}

void
dye_look_paint_colors (const DyeLook *look, const DyeLayer *layer, DyeColor *colors, gsize count)
{
  paint_list (look, layer, colors, FALSE, count);
}

void
dye_look_paint_table (const DyeLook *look, const DyeLayer *layer, DyeColor *colors, gsize count)
{
  paint_list (look, layer, colors, TRUE, count);
}
