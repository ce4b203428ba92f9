/* Writing a manifest. JsonGenerator would give every number a line of its own, so the layout is
 * made here: a list to a line, which also keeps differences between versions of a file small. */
#include "indexmap/manifest.h"

#include <json-glib/json-glib.h>

typedef struct
{
  GString *text;
  int depth;
  gboolean is_first; /* nothing has been put into the innermost object or list yet */
} Printer;

const char *
dye_encoding_name (DyeEncoding encoding)
{
  static const char *const names[] = {
    [DYE_ENCODING_PACKED] = "packed",
    [DYE_ENCODING_GREY] = "grey",
    [DYE_ENCODING_PLAIN] = "plain",
    [DYE_ENCODING_SOFT] = "soft",
  };

  return names[encoding];
}

static void
put_string (Printer *printer, const char *string)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), string);
  g_autofree char *quoted = json_to_string (node, FALSE);

  g_string_append (printer->text, quoted);
}

/* Starts a line for a member called @name, or with NULL for an item of a list. */
static void
start (Printer *printer, const char *name)
{
  g_string_append_printf (printer->text, "%s\n%*s", printer->is_first ? "" : ",",
                          2 * printer->depth, "");
  printer->is_first = FALSE;
  if (name != NULL)
    {
      put_string (printer, name);
      g_string_append (printer->text, ": ");
    }
}

static void
enter (Printer *printer, const char *name, char bracket)
{
  start (printer, name);
  g_string_append_c (printer->text, bracket);
  printer->depth++;
  printer->is_first = TRUE;
}

static void
leave (Printer *printer, char bracket)
{
  printer->depth--;
  if (!printer->is_first)
    g_string_append_printf (printer->text, "\n%*s", 2 * printer->depth, "");
  g_string_append_c (printer->text, bracket);
  printer->is_first = FALSE;
}

static void
print_number (Printer *printer, const char *name, guint number)
{
  start (printer, name);
  g_string_append_printf (printer->text, "%u", number);
}

static void
print_string (Printer *printer, const char *name, const char *string)
{
  start (printer, name);
  put_string (printer, string);
}

static void
print_numbers (Printer *printer, const char *name, const GArray *numbers)
{
  start (printer, name);
  g_string_append_c (printer->text, '[');
  for (guint i = 0; i < numbers->len; i++)
    g_string_append_printf (printer->text, "%s%u", i > 0 ? ", " : "",
                            g_array_index (numbers, guint, i));
  g_string_append_c (printer->text, ']');
}

static void
print_strings (Printer *printer, const char *name, const void *strings, guint count)
{
  start (printer, name);
  g_string_append_c (printer->text, '[');
  for (guint i = 0; i < count; i++)
    {
      g_string_append (printer->text, i > 0 ? ", " : "");
      put_string (printer, ((const char *const *) strings)[i]);
    }
  g_string_append_c (printer->text, ']');
}

static void
print_row_sets (Printer *printer, const char *name, const GPtrArray *sets)
{
  enter (printer, name, '{');
  for (guint i = 0; i < sets->len; i++)
    {
      const DyeRowSet *set = sets->pdata[i];

      print_numbers (printer, set->name, set->rows);
    }
  leave (printer, '}');
}

static void
print_sheets (Printer *printer, const DyeIndexMap *map)
{
  enter (printer, "sheets", '{');
  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeSheet *sheet = map->sheets->pdata[i];

      print_strings (printer, sheet->name, sheet->files->pdata, sheet->files->len);
    }
  leave (printer, '}');
}

static void
print_sprite (Printer *printer, const DyeIndexMap *map, const DyeMapSprite *sprite)
{
  const DyeSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
  const gboolean varies = sprite->sheets->len > 1 || g_hash_table_size (sprite->shown) > 1;

  enter (printer, sprite->name, '{');
  if (!g_str_equal (sprite->source, sprite->name))
    print_string (printer, "source", sprite->source);
  start (printer, "size");
  g_string_append_printf (printer->text, "[%d, %d]", sheet->width, sheet->height);
  if (sprite->frames->len > 0)
    print_strings (printer, "frames", sprite->frames->pdata, sprite->frames->len);
  print_strings (printer, "sheets", sprite->sheets->pdata, sprite->sheets->len);

  enter (printer, "shown", '{');
  for (guint i = 0; i < (varies ? map->variants->len : 1); i++)
    {
      const char *variant = ((const DyeRowSet *) map->variants->pdata[i])->name;
      const char *const *shown = dye_map_sprite_shown (sprite, variant);

      print_strings (printer, variant, shown, g_strv_length ((GStrv) shown));
    }
  leave (printer, '}');
  leave (printer, '}');
}

static void
print_pages (Printer *printer, const DyeIndexMap *map)
{
  enter (printer, "pages", '[');
  for (guint i = 0; i < map->pages->len; i++)
    {
      const DyeRamp *page = map->pages->pdata[i];

      start (printer, NULL);
      g_string_append_c (printer->text, '[');
      for (guint column = 0; column < page->length; column++)
        {
          const DyeColor color = page->entries[column].color;

          g_string_append_printf (printer->text, "%s\"%02x%02x%02x%02x\"", column > 0 ? ", " : "",
                                  color.r, color.g, color.b, color.a);
        }
      g_string_append_c (printer->text, ']');
    }
  leave (printer, ']');
}

static void
print_rows (Printer *printer, const DyeIndexMap *map)
{
  g_autoptr (GArray) pages = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < map->rows->len; i++)
    g_array_append_val (pages, ((const DyeRow *) map->rows->pdata[i])->page);
  print_numbers (printer, "rows", pages);
}

static void
print_parts (Printer *printer, const DyeIndexMap *map)
{
  enter (printer, "parts", '{');
  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];

      enter (printer, part->name, '{');
      print_numbers (printer, "pages", part->pages);
      print_row_sets (printer, "ramps", part->ramps);
      leave (printer, '}');
    }
  leave (printer, '}');
}

static void
print_strip (Printer *printer, const DyeIndexMap *map)
{
  enter (printer, "strip", '{');
  if (map->strip_file != NULL)
    print_string (printer, "image", map->strip_file);
  print_number (printer, "width", map->strip_width);
  enter (printer, "places", '[');
  for (guint i = 0; i < map->places->len; i++)
    print_numbers (printer, NULL, map->places->pdata[i]);
  leave (printer, ']');
  leave (printer, '}');
}

char *
dye_manifest_print (const DyeIndexMap *map)
{
  Printer printer = { g_string_new ("{"), 1, TRUE };

  print_number (&printer, "version", DYE_MANIFEST_VERSION);
  print_string (&printer, "encoding", dye_encoding_name (map->encoding));
  if (map->palette_file != NULL)
    {
      print_string (&printer, "palette", map->palette_file);
      print_number (&printer, "columns", dye_index_map_columns (map));
    }
  print_sheets (&printer, map);
  enter (&printer, "sprites", '{');
  for (guint i = 0; i < map->sprites->len; i++)
    print_sprite (&printer, map, map->sprites->pdata[i]);
  leave (&printer, '}');

  print_pages (&printer, map);
  print_rows (&printer, map);
  print_parts (&printer, map);
  print_row_sets (&printer, "variants", map->variants);
  if (map->strip_width > 0)
    print_strip (&printer, map);
  leave (&printer, '}');
  g_string_append_c (printer.text, '\n');
  return g_string_free (printer.text, FALSE);
}
