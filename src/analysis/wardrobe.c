/* Outfits are drawn at random from the library, and the best is kept: its parts stand out from each
 * other without clashing, and it looks unlike the art and the variants that there are. */
#include "analysis/wardrobe.h"

#include "analysis/naming.h"
#include "analysis/roles.h"
#include "analysis/shading.h"
#include "analysis/swatches.h"
#include "base/names.h"
#include "effects/dye.h"

#define OUTFITS_TRIED 120

/* An outfit is held against only this many of the latest variants, and only its first parts are
 * held against each other. That keeps the time linear. */
#define VARIANTS_RECALLED 8
#define PARTS_COMPARED 12

/* In Oklab: below this chroma a colour is quiet and goes with anything. */
#define QUIET 0.07F

/* Parts need to be this far apart to be told from each other, and variants to look different. */
#define DISTINCT 0.13F
#define DIFFERENT 0.18F

/* Parts that are only named after their colour, and whose tints are this near are one material, and
 * stay alike. */
#define SAME_MATERIAL 0.045F

/* A colour that a part may take. */
typedef struct
{
  DyeColor color;
  DyeOklab lab;
  const char *name;
  guint chances; /* of being drawn, against those of the others */
  float rarity;  /* a price, without which the unusual would always win for looking different */
} Option;

/* A part while it is being dressed. */
typedef struct Slot Slot;

struct Slot
{
  const DyePart *part;
  DyeRole role;
  const Slot *model; /* an earlier part of the same material, which this one follows; or NULL */
  DyeOklab own;      /* as the art is drawn */
  GArray *options;   /* empty for a part that stays as it is */
  guint chances;     /* of all of those */
  DyeOklab recalled[VARIANTS_RECALLED + 1];
  guint n_recalled;
  Option worn, best;
};

static gboolean
is_brown (DyeOklab color)
{
  return color.b > 0.3F * ABS (color.a) && color.a > 0 && dye_oklab_chroma (color) > 0.02F
         && dye_oklab_chroma (color) < 0.11F;
}

/* How often a part in @role, drawn in @own, takes a colour of @material. A part that is known only
 * by its colour stays in its kind, since wood and steel look wrong in purple. */
static guint
count_chances (DyeRole role, DyeOklab own, gboolean leads, DyeMaterial material)
{
  switch (role)
    {
    case DYE_ROLE_SKIN:
      return material == DYE_MATERIAL_SKIN;
    case DYE_ROLE_HAIR:
      return material == DYE_MATERIAL_HAIR ? 3 : material == DYE_MATERIAL_RARE_HAIR;
    case DYE_ROLE_TOP:
      return material == DYE_MATERIAL_CLOTH;
    case DYE_ROLE_LEGS:
      return material == DYE_MATERIAL_PLAIN_CLOTH ? 8 : material == DYE_MATERIAL_CLOTH;
    case DYE_ROLE_FEET:
    case DYE_ROLE_LEATHER:
      return material == DYE_MATERIAL_LEATHER;
    case DYE_ROLE_METAL:
      return material == DYE_MATERIAL_METAL;
    case DYE_ROLE_DETAILS:
      return 0;
    case DYE_ROLE_OTHER:
      break;
    }
  if (leads)
    return material == DYE_MATERIAL_CLOTH;
  if (is_brown (own))
    return material == (own.lightness > 0.7F ? DYE_MATERIAL_SKIN : DYE_MATERIAL_LEATHER);
  if (dye_oklab_chroma (own) < 0.045F)
    return own.lightness > 0.35F && own.lightness < 0.88F && material == DYE_MATERIAL_METAL;
  return material == DYE_MATERIAL_CLOTH;
}

/* Skin only takes skin tones, and clothes in a light one would look bare. */
static gboolean
suits (DyeOklab color, DyeRole role)
{
  if (role == DYE_ROLE_SKIN)
    return dye_color_is_skin (color);
  return role < DYE_ROLE_TOP || role > DYE_ROLE_FEET || color.lightness < 0.7F
         || dye_oklab_chroma (color) < 0.04F || !dye_color_is_skin (color);
}

