#include "mesh/glb-file.h"

#include "mesh/format.h"
#include "mesh/vertices.h"

#define GLTF_UNSIGNED_SHORT 5123
#define GLTF_UNSIGNED_INT 5125
#define GLTF_FLOAT 5126
#define GLTF_ARRAY_BUFFER 34962
#define GLTF_ELEMENT_ARRAY_BUFFER 34963

DyeGlb *
dye_glb_new (guint n_images)
{
  DyeGlb *glb = g_new0 (DyeGlb, 1);

  glb->json = json_object_new ();

  JsonObject *asset = dye_json_add_object (glb->json, "asset");
  json_object_set_string_member (asset, "version", "2.0");
  json_object_set_string_member (asset, "generator", "Spritedye");
  glb->images = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_ptr_array_set_size (glb->images, n_images);
  glb->accessors = dye_json_add_list (glb->json, "accessors");
  for (DyeGlbView view = 0; view < DYE_N_GLB_VIEWS; view++)
    glb->views[view] = g_byte_array_new ();
  return glb;
}

void
dye_glb_free (DyeGlb *glb)
{
  json_object_unref (glb->json);
  g_ptr_array_unref (glb->images);
  for (DyeGlbView view = 0; view < DYE_N_GLB_VIEWS; view++)
    g_byte_array_unref (glb->views[view]);
  g_free (glb);
}

void *
dye_glb_grow (DyeGlb *glb, DyeGlbView view, gsize size)
{
  GByteArray *bytes = glb->views[view];

  g_byte_array_set_size (bytes, bytes->len + size);
  return bytes->data + bytes->len - size;
}

static JsonObject *
add_accessor (DyeGlb *glb, DyeGlbView view, int component, guint count, int width)
{
  static const char *const types[] = { NULL, "SCALAR", "VEC2", "VEC3" };
  JsonObject *accessor = dye_json_append_object (glb->accessors);

  json_object_set_int_member (accessor, "bufferView", view);
  json_object_set_int_member (accessor, "componentType", component);
  json_object_set_int_member (accessor, "count", count);
  json_object_set_string_member (accessor, "type", types[width]);
  return accessor;
}

static void
add_floats (JsonObject *parent, const char *name, const float *values, int count)
{
  JsonArray *list = dye_json_add_list (parent, name);

  for (int i = 0; i < count; i++)
    json_array_add_double_element (list, values[i]);
}

guint
dye_glb_add_accessor (DyeGlb *glb, DyeGlbView view, guint count, int width, const float *least,
                      const float *most)
{
  JsonObject *accessor = add_accessor (glb, view, GLTF_FLOAT, count, width);

  json_object_set_int_member (accessor, "byteOffset",
                              glb->views[view]->len - count * width * (guint) sizeof (float));
  if (least != NULL)
    {
      add_floats (accessor, "min", least, width);
      add_floats (accessor, "max", most, width);
    }
  return json_array_get_length (glb->accessors) - 1;
}

void
dye_glb_add_index_accessor (DyeGlb *glb, guint count, gsize size)
{
  add_accessor (glb, DYE_GLB_INDICES, size == 2 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT, count,
                1);
}

/* Describes the images, and lists what the buffer holds, borrowing from @glb. */
static GPtrArray *
list_pieces (DyeGlb *glb)
{
  GPtrArray *pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (DyeGlbView view = 0; view < DYE_N_GLB_VIEWS && glb->views[view]->len > 0; view++)
    {
      GByteArray *bytes = glb->views[view];

      if (view != DYE_GLB_INDICES)
        dye_words_to_little_endian (bytes->data, bytes->len / sizeof (float));
      g_ptr_array_add (pieces, g_bytes_new_static (bytes->data, bytes->len));
    }

  JsonArray *images = dye_json_add_list (glb->json, "images");
  for (guint i = 0; i < glb->images->len; i++)
    {
      JsonObject *image = dye_json_append_object (images);

      json_object_set_string_member (image, "mimeType", "image/png");
      json_object_set_int_member (image, "bufferView", pieces->len);
      g_ptr_array_add (pieces, g_bytes_ref (glb->images->pdata[i]));
    }
  return pieces;
}

static gsize
padded (gsize size)
{
  return (size + 3) / 4 * 4;
}

/* Adds a view for each of @pieces, and returns the size of the buffer. */
static guint64
add_views (JsonObject *json, const GPtrArray *pieces)
{
  /* A view that several accessors share must give its stride. */
  static const gsize strides[DYE_GLB_INDICES] = { sizeof (DyeVector), sizeof (DyeVector),
                                                  sizeof (DyeTexturePoint) };
  JsonArray *views = dye_json_add_list (json, "bufferViews");
  gint64 offset = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const gsize size = g_bytes_get_size (pieces->pdata[i]);
      JsonObject *view = dye_json_append_object (views);

      json_object_set_int_member (view, "buffer", 0);
      json_object_set_int_member (view, "byteOffset", offset);
      json_object_set_int_member (view, "byteLength", (gint64) size);
      if (i < DYE_GLB_INDICES)
        json_object_set_int_member (view, "byteStride", (gint64) strides[i]);
      if (i <= DYE_GLB_INDICES)
        json_object_set_int_member (
            view, "target", i < DYE_GLB_INDICES ? GLTF_ARRAY_BUFFER : GLTF_ELEMENT_ARRAY_BUFFER);
      offset += (gint64) padded (size);
    }
  json_object_set_int_member (dye_json_append_object (dye_json_add_list (json, "buffers")),
                              "byteLength", offset);
  return offset;
}

static gboolean
write_header (DyeFile *file, const char kind[4], gsize size, GError **error)
{
  const guint32 length = GUINT32_TO_LE (size);

  return dye_file_write (file, &length, sizeof length, error)
         && dye_file_write (file, kind, 4, error);
}

gboolean
dye_glb_write (DyeGlb *glb, DyeOutputs *outputs, const char *path, GError **error)
{
  g_autoptr (GPtrArray) pieces = list_pieces (glb);
  const guint64 buffer_size = add_views (glb->json, pieces);
  g_autofree char *json = dye_json_print_compact (glb->json);
  const gsize length = strlen (json);
  const guint64 file_size = 12 + 8 + padded (length) + 8 + buffer_size;
  const guint32 header[] = { GUINT32_TO_LE (2), GUINT32_TO_LE (file_size) };

  if (file_size > G_MAXUINT32)
    return dye_fail (error, _ ("The model is too large for .glb, which holds 4 GiB. Pick fewer "
                               "variants with --variant."));

  g_autoptr (DyeFile) file = dye_outputs_open (outputs, path, error);
  if (file == NULL || !dye_file_write (file, "glTF", 4, error)
      || !dye_file_write (file, header, sizeof header, error)
      || !write_header (file, "JSON", padded (length), error)
      || !dye_file_write (file, json, length, error)
      || !dye_file_write (file, "   ", padded (length) - length, error)
      || !write_header (file, "BIN", buffer_size, error))
    return FALSE;

  for (guint i = 0; i < pieces->len; i++)
    {
      gsize size;
      const void *data = g_bytes_get_data (pieces->pdata[i], &size);

      if (!dye_file_write (file, data, size, error)
          || !dye_file_write (file, "\0\0\0", padded (size) - size, error))
        return FALSE;
    }
  return dye_file_close (file, error);
}
