#include "export/samples.h"

#include "export/json.h"

#include <math.h>

/* The examples give each of two sprites a square of this side. */
#define EXAMPLE_SIDE 600.0
#define MOST_ZOOM 8.0

/* The first that is not the base, if there is one. */
static const char *
pick_name (const GPtrArray *sets)
{
  return ((const DyeRowSet *) sets->pdata[MIN (1, sets->len - 1)])->name;
}

static void
add_part (JsonObject *context, const DyeIndexMap *map)
{
  const DyeMapPart *richest = NULL;

  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];

      if (richest == NULL || part->ramps->len >= richest->ramps->len)
        richest = part;
    }
  if (richest == NULL)
    return;

  JsonArray *ramps = dye_json_add_list (context, "sample_ramps");

  json_object_set_string_member (context, "sample_part", richest->name);
  json_object_set_string_member (context, "sample_ramp", pick_name (richest->ramps));
  for (guint i = 0; i < MIN (richest->ramps->len, 4); i++)
    json_array_add_string_element (ramps, ((const DyeRowSet *) richest->ramps->pdata[i])->name);
}

static gboolean
is_ever_hidden (const DyeMapSprite *sprite, const char *sheet)
{
  GHashTableIter iterator;
  void *shown;

  for (g_hash_table_iter_init (&iterator, sprite->shown);
       g_hash_table_iter_next (&iterator, NULL, &shown);)
    if (!g_strv_contains (shown, sheet))
      return TRUE;
  return FALSE;
}

/* The spare is the topmost sheet that the base hides, or else that a variant hides, or else the
 * topmost. It stands in for a shown sheet: one that some variant hides if there is any, and of
 * those the nearest. */
static void
add_swap (JsonObject *context, const DyeMapSprite *sprite)
{
  const char *const *base = dye_map_sprite_shown (sprite, DYE_BASE);
  const char *const *sheets = (const char *const *) sprite->sheets->pdata;
  const int count = (int) sprite->sheets->len;
  int spare = count - 1, worn = -1, least_cost = G_MAXINT;

  for (int i = 0; i < count; i++)
    if (is_ever_hidden (sprite, sheets[i]))
      spare = i;
  for (int i = 0; i < count; i++)
    if (!g_strv_contains (base, sheets[i]))
      spare = i;
  for (int i = 0; i < count; i++)
    {
      const int cost = ABS (i - spare) + (is_ever_hidden (sprite, sheets[i]) ? 0 : count);

      if (i != spare && g_strv_contains (base, sheets[i]) && cost < least_cost)
        {
          worn = i;
          least_cost = cost;
        }
    }
  if (worn < 0)
    return;

  JsonObject *swap = dye_json_add_object (context, "swap");

  json_object_set_string_member (swap, "worn", sheets[worn]);
  json_object_set_string_member (swap, "spare", sheets[spare]);
}

void
dye_context_add_examples (JsonObject *context, const DyeIndexMap *map)
{
  const DyeMapSprite *sprite = map->sprites->pdata[0];
  const DyeSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
  const double fit = EXAMPLE_SIDE / MAX (sheet->width, sheet->height);

  json_object_set_string_member (context, "sample_sprite", sprite->name);
  json_object_set_member (
      context, "sample_id",
      json_object_dup_member (dye_json_item (context, "sprites", 0), "sprite_id"));
  json_object_set_string_member (context, "sample_variant", pick_name (map->variants));
  json_object_set_double_member (context, "zoom", fit < 1 ? fit : MIN (floor (fit), MOST_ZOOM));
  add_part (context, map);
  add_swap (context, sprite);
  json_object_set_string_member (context, "help",
                                 json_object_has_member (context, "swap")
                                     ? "Space: next variant.  H: swap two sheets."
                                     : "Space: next variant.");
}