/* Moves @option to the nearest colour of @palette that suits @role, if there is one. */
static gboolean
move_into_palette (Option *option, const DyeRamp *palette, DyeRole role)
{
  const DyeOklab wanted = option->lab;
  float least = G_MAXFLOAT;

  for (guint i = 0; i < palette->length; i++)
    {
      const DyeEntry *entry = &palette->entries[i];
      const DyeOklab lab = dye_oklab_from_color (entry->color);

      if (!entry->keep && entry->color.a > 0 && dye_shade_distance (lab, wanted) < least
          && suits (lab, role))
        {
          least = dye_shade_distance (lab, wanted);
          option->color = dye_color_opaque (entry->color);
          option->lab = lab;
        }
    }
  return least < G_MAXFLOAT;
}

static void
list_options (Slot *slot, gboolean leads, const DyeRamp *palette)
{
  for (guint i = 0; i < dye_n_swatches; i++)
    {
      const DyeSwatch *swatch = &dye_swatches[i];
      const DyeColor color = dye_swatch_color (swatch);
      Option option = { color, dye_oklab_from_color (color), swatch->name,
                        count_chances (slot->role, slot->own, leads, swatch->material),
                        swatch->material == DYE_MATERIAL_RARE_HAIR ? 0.9F : 0 };

      if (option.chances == 0
          || (palette != NULL && !move_into_palette (&option, palette, slot->role)))
        continue;
      g_array_append_val (slot->options, option);
      slot->chances += option.chances;
    }
}

static Slot
slot_new (const DyePart *part)
{
  return (Slot){ .part = part,
                 .role = dye_part_role (part),
                 .own = dye_oklab_from_color (dye_part_main_color (part)),
                 .options = g_array_new (FALSE, FALSE, sizeof (Option)) };
}

static void
slot_clear (void *data)
{
  g_array_unref (((Slot *) data)->options);
}

/* The part that a variant is known by: the top, or else the first that is more than a trimming.
 * Parts are found largest first. */
static const Slot *
find_lead (const GArray *slots)
{
  const Slot *lead = NULL;
  int best = 0;

  for (guint i = 0; i < slots->len; i++)
    {
      const Slot *slot = &g_array_index (slots, Slot, i);
      const gboolean is_vivid = dye_oklab_chroma (slot->own) >= 0.045F && !is_brown (slot->own);
      const int claim = slot->role == DYE_ROLE_TOP ? 3 : (slot->role == DYE_ROLE_OTHER) << is_vivid;

      lead = claim > best ? slot : lead;
      best = MAX (best, claim);
    }
  return lead;
}

static gboolean
is_same_material (const Slot *first, const Slot *second)
{
  return first->role == DYE_ROLE_OTHER && second->role == DYE_ROLE_OTHER
         && dye_name_is_color (first->part->name) && dye_name_is_color (second->part->name)
         && dye_tint_gap (first->own, second->own) < SAME_MATERIAL;
}

/* A Slot for each part of @recipe, with its options unless it is @locked. */
static GArray *
list_slots (const DyeRecipe *recipe, const gboolean *locked)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));

  g_array_set_clear_func (slots, slot_clear);
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];
      const Slot slot = slot_new (part);

      g_array_append_val (slots, slot);
    }

  const Slot *lead = find_lead (slots);

  for (guint i = 0; i < slots->len; i++)
    {
      Slot *slot = &g_array_index (slots, Slot, i);

      if (locked != NULL && locked[i])
        continue;
      for (const Slot *earlier = slot - i; earlier < slot - i + MIN (i, PARTS_COMPARED); earlier++)
        if (slot->model == NULL && slot != lead && earlier->chances > 0 && recipe->palette == NULL
            && is_same_material (earlier, slot))
          slot->model = earlier;
      if (slot->model == NULL)
        list_options (slot, slot == lead, recipe->palette);
    }
  return slots;
}

/* About the colour that @variant gives the part of @slot. */
static DyeOklab
find_color_in (const DyeVariant *variant, const Slot *slot)
{
  const DyeChoice *choice = dye_variant_find_choice (variant, slot->part->name);
  DyeColor color;

  if (choice != NULL && dye_filter_find_dye (choice->effects, &color))
    return dye_oklab_from_color (color);

  const DyeRamp *ramp = choice != NULL && choice->ramps != NULL && choice->ramps[0] != NULL
                            ? dye_part_find_ramp (slot->part, choice->ramps[0])
                            : NULL;
  const DyeEntry *entry =
      ramp != NULL
          ? &ramp->entries[dye_ramp_find_nearest (slot->part->base, dye_oklab_to_color (slot->own))]
          : NULL;

  return entry != NULL && !entry->keep ? dye_oklab_from_color (entry->color) : slot->own;
}

