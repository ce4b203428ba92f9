#include "analysis/parts/affinity.h"

typedef struct
{
  float size;
  DyeOklab color; /* the sum over its dots */
  float height;   /* likewise */
  float rim;      /* how many sides of its dots touch another group */
  float outline;  /* how many touch nothing */
  float by_height[DYE_N_HEIGHTS];
  float by_tone[DYE_MAX_TONES];
  float root_height[DYE_N_HEIGHTS], root_tone[DYE_MAX_TONES];
} Group;

/* Sums over pairs of dots, one from each of two groups. */
typedef struct
{
  float beside; /* pairs that lie side by side */
  float above;  /* pairs in which the first lies on top of the second */
  float near;   /* pairs that are at most two dots apart */
  float step;   /* the differences in lightness of the pairs that touch */
  float rivals; /* all pairs, by how alike in lightness they are */
  float clash;  /* the same, times how far apart their hues are */
  float shades;
  float drift;
  float jump;
  float kin, bright, small;
} Bond;

struct DyeGroups
{
  guint count;
  guint n_tones;
  float n_dots;
  Group *list;
  Bond *bonds;
  float light[DYE_MAX_TONES];
};

static Bond *
bond (const DyeGroups *groups, guint first, guint second)
{
  return &groups->bonds[first * groups->count + second];
}

typedef struct
{
  guint32 left, above, near;
} Contacts;

static Contacts *
count_contacts (const DyeMosaic *mosaic, const DyeDots *dots, const guint16 *group_of, guint count)
{
  Contacts *contacts = g_new0 (Contacts, (gsize) count * count);

  for (gsize i = 0; i < dots->count; i++)
    {
      const guint16 *here = group_of + dots->at[i];
      const guint16 *below = here + mosaic->width;
      Contacts *row = contacts + (gsize) *here * count;

      row[here[1]].left++;
      row[*below].above++;
      row[here[1]].near++;
      row[here[2]].near++;
      for (int x = -2; x <= 2; x++)
        {
          row[below[x]].near++;
          row[below[x + mosaic->width]].near++;
        }
    }
  return contacts;
}

static void
take_roots (Group *group, guint n_tones)
{
  for (guint i = 0; i < DYE_N_HEIGHTS; i++)
    group->root_height[i] = sqrtf (group->by_height[i] / group->size);
  for (guint i = 0; i < n_tones; i++)
    group->root_tone[i] = sqrtf (group->by_tone[i] / group->size);
}

