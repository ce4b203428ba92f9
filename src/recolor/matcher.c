#include "recolor/matcher.h"

#include "image/memo.h"

/* One base entry, or a whole part that has no base. */
typedef struct
{
  DyeColor color;
  DyeMatch match;
  const DyePart *part;
} Claim;

struct DyeMatcher
{
  GArray *claims;    /* of the base entries */
  GArray *open;      /* claims of the parts without a base */
  GHashTable *known; /* the colours of all base entries */
  GHashTable *fixed; /* the opaque colours that the parts list as fixed */
  int tolerance;
  gboolean *matched;

  DyeMemo memo;

  /* Painted art has more colours than the memo holds. For each value of R, G and B these have the
   * bit, of 64 used in turn, of each listed colour within reach. No bit in all three means none. */
  guint64 reach[3][256];
  guint n_listed;
};

static void *
color_key (DyeColor color)
{
  return GUINT_TO_POINTER (dye_color_bits (color));
}

static void
mark_reach (DyeMatcher *matcher, DyeColor color, int steps)
{
  const int centres[] = { color.r, color.g, color.b };
  const guint64 bit = (guint64) 1 << matcher->n_listed++ % 64;

  for (guint channel = 0; channel < G_N_ELEMENTS (centres); channel++)
    for (int value = MAX (centres[channel] - steps, 0);
         value <= MIN (centres[channel] + steps, 255); value++)
      matcher->reach[channel][value] |= bit;
}

static gboolean
may_be_listed (const DyeMatcher *matcher, DyeColor color)
{
  return (matcher->reach[0][color.r] & matcher->reach[1][color.g] & matcher->reach[2][color.b])
         != 0;
}

DyeMatcher *
dye_matcher_new (const DyeRecipe *recipe, const GArray *parts, int tolerance, gboolean *matched)
{
  DyeMatcher *matcher = g_new0 (DyeMatcher, 1);

  matcher->claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  matcher->open = g_array_new (FALSE, FALSE, sizeof (Claim));
  matcher->known = g_hash_table_new (NULL, NULL);
  matcher->fixed = g_hash_table_new (NULL, NULL);
  matcher->tolerance = tolerance;
  matcher->matched = matched;

  for (guint i = 0; i < parts->len; i++)
    {
      const guint index = g_array_index (parts, guint, i);
      const DyePart *part = recipe->parts->pdata[index];
      Claim claim = { .match = DYE_MATCH (index, 0), .part = part };

      if (part->base == NULL)
        g_array_append_val (matcher->open, claim);
      for (guint entry = 0; part->base != NULL && entry < part->base->length; entry++)
        {
          claim.color = part->base->entries[entry].color;
          claim.match = DYE_MATCH (index, entry);
          g_array_append_val (matcher->claims, claim);
          g_hash_table_add (matcher->known, color_key (claim.color));
          mark_reach (matcher, claim.color, tolerance);
        }
      for (guint entry = 0; entry < part->fixed->length; entry++)
        {
          const DyeColor fixed = dye_color_opaque (part->fixed->entries[entry].color);

          g_hash_table_add (matcher->fixed, color_key (fixed));
          mark_reach (matcher, fixed, 0);
        }
    }
  return matcher;
}

void
dye_matcher_free (DyeMatcher *matcher)
{
  g_array_unref (matcher->claims);
  g_array_unref (matcher->open);
  g_hash_table_unref (matcher->known);
  g_hash_table_unref (matcher->fixed);
  g_free (matcher);
}

static DyeColor
result_in (const DyeRamp *ramp, const Claim *claim)
{
  const DyeEntry *entry = &ramp->entries[DYE_MATCH_ENTRY (claim->match)];

  return entry->keep ? claim->color : entry->color;
}

/* Two claims on one colour are harmless only inside one part, and when every ramp agrees. */
static gboolean
check_rivals (const Claim *first, const Claim *second, DyeColor color, GError **error)
{
  const DyePart *part = first->part;

  if (part != second->part)
    return dye_fail (error,
                     _ ("Parts \"%s\" and \"%s\" both claim the colour %s. Put them on layers of "
                        "their own, or tell them apart with mask=."),
                     part->name, second->part->name, dye_color_name (color).text);

  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (!dye_color_equal (result_in (ramp, first), result_in (ramp, second)))
        return dye_fail (error,
                         _ ("The base of part \"%s\" lists %s twice, as entries %u and %u, and "
                            "ramp \"%s\" gives them different colours. Remove one."),
                         part->name, dye_color_name (color).text,
                         DYE_MATCH_ENTRY (first->match) + 1, DYE_MATCH_ENTRY (second->match) + 1,
                         ramp->name);
    }
  return TRUE;
}

