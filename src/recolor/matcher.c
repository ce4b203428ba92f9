#include "recolor/matcher.h"

#include "image/memo.h"

/* One base entry, or a whole part that has no base. */
typedef struct Claim Claim;

struct Claim
{
  DyeColor color;
  DyeMatch match;
  const DyePart *part;
  const Claim *next; /* the next base entry of the same colour, in the order of the recipe */
};

struct DyeMatcher
{
  GArray *claims;    /* a Claim for each base entry */
  GArray *open;      /* a Claim for each part without a base */
  GHashTable *known; /* for the colour of each base entry, the first Claim on it */
  GHashTable *fixed; /* the opaque colours that the parts list as fixed */
  const DyeMatchRules *rules;
  DyeMatchLog *log;

  /* The part whose entries go by index, and its first match; NULL when there is none. */
  const DyePart *indexed;
  DyeMatch first_indexed;

  DyeMemo memo;

  /* Painted art has more colours than the memo holds, so it needs a quick way to rule a colour out.
   * The listed colours take turns at 64 bits, and each sets its bit at the values of R, G and B
   * that are within its reach. A colour whose three values have no bit in common is near none. */
  guint64 reach[3][256];
  guint n_listed;
};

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

/* Tables and palette files are padded or cut differently, so only what both have is compared. */
static gboolean
is_table (const DyeRamp *base, const DyeRamp *table)
{
  for (guint i = 0; i < MIN (base->length, table->length); i++)
    if (table->entries[i].color.a > 0
        && dye_color_steps (base->entries[i].color, table->entries[i].color) > 0)
      return FALSE;
  return TRUE;
}

static gboolean
lists_a_color_twice (const DyeRamp *base)
{
  for (guint i = 1; i < base->length; i++)
    if (dye_ramp_find (base, base->entries[i].color) < (int) i)
      return TRUE;
  return FALSE;
}

gboolean
dye_part_goes_by_index (const DyePart *part, const DyeMatchRules *rules)
{
  return rules->table != NULL && part->base != NULL
         && (rules->by_index
             || (is_table (part->base, rules->table) && lists_a_color_twice (part->base)));
}

static const Claim *
first_claim_on (const DyeMatcher *matcher, DyeColor color)
{
  return g_hash_table_lookup (matcher->known, dye_color_to_pointer (color));
}

static void
link_claims (DyeMatcher *matcher)
{
  for (guint i = matcher->claims->len; i-- > 0;)
    {
      Claim *claim = &g_array_index (matcher->claims, Claim, i);

      claim->next = first_claim_on (matcher, claim->color);
      g_hash_table_insert (matcher->known, dye_color_to_pointer (claim->color), claim);
    }
}