DyeGroups *
dye_groups_new (const DyeMosaic *mosaic, const DyeDots *dots, const guint16 *group_of, guint count)
{
  DyeGroups *groups = g_new (DyeGroups, 1);
  g_autofree Contacts *contacts = count_contacts (mosaic, dots, group_of, count);
  g_autofree guint *by_height = g_new0 (guint, (gsize) count * DYE_N_HEIGHTS);
  g_autofree guint8 *tones = g_new0 (guint8, count);

  *groups = (DyeGroups){ count, mosaic->n_tones, (float) dots->count, g_new0 (Group, count),
                         g_new0 (Bond, (gsize) count * count) };
  for (gsize i = 0; i < dots->count; i++)
    {
      const guint32 at = dots->at[i];

      by_height[group_of[at] * DYE_N_HEIGHTS + mosaic->heights[at]]++;
      tones[group_of[at]] = mosaic->tones[at];
    }
  for (guint i = 1; i < count; i++)
    {
      Group *group = &groups->list[i];
      const DyeOklab color = mosaic->tone_colors[tones[i]];

      for (guint height = 0; height < DYE_N_HEIGHTS; height++)
        {
          group->by_height[height] = (float) by_height[i * DYE_N_HEIGHTS + height];
          group->size += group->by_height[height];
          group->height += group->by_height[height] * (float) height / DYE_N_HEIGHTS;
        }
      group->by_tone[tones[i]] = group->size;
      group->color =
          (DyeOklab){ color.lightness * group->size, color.a * group->size, color.b * group->size };
      if (group->size > 0)
        take_roots (group, groups->n_tones);
    }
  float tt[DYE_MAX_TONES][DYE_MAX_TONES] = { { 0 } }, tr[DYE_MAX_TONES] = { 0 };
  for (guint i = 1; i < count; i++)
    for (guint j = 1; j < count; j++)
      if (tones[i] != tones[j])
        {
          float c = contacts[i * count + j].left + contacts[i * count + j].above;
          tt[tones[i]][tones[j]] += c;
          tt[tones[j]][tones[i]] += c;
          tr[tones[i]] += c;
          tr[tones[j]] += c;
        }
  for (guint i = 0; i < mosaic->n_tones; i++)
    groups->light[i] = mosaic->tone_colors[i].lightness;
  for (guint i = 1; i < count; i++)
    {
      const DyeOklab own = mosaic->tone_colors[tones[i]];
      groups->list[i].outline = 4 * groups->list[i].size;

      for (guint j = 1; j < count; j++)
        {
          const Contacts *to = &contacts[i * count + j], *from = &contacts[j * count + i];
          const DyeOklab other = mosaic->tone_colors[tones[j]];
          const float touch = (float) (to->left + from->left + to->above + from->above);
          const float pairs = groups->list[i].size * groups->list[j].size;
          const float rivals = pairs * dye_lightness_likeness (own, other, 0.1F);
          const float hue =
              dye_oklab_distance ((DyeOklab){ 0, own.a, own.b }, (DyeOklab){ 0, other.a, other.b });
          const float tint = dye_oklab_distance (dye_tint (own), dye_tint (other));

          *bond (groups, i, j) = (Bond){
            .beside = (float) (to->left + from->left),
            .above = (float) to->above,
            .near = (float) (to->near + from->near),
            .step = touch * fabsf (own.lightness - other.lightness),
            .rivals = rivals,
            .clash = rivals * hue,
            .shades = tones[i] != tones[j] ? pairs * dye_lightness_likeness (own, other, 0.03F) : 0,
            .drift = pairs * tint,
            .jump = touch * hue,
            .kin = tones[i] != tones[j] ? pairs * tt[tones[i]][tones[j]]
                                              / sqrtf ((tr[tones[i]] + 1) * (tr[tones[j]] + 1))
                                        : 0,
            .bright =
                touch * MIN (own.lightness, other.lightness) * MIN (own.lightness, other.lightness),
            .small = touch * dye_lightness_likeness (own, other, 0.12F),
          };
          groups->list[i].rim += i != j ? touch : 0;
          groups->list[i].outline -= touch;
        }
    }
  return groups;
}

void
dye_groups_free (DyeGroups *groups)
{
  g_free (groups->list);
  g_free (groups->bonds);
  g_free (groups);
}

float
dye_groups_share (const DyeGroups *groups, guint group)
{
  return groups->list[group].size / groups->n_dots;
}

static float
count_touching (const DyeGroups *groups, guint first, guint second)
{
  return bond (groups, first, second)->beside + bond (groups, first, second)->above
         + bond (groups, second, first)->above;
}

static DyeOklab
mean_color (const Group *group)
{
  return (DyeOklab){ group->color.lightness / group->size, group->color.a / group->size,
                     group->color.b / group->size };
}

static float
overlap (const float *first, const float *second, guint length)
{
  float sum = 0;

  for (guint i = 0; i < length; i++)
    sum += first[i] * second[i];
  return sum;
}

#define NM 36
static const float merge_weights[NM] = {
  5.749F,   0.819F,   4.163F,  6.171F,   -22.850F, -1.988F,  -78.689F, 8.796F,  -1.281F,
  0.671F,   4.445F,   -2.411F, -3.135F,  -2.935F,  -11.705F, -28.347F, 27.508F, -16.198F,
  -13.124F, -40.777F, -0.102F, 4.398F,   3.678F,   -23.196F, 11.465F,  1.896F,  3.800F,
  18.716F,  0.454F,   -0.905F, -18.710F, 2.361F,   -1.262F,  -4.026F,  12.309F, -2.167F
};

