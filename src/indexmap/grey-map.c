#include "indexmap/grey-map.h"

#define WIDEST_CHOSEN 128

static guint
place_of (const DyeGreyMap *grey, guint page, guint column)
{
  return g_array_index ((const GArray *) grey->places->pdata[page], guint, column);
}

/* Keeps the places that the map has, and gives further ones page by page. Returns their number. */
static guint
assign_places (DyeGreyMap *grey)
{
  const DyeIndexMap *map = grey->map;
  guint count = 0;

  for (guint page = 0; page < map->pages->len; page++)
    {
      GArray *places = page < map->places->len ? g_array_copy (map->places->pdata[page])
                                               : g_array_new (FALSE, FALSE, sizeof (guint));

      g_ptr_array_add (grey->places, places);
      for (guint column = 0; column < places->len; column++)
        count = MAX (count, place_of (grey, page, column) + 1);
    }
  for (guint page = 0; page < map->pages->len; page++)
    for (GArray *places = grey->places->pdata[page];
         places->len < ((const DyeRamp *) map->pages->pdata[page])->length; count++)
      g_array_append_val (places, count);
  return count;
}

DyeGreyMap *
dye_grey_map_new (const DyeIndexMap *map, guint width, GError **error)
{
  g_autoptr (DyeGreyMap) grey = g_new (DyeGreyMap, 1);

  *grey =
      (DyeGreyMap){ map, width, g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };

  const guint count = assign_places (grey);
  if (count > DYE_GREY_WIDEST)
    return dye_fail_null (error,
                          _ ("There are %u entries, past the limit of 255 for the grey encoding. "
                             "Use the packed encoding, or fewer colours."),
                          count);
  if (width == 0 && count <= map->strip_width)
    grey->width = map->strip_width;
  if (grey->width == 0)
    for (grey->width = 1; grey->width < MIN (count, WIDEST_CHOSEN);)
      grey->width *= 2;
  if (count > grey->width)
    return dye_fail_null (error,
                          _ ("There are %u entries, and the grey strip is %u wide. Give --width "
                             "from %u to 255, or use the packed encoding."),
                          count, grey->width, count);
  return g_steal_pointer (&grey);
}

void
dye_grey_map_free (DyeGreyMap *grey)
{
  g_ptr_array_unref (grey->places);
  g_free (grey);
}

/* A packed plane as greys. */
static DyeImage *
draw_plane (const DyeGreyMap *grey, const DyeImage *plane, GError **error)
{
  DyeImage *image = dye_image_new (plane->width, plane->height, error);
  guint8 levels[DYE_GREY_WIDEST];

  /* Rounding up keeps the value inside its texel, where nearest sampling finds it. */
  for (guint place = 0; place < grey->width; place++)
    levels[place] = (255 * place + grey->width - 1) / grey->width;

  for (gsize i = 0; image != NULL && i < (gsize) plane->width * plane->height; i++)
    if (plane->pixels[i].a > 0)
      {
        const DyeColor packed = plane->pixels[i];
        const guint8 level = levels[place_of (grey, packed.g, packed.r)];

        image->pixels[i] = (DyeColor){ level, level, level, packed.b };
      }
  return image;
}

void
dye_grey_map_pack_plane (const DyeIndexMap *map, DyeImage *plane)
{
  const DyeGreyMap grey = { map, map->strip_width, map->places };
  DyeColor cells[DYE_GREY_WIDEST + 1] = { { 0 } };

  for (guint page = 0; page < map->places->len; page++)
    for (guint column = 0; column < ((const GArray *) map->places->pdata[page])->len; column++)
      cells[place_of (&grey, page, column)] = (DyeColor){ column, page, 0, 255 };
  for (gsize i = 0; i < (gsize) plane->width * plane->height; i++)
    {
      const DyeColor pixel = plane->pixels[i];

      plane->pixels[i] = pixel.a > 0 ? cells[pixel.r * grey.width / 255] : (DyeColor){ 0 };
      plane->pixels[i].b = pixel.a;
    }
}

void
dye_grey_map_draw_strip (const DyeGreyMap *grey, const DyeRowSet *rows, DyeColor *strip)
{
  for (guint i = 0; i < rows->rows->len; i++)
    {
      const DyeMapRow *row = grey->map->rows->pdata[g_array_index (rows->rows, guint, i)];

      for (guint column = 0; column < row->colors->length; column++)
        strip[place_of (grey, row->page, column)] = row->colors->entries[column].color;
    }
}

DyeImage *
dye_index_map_encode_plane (const DyeIndexMap *map, DyeImage *plane, GError **error)
{
  const DyeGreyMap grey = { map, map->strip_width, map->places };

  return map->encoding == DYE_ENCODING_GREY ? draw_plane (&grey, plane, error)
                                            : dye_image_ref (plane);
}

DyeImage *
dye_index_map_draw_strips (const DyeIndexMap *map, GError **error)
{
  const DyeGreyMap grey = { map, map->strip_width, map->places };

  if (map->variants->len > DYE_MAX_SIDE)
    return dye_fail_null (error, _ ("A strip for each variant would pass the limit of 32,768 rows. "
                                    "Use the packed encoding, or fewer variants."));

  DyeImage *image = dye_image_new (grey.width, map->variants->len, error);
  for (int y = 0; image != NULL && y < image->height; y++)
    dye_grey_map_draw_strip (&grey, map->variants->pdata[y], dye_image_row (image, y));
  return image;
}