DyeMatcher *
dye_matcher_new (const DyeRecipe *recipe, const GArray *parts, const DyeMatchRules *rules,
                 DyeMatchLog *log)
{
  DyeMatcher *matcher = g_new0 (DyeMatcher, 1);

  matcher->claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  matcher->open = g_array_new (FALSE, FALSE, sizeof (Claim));
  matcher->known = g_hash_table_new (NULL, NULL);
  matcher->fixed = g_hash_table_new (NULL, NULL);
  matcher->rules = rules;
  matcher->log = log;

  for (guint i = 0; i < parts->len; i++)
    {
      const guint index = g_array_index (parts, guint, i);
      const DyePart *part = recipe->parts->pdata[index];
      Claim claim = { .match = DYE_MATCH (index, 0), .part = part };

      if (matcher->indexed == NULL && dye_part_goes_by_index (part, rules))
        {
          matcher->indexed = part;
          matcher->first_indexed = claim.match;
        }
      if (part->base == NULL)
        g_array_append_val (matcher->open, claim);
      for (guint entry = 0; part->base != NULL && entry < part->base->length; entry++)
        {
          claim.color = part->base->entries[entry].color;
          claim.match = DYE_MATCH (index, entry);
          g_array_append_val (matcher->claims, claim);
          mark_reach (matcher, claim.color, rules->tolerance);
        }
      for (guint entry = 0; entry < part->fixed->length; entry++)
        {
          const DyeColor fixed = dye_color_opaque (part->fixed->entries[entry].color);

          g_hash_table_add (matcher->fixed, dye_color_to_pointer (fixed));
          mark_reach (matcher, fixed, 0);
        }
    }
  link_claims (matcher);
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

/* Whether some part that lists @color has a shared mask, and so the colour is shared on purpose. */
static gboolean
is_shared (const DyeMatcher *matcher, DyeColor color)
{
  for (const Claim *claim = first_claim_on (matcher, color); claim != NULL; claim = claim->next)
    if (claim->part->mask_kind == DYE_MASK_SHARED)
      return TRUE;
  return FALSE;
}

/* Two claims on one colour are harmless when a shared mask or the pixel's index will decide, or
 * when they are in one part and every ramp agrees. */
static gboolean
check_rivals (const DyeMatcher *matcher, const Claim *first, const Claim *second, DyeColor color,
              gboolean has_index, GError **error)
{
  const DyePart *part = first->part;

  if (part == second->part ? has_index && part == matcher->indexed
                           : second->part->base != NULL && is_shared (matcher, color))
    return TRUE;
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

/* The opaque base entry nearest to @color within the tolerance, or NULL. Of two equally many steps
 * away, the one nearer in a straight line wins. */
static const Claim *
find_nearest (const DyeMatcher *matcher, DyeColor color)
{
  const Claim *nearest = NULL;
  int least = (matcher->rules->tolerance + 1) << 20;

  for (guint i = 0; i < matcher->claims->len; i++)
    {
      const Claim *claim = &g_array_index (matcher->claims, Claim, i);
      const DyeColor base = claim->color;
      const int red = base.r - color.r;
      const int green = base.g - color.g;
      const int blue = base.b - color.b;
      const int distance =
          (dye_color_steps (base, color) << 20) + red * red + green * green + blue * blue;

      if (base.a == 255 && distance < least)
        {
          least = distance;
          nearest = claim;
        }
    }
  return nearest;
}

/* The first base entry that @color stands for, or NULL. */
static const Claim *
find_entry (const DyeMatcher *matcher, DyeColor color, gboolean is_fixed)
{
  const Claim *claim = first_claim_on (matcher, color);

  if (claim == NULL)
    claim = first_claim_on (matcher, dye_color_opaque (color));
  if (claim == NULL && matcher->rules->tolerance > 0 && !is_fixed && matcher->open->len == 0)
    claim = find_nearest (matcher, color);
  return claim;
}

/* Sets @winner to the claim that takes @color, or to NULL. Fails when that has a true rival. */
static gboolean
find_claim (const DyeMatcher *matcher, DyeColor color, gboolean has_index, const Claim **winner,
            GError **error)
{
  const DyeColor opaque = dye_color_opaque (color);
  const gboolean is_fixed = g_hash_table_contains (matcher->fixed, dye_color_to_pointer (opaque));
  const Claim *entry = find_entry (matcher, color, is_fixed);
  const DyeColor claimed = entry != NULL ? entry->color : opaque;

  *winner = entry;
  for (const Claim *rival = entry != NULL ? entry->next : NULL; rival != NULL; rival = rival->next)
    if (!check_rivals (matcher, entry, rival, claimed, has_index, error))
      return FALSE;
  for (guint i = 0; !is_fixed && i < matcher->open->len; i++)
    {
      const Claim *open = &g_array_index (matcher->open, Claim, i);

      if (*winner != NULL)
        return check_rivals (matcher, *winner, open, claimed, has_index, error);
      *winner = open;
    }
  return TRUE;
}

static void
log_claim (const DyeMatcher *matcher, const Claim *claim, DyeColor color)
{
  GHashTable *near_colors = matcher->log->near_colors;

  matcher->log->matched[DYE_MATCH_PART (claim->match)] |= !dye_part_is_soft (claim->part);
  if (claim->part->base != NULL && dye_color_steps (claim->color, color) > 0
      && g_hash_table_size (near_colors) <= DYE_MAX_ENTRIES)
    g_hash_table_add (near_colors, dye_color_to_pointer (dye_color_opaque (color)));
}

static gboolean
look_up (DyeMatcher *matcher, DyeColor color, gboolean has_index, DyeMatch *match, GError **error)
{
  const Claim *winner;

  if (!find_claim (matcher, color, has_index, &winner, error))
    return FALSE;
  if (winner != NULL)
    log_claim (matcher, winner, color);
  *match = winner != NULL ? winner->match : DYE_MATCH_FIXED;
  return TRUE;
}

/* Matches the pixels, from the first on, that are out of every listed colour's reach, and so belong
 * to the part without a base or to none. Returns how many there are. */
static gsize
match_unlisted (DyeMatcher *matcher, const DyeColor *pixels, DyeMatch *matches, gsize count)
{
  const Claim *open = matcher->open->len > 0 ? &g_array_index (matcher->open, Claim, 0) : NULL;
  const DyeMatch match = open != NULL ? open->match : DYE_MATCH_FIXED;
  gsize done = 0;

  if (matcher->open->len > 1)
    return 0;
  for (; done < count && pixels[done].a > 0 && !may_be_listed (matcher, pixels[done]); done++)
    matches[done] = match;
  if (done > 0 && open != NULL)
    log_claim (matcher, open, pixels[0]);
  return done;
}

/* The entry of the indexed part that @index picks, for a pixel whose colour gave @match. */
static inline DyeMatch
pick_by_index (const DyeMatcher *matcher, DyeMatch match, guint index)
{
  return match - matcher->first_indexed < DYE_MAX_ENTRIES && index < matcher->indexed->base->length
             ? matcher->first_indexed + index
             : match;
}

gsize
dye_matcher_run (DyeMatcher *matcher, const DyeColor *pixels, const guint8 *indices,
                 DyeMatch *matches, gsize count, GError **error)
{
  const gboolean has_indices = indices != NULL && matcher->indexed != NULL;
  gsize at = 0;

  while ((at += dye_memo_recall (&matcher->memo, pixels + at, matches + at, count - at)) < count)
    {
      const gsize unlisted = match_unlisted (matcher, pixels + at, matches + at, count - at);

      if (unlisted == 0 && pixels[at].a == 0)
        matches[at] = DYE_MATCH_FIXED;
      else if (unlisted == 0 && !look_up (matcher, pixels[at], has_indices, &matches[at], error))
        break;
      dye_memo_add (&matcher->memo, pixels[at], matches[at]);
      at += MAX (unlisted, 1);
    }
  for (gsize i = 0; has_indices && i < at; i++)
    matches[i] = pick_by_index (matcher, matches[i], indices[i]);
  return at;
}

/* Whether another part lists the colour of @first, which is the first claim on it. */
static gboolean
has_rival (const Claim *first)
{
  for (const Claim *other = first->next; other != NULL; other = other->next)
    if (other->part != first->part)
      return TRUE;
  return FALSE;
}

DyeMatch
dye_matcher_ask (const DyeMatcher *matcher, DyeColor color, int index)
{
  const gboolean has_index = index >= 0 && matcher->indexed != NULL;
  const Claim *winner;

  if (has_index && (guint) index < matcher->indexed->base->length)
    return matcher->first_indexed + index;
  if (!find_claim (matcher, color, FALSE, &winner, NULL) || winner == NULL || has_rival (winner))
    return DYE_MATCH_FIXED;
  return winner->match;
}
