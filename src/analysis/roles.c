#include "analysis/roles.h"

#include "analysis/shading.h"
#include "base/names.h"
#include "effects/anchor.h"

static const struct
{
  const char *name;
  const char *words; /* that artists call such a part or layer, with a space on either side */
} roles[] = {
  /* Translators: this and the next five are the names of the parts that are found in a sprite. */
  [DYE_ROLE_SKIN] = { N_ ("skin"), " skin " },
  [DYE_ROLE_HAIR] = { N_ ("hair"), " hair beard moustache mustache bangs fringe braid ponytail " },
  [DYE_ROLE_TOP] = { N_ ("top"), " top torso shirt tunic robe dress coat jacket vest clothes " },
  [DYE_ROLE_LEGS] = { N_ ("legs"), " legs trousers pants skirt shorts jeans " },
  [DYE_ROLE_FEET] = { N_ ("feet"), " feet boots shoes sandals " },
  [DYE_ROLE_DETAILS] = { N_ ("details"),
                         " details eye eyes mouth shadow outline lineart lines ink background " },
  [DYE_ROLE_LEATHER] = { NULL, " leather belt bag strap gloves wood staff bow " },
  [DYE_ROLE_METAL] = { NULL, " metal steel armor armour helmet sword blade crown circlet " },
};

/* These name skin only if it is drawn in a skin tone, since a slime has a body too. */
#define BODY_WORDS " body head face arms hands ears base "

const char *
dye_role_name (DyeRole role)
{
  return _ (roles[role].name);
}

gboolean
dye_name_is_details (const char *name)
{
  return dye_name_equal (name, roles[DYE_ROLE_DETAILS].name)
         || dye_name_equal (name, dye_role_name (DYE_ROLE_DETAILS));
}

DyeColor
dye_part_main_color (const DyePart *part)
{
  if (part->anchor.a > 0)
    return part->anchor;

  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();

  for (guint i = 0; part->base != NULL && i < part->base->length; i++)
    dye_anchor_search_add (search, part->base->entries[i].color, 1);
  return dye_anchor_search_result (search);
}

gboolean
dye_color_is_skin (DyeOklab color)
{
  const float chroma = dye_oklab_chroma (color);

  /* Its hue lies between a warm red and a yellowish orange. Only the palest and the deepest skin
   * comes near grey. */
  return color.lightness > 0.22F && color.b > 0.3F * color.a && color.a > 0.12F * color.b
         && chroma < 0.06F + 0.11F * color.lightness
         && chroma > (color.lightness > 0.85F || color.lightness < 0.4F ? 0.012F : 0.035F);
}

static DyeRole
find_role_of_word (const char *word, DyeOklab color)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);

  for (DyeRole role = DYE_ROLE_SKIN; role < G_N_ELEMENTS (roles); role++)
    if (strstr (roles[role].words, spaced) != NULL
        || (roles[role].name != NULL && dye_name_equal (word, dye_role_name (role))))
      return role;
  return strstr (BODY_WORDS, spaced) != NULL && dye_color_is_skin (color) ? DYE_ROLE_SKIN
                                                                          : DYE_ROLE_OTHER;
}

DyeRole
dye_part_role (const DyePart *part)
{
  const DyeOklab color = dye_oklab_from_color (dye_part_main_color (part));
  g_autofree char *name = dye_name_fold (part->name);
  g_auto (GStrv) words = g_strsplit_set (name, " -_.,/#()0123456789", 0);

  for (char **word = words; *word != NULL; word++)
    {
      const DyeRole role = find_role_of_word (*word, color);

      if (role != DYE_ROLE_OTHER)
        return role;
    }
  return DYE_ROLE_OTHER;
}

static const struct
{
  const char *word;
  const char *samples;
} color_words[] = {
  /* Translators: these are the names of parts that are called after their colour. */
  { N_ ("black"), "111114 26242c" },
  { N_ ("grey"), "484850 707078 9c9ca4 6c7888 807870" },
  { N_ ("white"), "f4f4f4 d4d8e0 ece4d4" },
  { N_ ("red"), "d83030 982028 601820 e05848" },
  { N_ ("orange"), "f08828 d06820 f8a850" },
  { N_ ("yellow"), "f4d838 d8b028 f8f090 a89820" },
  { N_ ("green"), "48a840 286830 98d850 607830 1c3c24 a8e0a0 38b870" },
  { N_ ("teal"), "28a0a0 186068 70dcd8" },
  { N_ ("blue"), "3868d8 203880 78b0f0 182448 40688c 3898e0 b0d4f4" },
  { N_ ("purple"), "8840c0 502870 b090e0 683860 6858a8" },
  { N_ ("pink"), "f078a8 f8b8c8 c83880 c07888" },
  { N_ ("brown"), "885430 54341c a06c38 3c2820 685040" },
  { N_ ("tan"), "d8ac78 f0cca4 b89868 d09870" },
};

gboolean
dye_name_is_color (const char *name)
{
  g_autofree char *word = g_strndup (name, strcspn (name, "-"));

  for (guint i = 0; i < G_N_ELEMENTS (color_words); i++)
    if (dye_name_equal (word, _ (color_words[i].word)))
      return TRUE;
  return FALSE;
}

const char *
dye_color_word (DyeColor color)
{
  const DyeOklab wanted = dye_oklab_from_color (color);
  const char *nearest = NULL;
  float least = G_MAXFLOAT;

  for (guint i = 0; i < G_N_ELEMENTS (color_words); i++)
    {
      g_auto (GStrv) samples = g_strsplit (color_words[i].samples, " ", 0);
      DyeColor sample;

      for (char **text = samples; *text != NULL && dye_color_parse (*text, &sample); text++)
        {
          const float distance = dye_shade_distance (wanted, dye_oklab_from_color (sample));

          nearest = distance < least ? color_words[i].word : nearest;
          least = MIN (least, distance);
        }
    }
  return _ (nearest);
}