static void
recall (Slot *slot, const GPtrArray *variants)
{
  slot->recalled[0] = slot->own;
  slot->n_recalled = 1;
  for (guint i = variants->len; i-- > 0 && slot->n_recalled <= VARIANTS_RECALLED;)
    slot->recalled[slot->n_recalled++] = find_color_in (variants->pdata[i], slot);
}

static Option
draw (const Slot *slot, GRand *random)
{
  const Option *option = &g_array_index (slot->options, Option, 0);

  for (guint lot = g_rand_int (random) % slot->chances; lot >= option->chances; option++)
    lot -= option->chances;
  return *option;
}

/* The cosine of the angle between two hues. */
static float
compare_hues (DyeOklab first, DyeOklab second)
{
  return (first.a * second.a + first.b * second.b)
         / (dye_oklab_chroma (first) * dye_oklab_chroma (second) + 1e-6F);
}

/* Two strong colours go together when their hues are neighbours or opposites. */
static float
rate_harmony (DyeOklab first, DyeOklab second)
{
  const float cosine = compare_hues (first, second);

  if (MIN (dye_oklab_chroma (first), dye_oklab_chroma (second)) < QUIET)
    return 0;
  return cosine > 0.6F || cosine < -0.7F ? -0.3F : -1.2F;
}

/* Skin goes with every hue, but what looks like it reads as more skin. Hair is mostly not much
 * lighter than the skin is. */
static float
rate_on_skin (DyeOklab skin, const Slot *other)
{
  const DyeOklab worn = other->worn.lab;
  const float apart = MIN (dye_shade_distance (skin, worn) / (1.3F * DISTINCT), 1);
  const float bleached = MAX (worn.lightness - skin.lightness - 0.1F, 0);

  return (other->role == DYE_ROLE_FEET ? 3.0F : 5.0F) * (apart - 1)
         - (other->role == DYE_ROLE_HAIR ? 4 * bleached : 0);
}

/* The roles of a person are in order from top to bottom, so those that follow each other touch. */
static float
rate_pair (const Slot *first, const Slot *second)
{
  const Slot *upper = first->role < second->role ? first : second;
  const Slot *lower = upper == first ? second : first;
  const DyeOklab a = upper->worn.lab, b = lower->worn.lab;

  if (first->role == DYE_ROLE_SKIN || second->role == DYE_ROLE_SKIN)
    return first->role == DYE_ROLE_SKIN ? rate_on_skin (first->worn.lab, second)
                                        : rate_on_skin (second->worn.lab, first);
  if (upper->role != DYE_ROLE_OTHER && lower->role > upper->role + 1)
    return rate_harmony (a, b) / 2;

  /* A top and trousers of one hue look like pyjamas. */
  const gboolean is_suit = upper->role == DYE_ROLE_TOP && compare_hues (a, b) > 0.85F
                           && MIN (dye_oklab_chroma (a), dye_oklab_chroma (b)) > 0.03F;

  return 3 * (MIN (dye_oklab_distance (a, b) / DISTINCT, 1) - 1) + rate_harmony (a, b)
         - (is_suit ? 1.5F : 0);
}

static float
rate_alone (const Slot *slot)
{
  const DyeOklab worn = slot->worn.lab;
  const float weight = slot->role == DYE_ROLE_FEET || slot->role == DYE_ROLE_LEGS ? 0.5F : 1.5F;
  float nearest = 1, sum = 0;

  for (guint i = 0; i < slot->n_recalled; i++)
    {
      const float apart = MIN (dye_shade_distance (worn, slot->recalled[i]) / DIFFERENT, 1);

      nearest = MIN (nearest, apart);
      sum += apart;
    }

  /* What is light and what is dark makes an unknown thing readable, so that should stay. Dark feet
   * set a figure on the ground. */
  return weight * (nearest + sum / (float) slot->n_recalled) - slot->worn.rarity
         - (slot->role == DYE_ROLE_OTHER ? 5 * ABS (worn.lightness - slot->own.lightness) : 0)
         - (slot->role == DYE_ROLE_FEET ? 3 * MAX (worn.lightness - 0.45F, 0) : 0);
}

static float
rate_outfit (const GArray *slots)
{
  const Slot *list = (const Slot *) (void *) slots->data;
  float rating = 0;

  for (guint i = 0; i < slots->len; i++)
    {
      rating += list[i].chances > 0 ? rate_alone (&list[i]) : 0;
      for (guint j = 0; j < i && i < PARTS_COMPARED; j++)
        if (list[i].role != DYE_ROLE_DETAILS && list[j].role != DYE_ROLE_DETAILS)
          rating += rate_pair (&list[i], &list[j]);
    }
  return rating;
}