float
dye_groups_affinity (const DyeGroups *groups, guint first, guint second)
{
  const Group *a = &groups->list[first], *b = &groups->list[second];
  const Bond *both = bond (groups, first, second);
  const DyeOklab ca = mean_color (a), cb = mean_color (b);
  const float touch = count_touching (groups, first, second);
  const float pairs = a->size * b->size;
  const float up = both->above, down = bond (groups, second, first)->above;
  const float heights = overlap (a->root_height, b->root_height, DYE_N_HEIGHTS);
  const float twins = overlap (a->root_tone, b->root_tone, groups->n_tones);
  const float dark = MIN (ca.lightness, cb.lightness);
  const float tint = dye_oklab_distance (dye_tint (ca), dye_tint (cb));
  const float mingle = both->near
                       / sqrtf ((bond (groups, first, first)->near + a->size)
                                * (bond (groups, second, second)->near + b->size));
  float tl = 0, ina = 0, inb = 0, pu = 0, pa = 0, pb = 0, va = 0, vb = 0, tw = 0;
  for (guint t = 1; t < groups->n_tones; t++)
    {
      const float x = a->by_tone[t], y = b->by_tone[t];
      tl += a->root_tone[t] * b->root_tone[t] * groups->light[t] * groups->light[t];
      ina += y > 0 ? x : 0;
      inb += x > 0 ? y : 0;
      pu += (x + y) * (x + y);
      pa += a->root_tone[t];
      pb += b->root_tone[t];
      tw += sqrtf ((x + y) / (a->size + b->size));
    }
  for (guint h = 0; h < DYE_N_HEIGHTS; h++)
    {
      float d = (float) h / DYE_N_HEIGHTS - a->height / a->size;
      va += a->by_height[h] * d * d;
      d = (float) h / DYE_N_HEIGHTS - b->height / b->size;
      vb += b->by_height[h] * d * d;
    }
  const float f[NM] = {
    1,
    dye_rough_log (touch / (MIN (a->rim, b->rim) + 1) + 0.02F),
    dye_rough_log (mingle + 0.02F),
    heights,
    (both->step + 0.2F) / (touch + 1),
    tint,
    both->clash / pairs,
    twins,
    dye_rough_log (MIN (a->size, b->size) / groups->n_dots + 0.003F),
    dye_rough_log (MAX (a->size, b->size) / groups->n_dots + 0.003F),
    dark,
    fabsf (a->height / a->size - b->height / b->size),
    fabsf (up - down) / (touch + 0.02F * MIN (a->size, b->size) + 1),
    both->beside / (touch + 0.02F * MIN (a->size, b->size) + 1),
    both->shades / pairs,
    both->clash / (both->rivals + 0.02F * pairs),
    (both->jump + 0.03F) / (touch + 1),
    twins * dark,
    twins * twins,
    tint * dark,
    MAX (a->outline / a->size, b->outline / b->size),
    fabsf (ca.lightness - cb.lightness),
    touch / (MAX (a->rim, b->rim) + 1),
    twins * heights,
    both->kin / pairs,
    tl,
    MAX (ina / a->size, inb / b->size),
    MIN (ina / a->size, inb / b->size),
    tw * tw > 16 ? 16 : tw * tw,
    MIN (MIN (pa * pa, pb * pb), 8),
    sqrtf (MAX (va / a->size, vb / b->size)),
    both->bright / (MIN (a->rim, b->rim) + 1),
    dye_rough_log (both->small / (MIN (a->rim, b->rim) + 1) + 0.02F),
    MAX (a->height / a->size, b->height / b->size),
    sqrtf (tl),
    (a->size + b->size) / groups->n_dots,
  };
  return overlap (f, merge_weights, NM);
}

static void
add_bond (Bond *to, const Bond *from)
{
  to->beside += from->beside;
  to->above += from->above;
  to->near += from->near;
  to->step += from->step;
  to->rivals += from->rivals;
  to->clash += from->clash;
  to->shades += from->shades;
  to->drift += from->drift;
  to->jump += from->jump;
  to->kin += from->kin;
  to->bright += from->bright;
  to->small += from->small;
}

void
dye_groups_join (DyeGroups *groups, guint kept, guint gone)
{
  Group *to = &groups->list[kept], *from = &groups->list[gone];

  to->rim += from->rim - 2 * count_touching (groups, kept, gone);
  to->size += from->size;
  to->height += from->height;
  to->outline += from->outline;
  to->color = (DyeOklab){ to->color.lightness + from->color.lightness, to->color.a + from->color.a,
                          to->color.b + from->color.b };
  for (guint i = 0; i < DYE_N_HEIGHTS; i++)
    to->by_height[i] += from->by_height[i];
  for (guint i = 0; i < groups->n_tones; i++)
    to->by_tone[i] += from->by_tone[i];
  take_roots (to, groups->n_tones);
  from->size = 0;

  for (guint i = 1; i < groups->count; i++)
    add_bond (bond (groups, kept, i), bond (groups, gone, i));
  for (guint i = 1; i < groups->count; i++)
    add_bond (bond (groups, i, kept), bond (groups, i, gone));
}
