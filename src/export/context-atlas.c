/* Where a helper can put sheets in one texture, so that one draw call takes any of them. */
#include "export/context-private.h"

#include <math.h>

/* Smooth filtering must not reach from one sheet of the atlas into the next. */
#define GAP 2

static int
compare_heights (const void *first, const void *second)
{
  return (*(const DyeMapSheet **) second)->height - (*(const DyeMapSheet **) first)->height;
}

/* The sheets stand on shelves, the tallest first, in an atlas that is roughly square. */
int
dye_context_pack_atlas (JsonObject *atlas, const DyeMapSheet *const *chosen, guint count)
{
  JsonObject *places = dye_json_add_object (atlas, "places");
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();
  int x = 0, y = 0, width = 0, height = 0;
  double area = 0;

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (sheets, (void *) chosen[i]);
  g_ptr_array_sort (sheets, compare_heights);
  for (guint i = 0; i < sheets->len; i++)
    {
      const DyeMapSheet *sheet = sheets->pdata[i];

      area += (double) (sheet->width + GAP) * (sheet->height + GAP);
    }
  for (guint i = 0; i < sheets->len; i++)
    {
      const DyeMapSheet *sheet = sheets->pdata[i];

      if (x > 0 && x + sheet->width / 2.0 > sqrt (area))
        {
          x = 0;
          y = height + GAP;
        }
      dye_json_add_numbers (places, sheet->name, (int[]){ x, y }, 2);
      width = MAX (width, x + sheet->width);
      height = MAX (height, y + sheet->height);
      x += sheet->width + GAP;
    }
  dye_json_add_numbers (atlas, "size", (int[]){ width, height }, 2);
  return MAX (width, height);
}

void
dye_context_add_atlas (JsonObject *context, const DyeIndexMap *map)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  const int side =
      dye_context_pack_atlas (dye_json_add_object (data, "atlas"),
                              (const DyeMapSheet *const *) map->sheets->pdata, map->sheets->len);

  json_object_set_int_member (context, "atlas_side", side);
}