/* The opaque base colour nearest to @color within the tolerance, or transparent. Of two equally
 * many steps away, the one nearer in a straight line wins. */
static DyeColor
find_nearest (const DyeMatcher *matcher, DyeColor color)
{
  DyeColor nearest = { 0 };
  int least = (matcher->tolerance + 1) << 20;

  for (guint i = 0; i < matcher->claims->len; i++)
    {
      const DyeColor base = g_array_index (matcher->claims, Claim, i).color;
      const int red = base.r - color.r;
      const int green = base.g - color.g;
      const int blue = base.b - color.b;
      const int distance =
          (dye_color_steps (base, color) << 20) + red * red + green * green + blue * blue;

      if (base.a == 255 && distance < least)
        {
          least = distance;
          nearest = base;
        }
    }
  return nearest;
}

static gboolean
look_up (DyeMatcher *matcher, DyeColor color, DyeMatch *match, GError **error)
{
  const DyeColor opaque = dye_color_opaque (color);
  const gboolean is_fixed = g_hash_table_contains (matcher->fixed, color_key (opaque));
  const Claim *winner = NULL;
  DyeColor base = { 0 };

  if (g_hash_table_contains (matcher->known, color_key (color)))
    base = color;
  else if (color.a < 255 && g_hash_table_contains (matcher->known, color_key (opaque)))
    base = opaque;
  else if (matcher->tolerance > 0 && !is_fixed && matcher->open->len == 0)
    base = find_nearest (matcher, color);

  const guint n_claims = base.a > 0 ? matcher->claims->len : 0;
  for (guint i = 0; i < n_claims + (is_fixed ? 0 : matcher->open->len); i++)
    {
      const Claim *claim = i < n_claims ? &g_array_index (matcher->claims, Claim, i)
                                        : &g_array_index (matcher->open, Claim, i - n_claims);

      if (i < n_claims && !dye_color_equal (claim->color, base))
        continue;
      if (winner == NULL)
        winner = claim;
      else if (!check_rivals (winner, claim, base.a > 0 ? base : opaque, error))
        return FALSE;
    }

  *match = winner != NULL ? winner->match : DYE_MATCH_FIXED;
  if (winner != NULL)
    matcher->matched[DYE_MATCH_PART (winner->match)] = TRUE;
  return TRUE;
}

/* Matches the pixels, from the first on, that are out of every listed colour's reach, and so belong
 * to the part without a base or to none. Returns how many there are. */
static gsize
match_unlisted (DyeMatcher *matcher, const DyeColor *pixels, DyeMatch *matches, gsize count)
{
  const DyeMatch match =
      matcher->open->len == 1 ? g_array_index (matcher->open, Claim, 0).match : DYE_MATCH_FIXED;
  gsize done = 0;

  if (matcher->open->len > 1)
    return 0;
  for (; done < count && pixels[done].a > 0 && !may_be_listed (matcher, pixels[done]); done++)
    matches[done] = match;
  if (done > 0 && match != DYE_MATCH_FIXED)
    matcher->matched[DYE_MATCH_PART (match)] = TRUE;
  return done;
}

gsize
dye_matcher_run (DyeMatcher *matcher, const DyeColor *pixels, DyeMatch *matches, gsize count,
                 GError **error)
{
  gsize at = 0;

  while ((at += dye_memo_recall (&matcher->memo, pixels + at, matches + at, count - at)) < count)
    {
      const gsize unlisted = match_unlisted (matcher, pixels + at, matches + at, count - at);

      if (unlisted == 0 && pixels[at].a == 0)
        matches[at] = DYE_MATCH_FIXED;
      else if (unlisted == 0 && !look_up (matcher, pixels[at], &matches[at], error))
        break;
      dye_memo_add (&matcher->memo, pixels[at], matches[at]);
      at += MAX (unlisted, 1);
    }
  return at;
}
