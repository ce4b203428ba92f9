/* The table of formats, and what reading and writing have in common for all of them. */
#include "base/names.h"
#include "formats/image/image-file.h"
#include "formats/palette/format.h"

/* Those with a signature come first, then those known by their shape. Of several formats with one
 * extension, the first is the one written. */
static const DyePaletteFormat *const formats[] = {
  &dye_palette_gpl,       &dye_palette_jasc,     &dye_palette_riff, &dye_palette_ase,
  &dye_palette_png,       &dye_palette_aseprite, &dye_palette_json, &dye_palette_aco,
  &dye_palette_paint_net, &dye_palette_hex,      &dye_palette_act,  &dye_palette_vga,
};

/* The columns of the table, as NULL-terminated lists. */
static struct
{
  const char *names[G_N_ELEMENTS (formats) + 1];
  const char *labels[G_N_ELEMENTS (formats) + 1];
} columns;

static void
fill_columns (void)
{
  static gsize ready;

  if (!g_once_init_enter (&ready))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      columns.names[i] = formats[i]->name;
      columns.labels[i] = formats[i]->label;
    }
  g_once_init_leave (&ready, 1);
}

const char *const *
dye_palette_format_names (void)
{
  fill_columns ();
  return columns.names;
}

const char *const *
dye_palette_format_labels (void)
{
  fill_columns ();
  return columns.labels;
}

static const DyePaletteFormat *
find_by_name (const char *name, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (dye_name_equal (name, formats[i]->name))
      return formats[i];

  g_autofree char *hint = dye_name_suggest (name, dye_palette_format_names ());
  return dye_fail_null (error, _ ("There is no palette format called \"%s\".%s"), name, hint);
}

/* The first format that has the extension of @path; @count gets how many do. */
static const DyePaletteFormat *
find_by_extension (const char *path, guint *count)
{
  const DyePaletteFormat *first = NULL;

  *count = 0;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    for (const char *const *extension = formats[i]->extensions; *extension != NULL; extension++)
      if (dye_path_has_extension (path, *extension) && (*count)++ == 0)
        first = formats[i];
  return first;
}

const char *
dye_palette_format_of (const char *path)
{
  guint count;
  const DyePaletteFormat *format = find_by_extension (path, &count);

  return count == 1 ? format->name : NULL;
}

static const DyePaletteFormat *
find_for_reading (const DyePaletteReader *reader, GError **error)
{
  guint count;

  if (reader->size == 0)
    return dye_fail_null (error, _ ("The file is empty."));
  if (reader->options->format != NULL)
    return find_by_name (reader->options->format, error);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognizes != NULL && formats[i]->recognizes (reader))
      return formats[i];

  /* The format that the name promises can best say what is wrong. */
  const DyePaletteFormat *format = find_by_extension (reader->path, &count);
  if (format != NULL && count <= 2)
    return format;
  return dye_fail_null (error,
                        _ ("This is not a palette in any known format, or it is cut short."));
}

DyeRamp *
dye_palette_add_ramp (DyePaletteReader *reader, const char *name)
{
  DyeRamp *ramp = dye_ramp_new (name);

  g_ptr_array_add (reader->ramps, ramp);
  return ramp;
}

gboolean
dye_palette_read_table (DyePaletteReader *reader, GError **error)
{
  DyeRamp *table = dye_image_file_read_table (reader->bytes, error);

  if (table != NULL)
    g_ptr_array_add (reader->ramps, table);
  return table != NULL;
}

gboolean
dye_palette_fail_count (guint said, guint found, GError **error)
{
  return dye_fail (error,
                   _ ("The file gives its number of colours as %u, but holds %u. It is cut short "
                      "or its count is wrong."),
                   said, found);
}

/* Copies the ramps that have entries. Among several of which some are named, each gets a name that
 * no other has. */
static GPtrArray *
tidy_ramps (const GPtrArray *read, const char *path)
{
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *stem = dye_path_stem (path);
  g_autofree char *valid_stem = g_utf8_make_valid (stem, -1);
  GPtrArray *ramps = dye_ramps_new ();
  gboolean any_named = FALSE;

  for (guint i = 0; i < read->len; i++)
    {
      const DyeRamp *ramp = read->pdata[i];

      any_named |= ramp->length > 0 && ramp->name != NULL;
    }
  for (guint i = 0; i < read->len; i++)
    {
      const DyeRamp *ramp = read->pdata[i];
      const char *wanted = ramp->name != NULL ? ramp->name : valid_stem;
      g_autofree char *name = any_named ? g_strdup (wanted) : NULL;

      if (ramp->length == 0)
        continue;
      for (guint number = ramps->len + 1;
           any_named && !g_hash_table_add (uses, dye_name_fold (name));)
        {
          g_free (name);
          name = g_strdup_printf ("%s %u", wanted, number++);
        }
      g_ptr_array_add (ramps, dye_ramp_copy (ramp, name));
    }
  return ramps;
}

static gboolean
read_by_format (DyePaletteReader *reader, GError **error)
{
  if (reader->options->table && dye_image_format_recognize (reader->data, reader->size) != NULL)
    return dye_palette_read_table (reader, error);

  const DyePaletteFormat *format = find_for_reading (reader, error);
  return format != NULL && format->read (reader, error);
}

