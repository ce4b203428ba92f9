#include "base/names.h"
#include "formats/image/format.h"

/* A file is tried against these in turn. */
const DyeImageFormat *const dye_image_formats[] = {
  &dye_image_apng, &dye_image_png, &dye_image_gif, &dye_image_aseprite, NULL,
};

const DyeImageFormat *
dye_image_format_find (const char *name)
{
  const DyeImageFormat *const *format = dye_image_formats;

  while (*format != NULL && g_ascii_strcasecmp ((*format)->name, name) != 0)
    format++;
  return *format;
}

const DyeImageFormat *
dye_image_format_for_path (const char *path)
{
  for (const DyeImageFormat *const *format = dye_image_formats; *format != NULL; format++)
    for (guint i = 0; i < G_N_ELEMENTS ((*format)->extensions); i++)
      if ((*format)->extensions[i] != NULL
          && dye_path_has_extension (path, (*format)->extensions[i]))
        return *format;
  return NULL;
}

const DyeImageFormat *
dye_image_format_recognize (const void *data, gsize size)
{
  const DyeImageFormat *const *format = dye_image_formats;

  while (*format != NULL && !(*format)->recognizes (data, size))
    format++;
  return *format;
}

DyeDocument *
dye_image_file_decode (GBytes *bytes, const char *name, GError **error)
{
  const gsize size = g_bytes_get_size (bytes);
  const DyeImageFormat *format = dye_image_format_recognize (g_bytes_get_data (bytes, NULL), size);

  if (size == 0)
    return dye_fail_null (error, _ ("The file is empty."));
  if (format == NULL)
    return dye_fail_null (error, _ ("This is not a PNG, GIF or Aseprite file."));
  return format->read (bytes, name, error);
}

DyeDocument *
dye_image_file_open (const char *path, const char *name, const char *layer_name, GError **error)
{
  char *data;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, error))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  DyeDocument *document = dye_image_file_decode (bytes, layer_name, error);
  if (document == NULL)
    {
      dye_error_locate (error, path);
      return NULL;
    }
  g_free (document->name);
  document->name = g_strdup (name);
  document->path = g_strdup (path);
  return document;
}

DyeRamp *
dye_image_file_read_table (GBytes *bytes, GError **error)
{
  g_autoptr (DyeDocument) document = dye_image_file_decode (bytes, "", error);

  if (document == NULL)
    return NULL;
  if (dye_document_file (document)->format == &dye_image_aseprite)
    return dye_aseprite_palette (document);
  if (document->table == NULL)
    return dye_fail_null (error, _ ("This picture has no single colour table. Save it as an "
                                    "indexed PNG, or leave out --table."));

  DyeRamp *table = dye_ramp_copy (document->table, NULL);
  for (guint i = 0; i < table->length; i++)
    if (table->entries[i].color.a == 0)
      table->entries[i].color.a = 255;
  return table;
}

const char *
dye_image_file_advice (const char *path)
{
  static const struct
  {
    const char *extensions[6];
    const char *advice;
  } kinds[] = {
    { { ".kra", ".krz" },
      N_ ("Krita's files cannot be opened. In Krita, save a copy as .psd to keep the layers, or "
          "export a PNG file.") },
    { { ".ora" },
      N_ ("This GIMP cannot open OpenRaster files. Save a copy as .psd or .xcf to keep the layers, "
          "or export a PNG file.") },
    { { ".json", ".atlas", ".plist" },
      N_ ("This looks like the description of an atlas, which holds no pixels. Give the PNG sheet "
          "that it names: the description fits every variant of it.") },
    { { ".pxo", ".piskel", ".pyxel", ".clip", ".procreate", ".afphoto" },
      N_ ("Only the program that saved this file can open it. Export a PNG file for each layer, "
          "and give them with --stack.") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (guint j = 0; j < G_N_ELEMENTS (kinds[i].extensions); j++)
      if (kinds[i].extensions[j] != NULL && dye_path_has_extension (path, kinds[i].extensions[j]))
        return _ (kinds[i].advice);
  return NULL;
}

void
dye_picture_read_row (const DyePicture *picture, int x, int y, int count, DyeColor *colors)
{
  const gsize start = (gsize) y * picture->width + x;

  if (picture->pixels != NULL)
    dye_pixels_convert (colors, DYE_FORMAT_BYTES,
                        (const char *) picture->pixels + start * dye_format_size (picture->format),
                        picture->format, count);
  else
    for (int i = 0; i < count; i++)
      colors[i] = picture->table[picture->indices[start + i]];
}
