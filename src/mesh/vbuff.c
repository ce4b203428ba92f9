/* GameMaker vertex buffers: a triangle list for each frame, one texture, and a script that loads
 * them. */
#include "mesh/format.h"
#include "mesh/vertices.h"

#include "mesh-resources.h"

#define VERTICES_A_FACE G_N_ELEMENTS (dye_triangle_corners)
#define FACES_A_WRITE 512

typedef struct
{
  DyeVector position;
  DyeVector normal;
  DyeColor color;
  DyeTexturePoint point;
} Vertex;

G_STATIC_ASSERT (sizeof (Vertex) == 36);

static void
fill_face (const DyeModel *model, guint frame, const DyeFace *face, Vertex *vertices)
{
  /* GameMaker multiplies the texture by this. */
  const DyeColor white = { 255, 255, 255, 255 };
  DyeVector positions[DYE_CORNERS];
  DyeTexturePoint points[DYE_CORNERS];

  dye_face_positions (model, face, positions);
  dye_face_texture_points (model, dye_model_frame (model, frame), face, points);
  for (gsize i = 0; i < VERTICES_A_FACE; i++)
    vertices[i] = (Vertex){ positions[dye_triangle_corners[i]], dye_normals[face->side], white,
                            points[dye_triangle_corners[i]] };
}

static gboolean
encode_frame (const DyeModel *model, guint frame, G_GNUC_UNUSED const void *data, DyeFile *file,
              GError **error)
{
  const DyeShape *shape = dye_model_skin (model, 0)->shapes->pdata[frame];
  g_autofree Vertex *vertices = g_new (Vertex, FACES_A_WRITE * VERTICES_A_FACE);

  for (guint first = 0; first < shape->faces->len; first += FACES_A_WRITE)
    {
      const guint count = MIN (FACES_A_WRITE, shape->faces->len - first);
      const gsize size = count * VERTICES_A_FACE * sizeof *vertices;

      for (guint i = 0; i < count; i++)
        fill_face (model, frame, dye_shape_face (shape, first + i), vertices + i * VERTICES_A_FACE);
      dye_words_to_little_endian (vertices, size / sizeof (guint32));
      if (!dye_file_write (file, vertices, size, error))
        return FALSE;
    }
  return TRUE;
}

static void
append_string (GString *script, const char *text)
{
  g_string_append_c (script, '"');
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '"' || *at == '\\')
      g_string_append_printf (script, "\\%c", *at);
    else if (g_ascii_iscntrl (*at))
      g_string_append_printf (script, "\\u%04x", (guint) *at);
    else
      g_string_append_c (script, *at);
  g_string_append_c (script, '"');
}

static void
append_frames (GString *script, const DyeModel *model, const DyeMeshTarget *target)
{
  for (guint i = 0; i < model->frames->len; i++)
    {
      g_autofree char *name = g_path_get_basename (target->frame_paths[i]);
      char seconds[G_ASCII_DTOSTR_BUF_SIZE];

      g_ascii_formatd (seconds, sizeof seconds, "%.6f", dye_model_frame (model, i)->seconds);
      g_string_append (script, "        { file: ");
      append_string (script, name);
      g_string_append_printf (script, ", seconds: %s }%s\n", seconds,
                              i + 1 < model->frames->len ? "," : "");
    }
}

static gboolean
write_loader (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  g_autoptr (GBytes) template = g_resource_lookup_data (
      dye_mesh_get_resource (), "/spritedye/mesh/loader.gml", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GString) script = g_string_new (g_bytes_get_data (template, NULL));
  g_autofree char *texture = dye_mesh_companion_name (target, DYE_TEXTURE_ENDING);
  g_autofree char *identifier = dye_mesh_companion_name (target, "");
  g_autoptr (GString) files = g_string_new ("    var _texture_file = ");

  g_strcanon (identifier, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  append_string (files, texture);
  g_string_append (files, ";\n    var _frames = [\n");
  append_frames (files, model, target);
  g_string_append (files, "    ];");

  /* File names go in last, so that nothing in them is taken for a marker. */
  g_string_replace (script, "@NAME@", identifier, 0);
  g_string_replace (script, "@FILES@", files->str, 1);
  return dye_mesh_write_companion (target, ".gml", script->str, script->len, error);
}

static gboolean
write_vbuff (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  return dye_mesh_write_frames (model, target, TRUE, encode_frame, NULL, error)
         && write_loader (model, target, error);
}

const DyeMeshFormat dye_mesh_format_vbuff = { ".vbuff", .has_sides = TRUE, .write = write_vbuff };