static GPtrArray *
read_ramps (DyePaletteReader *reader, GError **error)
{
  if (!read_by_format (reader, error))
    return NULL;
  if (reader->ramps->len > DYE_MAX_VARIANTS)
    return dye_fail_null (error, _ ("The file is past the limit of %d ramps."), DYE_MAX_VARIANTS);

  g_autoptr (GPtrArray) ramps = tidy_ramps (reader->ramps, reader->path);
  if (ramps->len == 0)
    return dye_fail_null (error, _ ("The file holds no colours."));
  if (reader->n_cmyk > 0)
    dye_warn (reader->options->reporter,
              _ ("%s: CMYK has no exact RGB, so its colours (%u here) may differ from what other "
                 "programs show."),
              reader->path, reader->n_cmyk);
  return g_steal_pointer (&ramps);
}

GPtrArray *
dye_palette_decode (GBytes *bytes, const char *path, const DyePaletteOptions *options,
                    GError **error)
{
  g_autoptr (GPtrArray) read = dye_ramps_new ();
  DyePaletteReader reader = { .path = path, .bytes = bytes, .options = options, .ramps = read };

  reader.data = g_bytes_get_data (bytes, &reader.size);

  GPtrArray *ramps = read_ramps (&reader, error);
  if (ramps == NULL)
    g_prefix_error (error, "%s: ", path);
  return ramps;
}

static const DyePaletteFormat *
find_for_writing (const char *path, const char *name, GError **error)
{
  guint count;
  const DyePaletteFormat *format = find_by_extension (path, &count);

  if (name != NULL)
    return find_by_name (name, error);
  if (format == NULL)
    (void) dye_fail_usage (error, _ ("The extension names no palette format. Use .gpl, .pal, .hex, "
                                     ".txt, .act, .aco, .ase, .json or .png, or give --format."));
  return format;
}

DyeRamp *
dye_palette_join (const GPtrArray *ramps)
{
  g_autoptr (GPtrArray) resolved = dye_palette_resolve (ramps);
  DyeRamp *colors = dye_ramp_new (NULL);

  for (guint i = 0; i < resolved->len; i++)
    {
      const DyeRamp *ramp = resolved->pdata[i];

      for (guint j = 0; j < ramp->length; j++)
        dye_ramp_append (colors, ramp->entries[j].color);
    }
  return colors;
}

/* Rows without names are called as on a palette layer. */
static GPtrArray *
name_ramps (const GPtrArray *ramps)
{
  GPtrArray *named = dye_ramps_new ();

  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];
      g_autofree char *row = i > 0 ? g_strdup_printf ("%u", i) : g_strdup ("base");

      g_ptr_array_add (
          named, dye_ramp_copy (ramp, ramp->name != NULL || ramps->len == 1 ? ramp->name : row));
    }
  return named;
}

static gboolean
write_ramps (const DyePaletteWriter *writer, GError **error)
{
  const DyePaletteFormat *format = find_for_writing (writer->path, writer->options->format, error);
  DyeReporter *reporter = writer->options->reporter;

  if (format == NULL)
    return FALSE;
  if (format->write == NULL)
    return dye_fail (error, _ ("A palette can be read from this format, but not written as it. "
                               "Choose another, such as .gpl."));
  if (writer->colors->length == 0)
    return dye_fail (error, _ ("There are no colours to write."));
  if (format->most_entries > 0 && writer->colors->length > format->most_entries)
    return dye_fail (error,
                     _ ("This format holds at most %u entries, and would lose some of these %u. "
                        "Choose another, such as .gpl or .json."),
                     format->most_entries, writer->colors->length);
  if (!format->write (writer, error))
    return FALSE;
  if (writer->out->len > DYE_MAX_FILE_SIZE)
    return dye_fail (error, _ ("These %u colours are past the limit of 16 MiB for a palette file."),
                     writer->colors->length);

  if (writer->has_alpha && !format->holds_alpha)
    dye_warn (reporter,
              _ ("%s: This format has no alpha, so translucent colours are written opaque. To keep "
                 "them, use .hex, .json or .png."),
              writer->path);
  if (writer->ramps->len > 1 && !format->holds_ramps)
    dye_warn (reporter,
              _ ("%s: This format is one list, so the %u ramps are written end to end. To keep "
                 "them apart, use .json or .ase."),
              writer->path, writer->ramps->len);
  return TRUE;
}

GBytes *
dye_palette_encode (const GPtrArray *ramps, const char *path, const DyePaletteOptions *options,
                    GError **error)
{
  g_autoptr (DyeRamp) colors = dye_palette_join (ramps);
  g_autoptr (GPtrArray) named = name_ramps (ramps);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *stem = dye_path_stem (path);
  g_autofree char *title = g_strdelimit (g_utf8_make_valid (stem, -1), "\r\n", ' ');
  const DyePaletteWriter writer = { path,  title,  options,
                                    named, colors, dye_ramp_has_alpha (colors),
                                    out };

  if (write_ramps (&writer, error))
    return g_string_free_to_bytes (g_steal_pointer (&out));
  g_prefix_error (error, "%s: ", path);
  return NULL;
}