static void
choose_outfit (GArray *slots, GRand *random)
{
  Slot *list = (Slot *) (void *) slots->data;
  float best = -G_MAXFLOAT;

  for (int tried = 0; tried < OUTFITS_TRIED; tried++)
    {
      for (guint i = 0; i < slots->len; i++)
        if (list[i].chances > 0)
          list[i].worn = draw (&list[i], random);

      const float rating = rate_outfit (slots);

      for (guint i = 0; rating > best && i < slots->len; i++)
        list[i].best = list[i].worn;
      best = MAX (best, rating);
    }
}

static void
wear (DyeVariant *variant, const Slot *slot)
{
  const Slot *model = slot->model;
  const DyeColor color = model != NULL
                             ? dye_color_dye (dye_oklab_to_color (slot->own),
                                              dye_oklab_to_color (model->own), model->best.color)
                             : slot->best.color;
  DyeChoice *choice = dye_variant_ensure_choice (variant, slot->part->name);
  g_autoptr (DyeFilter) old = choice->effects;

  g_clear_pointer (&choice->ramps, g_strfreev);
  choice->effects = dye_filter_with_dye (old, &color);
}

/* Dresses @variant, and returns a name for it that may be taken. */
static const char *
dress (DyeVariant *variant, const DyeRecipe *recipe, GArray *slots, GRand *random)
{
  const Slot *lead = find_lead (slots);

  for (guint i = 0; i < slots->len; i++)
    {
      Slot *slot = &g_array_index (slots, Slot, i);

      slot->worn = (Option){ .lab = find_color_in (variant, slot) };
      recall (slot, recipe->variants);
    }
  choose_outfit (slots, random);
  for (guint i = 0; i < slots->len; i++)
    {
      const Slot *slot = &g_array_index (slots, Slot, i);

      if (slot->chances > 0 || slot->model != NULL)
        wear (variant, slot);
      if (slot->chances > 0 && (lead == NULL || lead->chances == 0))
        lead = slot;
    }
  if (lead == NULL || lead->chances == 0)
    return _ ("variant");

  /* A palette may have moved the colour far from the one that has the name. */
  return lead->best.name != NULL && recipe->palette == NULL ? _ (lead->best.name)
                                                            : dye_color_word (lead->best.color);
}

char *
dye_variant_shuffle (DyeVariant *variant, const DyeRecipe *recipe, const gboolean *locked,
                     GRand *random)
{
  g_autoptr (GArray) slots = list_slots (recipe, locked);

  return dye_name_unused (recipe->variants, dress (variant, recipe, slots, random));
}

void
dye_recipe_propose_variants (DyeRecipe *recipe, guint count, guint32 seed)
{
  g_autoptr (GArray) slots = list_slots (recipe, NULL);
  guint32 seeds[2] = { seed };

  /* The art counts too, or all characters of a game would get the same few outfits. */
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyeColor color = dye_part_main_color (recipe->parts->pdata[i]);

      seeds[1] = 31 * seeds[1] + (color.r << 16 | color.g << 8 | color.b);
    }

  g_autoptr (GRand) random = g_rand_new_with_seed_array (seeds, G_N_ELEMENTS (seeds));

  for (guint i = 0; i < count; i++)
    {
      DyeVariant *variant = dye_variant_new (NULL);

      variant->name = dye_name_unused (recipe->variants, dress (variant, recipe, slots, random));
      g_ptr_array_add (recipe->variants, variant);
    }
}

DyeRamp *
dye_part_suggest_colors (const DyePart *part, const DyeRecipe *recipe)
{
  Slot slot = slot_new (part);
  g_autoptr (GArray) options = slot.options;
  DyeRamp *colors = dye_ramp_new (NULL);

  /* Someone who chooses for a part of no known kind should be offered all hues. */
  if (slot.role == DYE_ROLE_OTHER || slot.role == DYE_ROLE_DETAILS)
    slot.role = DYE_ROLE_LEGS;
  list_options (&slot, FALSE, recipe->palette);
  for (guint i = 0; i < options->len; i++)
    if (dye_ramp_find (colors, g_array_index (options, Option, i).color) < 0)
      dye_ramp_append (colors, g_array_index (options, Option, i).color);
  return colors;
}
