/* The names that a README and an example game show.
 *
 *   sample_sprite, sample_id, sample_variant
 *   sample_part, sample_ramp                 missing without parts
 *   sample_colors                            quoted colours for all entries of a short part
 *   sample_tag                               missing if the sprite has no tags
 *   swap                                     {worn, spare}: two sheets, if the sprite has several
 *   zoom, crowd_zoom, help                   the example's two scales, and its line about the keys
 */
#include "export/context-private.h"

#include <math.h>

/* The sides of the squares that the examples give to their large sprite, and to one of the crowd.
 */
#define EXAMPLE_SIDE 600.0
#define CROWD_SIDE 96.0
#define MOST_ZOOM 8.0

#define MOST_SAMPLE_COLORS 8

/* The first that is not the base, if there is one. */
static const char *
pick_name (const GPtrArray *sets)
{
  return ((const DyeRowSet *) sets->pdata[MIN (1, sets->len - 1)])->name;
}

/* A README lists a colour for each entry, unless that would not fit in a line. */
static void
add_sample_colors (JsonObject *context, const DyeMapPart *part)
{
  const guint count = part->entries->len;
  g_autoptr (GString) text = g_string_new (NULL);

  if (count == 0 || count > MOST_SAMPLE_COLORS)
    return;
  for (guint i = 0; i < count; i++)
    {
      const guint shade = 0xe0 - 0xc0 * i / count;

      g_string_append_printf (text, "%s\"#%02x%02x%02x\"", i > 0 ? ", " : "", shade / 3,
                              2 * shade / 3, shade);
    }
  json_object_set_string_member (context, "sample_colors", text->str);
}

static void
add_part (JsonObject *context, const DyeIndexMap *map)
{
  const DyeMapPart *richest = NULL;

  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];

      if (richest == NULL || part->ramps->len > richest->ramps->len)
        richest = part;
    }
  if (richest == NULL)
    return;

  const GPtrArray *sets = map->encoding == DYE_ENCODING_SOFT ? map->variants : richest->ramps;

  json_object_set_string_member (context, "sample_part", richest->name);
  json_object_set_string_member (context, "sample_ramp", pick_name (sets));
  add_sample_colors (context, richest);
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

/* Pixel art is only ever enlarged by whole numbers. */
static double
fit (double side, const DyeRect *frame)
{
  const double zoom = side / MAX (frame->width, frame->height);

  return zoom < 1 ? zoom : MIN (floor (zoom), MOST_ZOOM);
}

void
dye_context_add_example (JsonObject *context, const DyeIndexMap *map)
{
  const DyeMapSprite *sprite = map->sprites->pdata[0];
  const DyeMapSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
  const DyeRect frame = sprite->timeline->len > 0
                            ? g_array_index (sprite->timeline, DyeMapFrame, 0).rect
                            : (DyeRect){ 0, 0, sheet->width, sheet->height };

  json_object_set_string_member (context, "sample_sprite", sprite->name);
  json_object_set_member (
      context, "sample_id",
      json_object_dup_member (dye_context_item (context, "sprites", 0), "sprite_id"));
  json_object_set_string_member (context, "sample_variant", pick_name (map->variants));
  json_object_set_double_member (context, "zoom", fit (EXAMPLE_SIDE, &frame));
  json_object_set_double_member (context, "crowd_zoom", fit (CROWD_SIDE, &frame));
  if (sprite->tags->len > 0)
    json_object_set_string_member (context, "sample_tag",
                                   ((const DyeMapTag *) sprite->tags->pdata[0])->name);
  add_part (context, map);
  add_swap (context, sprite);
  json_object_set_string_member (context, "help",
                                 json_object_has_member (context, "swap")
                                     ? "Space: next variant.  H: swap two sheets."
                                     : "Space: next variant.");
}
