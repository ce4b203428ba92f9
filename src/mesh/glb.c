/* Binary glTF 2.0: every frame and every variant in one file.
 *
 * A frame is a node and a mesh. Frames of one shape share its positions and normals, and all share
 * one list of indices. A frame has a primitive for each shape that its variants give it, mostly
 * just one; a variant draws the others with an invisible material. */
#include "base/parallel.h"
#include "formats/image/png-file.h"
#include "mesh/format.h"
#include "mesh/glb-file.h"
#include "mesh/vertices.h"

#define GLTF_NEAREST 9728
#define GLTF_CLAMP_TO_EDGE 33071

/* A shape's accessors, in order. Those of all shapes come first. */
enum
{
  ACCESSOR_POSITIONS,
  ACCESSOR_NORMALS,
  ACCESSOR_INDICES,
  ACCESSORS_A_SHAPE,
};

typedef struct
{
  const DyeModel *model;
  DyeGlb *glb;
  GString *json;
  gboolean hides_shapes;
} Writer;

static void
add_named_frame (GString *json, const DyeModel *model, guint frame)
{
  g_autofree char *numbered =
      g_strdup_printf ("%s-%03u", model->name, dye_model_frame (model, frame)->number + 1);

  dye_json_open_named (json, model->frames->len > 1 ? numbered : model->name);
}

static void
add_shape (Writer *writer, const DyeShape *shape, gsize index_size)
{
  const guint count = shape->faces->len * DYE_CORNERS;
  DyeVector *positions = dye_glb_grow (writer->glb, DYE_VIEW_POSITIONS, count * sizeof (DyeVector));
  DyeVector *normals = dye_glb_grow (writer->glb, DYE_VIEW_NORMALS, count * sizeof (DyeVector));
  DyeBounds bounds = dye_bounds_none ();

  for (guint i = 0; i < shape->faces->len; i++, positions += DYE_CORNERS)
    {
      dye_face_positions (writer->model, dye_shape_face (shape, i), positions);
      dye_bounds_add (&bounds, positions);
      for (int corner = 0; corner < DYE_CORNERS; corner++)
        *normals++ = dye_normals[dye_shape_face (shape, i)->side];
    }

  dye_glb_add_accessor (writer->glb, DYE_VIEW_POSITIONS, count, 3,
                        (float[]){ bounds.least.x, bounds.least.y, bounds.least.z },
                        (float[]){ bounds.most.x, bounds.most.y, bounds.most.z });
  dye_glb_add_accessor (writer->glb, DYE_VIEW_NORMALS, count, 3, NULL, NULL);
  dye_glb_add_index_accessor (writer->glb, shape->faces->len * 6, index_size);
}

/* Writes the indices for the largest shape, and returns the size of one. */
static gsize
add_indices (Writer *writer)
{
  guint n_faces = 0;

  for (guint i = 0; i < writer->model->shapes->len; i++)
    n_faces = MAX (n_faces, ((const DyeShape *) writer->model->shapes->pdata[i])->faces->len);

  const gsize size = n_faces * DYE_CORNERS < G_MAXUINT16 ? 2 : 4;
  guint8 *at = dye_glb_grow (writer->glb, DYE_VIEW_INDICES, size * 6 * n_faces);
  for (guint i = 0; i < n_faces * 6; i++, at += size)
    {
      const guint32 index = GUINT32_TO_LE (i / 6 * DYE_CORNERS + dye_triangle_corners[i % 6]);

      memcpy (at, &index, size);
    }
  return size;
}

/* Skin number n has material number n, and the invisible one comes last. */
static guint
material_for (Writer *writer, guint skin, guint frame, const DyeShape *shape)
{
  if (dye_model_skin (writer->model, skin)->shapes->pdata[frame] == shape)
    return skin;
  writer->hides_shapes = TRUE;
  return writer->model->skins->len;
}

static void
add_mappings (Writer *writer, guint frame, const DyeShape *shape)
{
  dye_json_add (writer->json, "\"extensions\":{\"KHR_materials_variants\":{\"mappings\":[");
  for (guint skin = 1; skin < writer->model->skins->len; skin++)
    dye_json_add (writer->json, "{\"material\":%u,\"variants\":[%u]}",
                  material_for (writer, skin, frame, shape), skin - 1);
  g_string_append (writer->json, "]}}");
}

static void
add_primitive (Writer *writer, guint frame, const DyeShape *shape)
{
  const DyeModel *model = writer->model;
  const guint count = shape->faces->len * DYE_CORNERS;
  const guint first = shape->index * ACCESSORS_A_SHAPE;
  DyeTexturePoint *points =
      dye_glb_grow (writer->glb, DYE_VIEW_POINTS, count * sizeof (DyeTexturePoint));

  for (guint i = 0; i < shape->faces->len; i++, points += DYE_CORNERS)
    dye_face_texture_points (model, dye_model_frame (model, frame), dye_shape_face (shape, i),
                             points);

  dye_json_add (writer->json,
                "{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u},\"indices\":%u,"
                "\"material\":%u",
                first + ACCESSOR_POSITIONS, first + ACCESSOR_NORMALS,
                dye_glb_add_accessor (writer->glb, DYE_VIEW_POINTS, count, 2, NULL, NULL),
                first + ACCESSOR_INDICES, material_for (writer, 0, frame, shape));
  if (model->skins->len > 1)
    add_mappings (writer, frame, shape);
  g_string_append_c (writer->json, '}');
}

static void
add_meshes (Writer *writer)
{
  const DyeModel *model = writer->model;
  const gsize index_size = add_indices (writer);

  for (guint i = 0; i < model->shapes->len; i++)
    add_shape (writer, model->shapes->pdata[i], index_size);

  dye_json_add (writer->json, "\"meshes\":[");
  for (guint frame = 0; frame < model->frames->len; frame++)
    {
      g_autoptr (GPtrArray) shapes = dye_model_shapes_of (model, frame);

      add_named_frame (writer->json, model, frame);
      dye_json_add (writer->json, "\"primitives\":[");
      for (guint i = 0; i < shapes->len; i++)
        add_primitive (writer, frame, shapes->pdata[i]);
      g_string_append (writer->json, "]}");
    }
  g_string_append_c (writer->json, ']');
}

/* Frame number n is node number n. Several hang from one more, and only the first shows at rest. */
static void
add_scene (GString *json, const DyeModel *model)
{
  const guint n_frames = model->frames->len;

  dye_json_add (json, "\"scene\":0,\"scenes\":[{\"nodes\":[%u]}],\"nodes\":[",
                n_frames > 1 ? n_frames : 0);
  for (guint frame = 0; frame < n_frames; frame++)
    {
      add_named_frame (json, model, frame);
      dye_json_add (json, "\"mesh\":%u%s}", frame, frame > 0 ? ",\"scale\":[0,0,0]" : "");
    }
  if (n_frames > 1)
    {
      dye_json_open_named (json, model->name);
      dye_json_add (json, "\"children\":[");
      for (guint frame = 0; frame < n_frames; frame++)
        dye_json_add (json, "%u", frame);
      g_string_append (json, "]}");
    }
  g_string_append_c (json, ']');
}

/* glTF cannot animate visibility, so a frame is scaled to nothing outside its turn. */
static void
add_sampler (Writer *writer, float start, float end, gboolean is_last)
{
  const int skipped = start == 0 ? 1 : 0;
  const guint count = 3 - skipped;
  const float times[] = { 0, start, end };
  const DyeVector scales[] = { { 0, 0, 0 }, { 1, 1, 1 }, { is_last, is_last, is_last } };

  memcpy (dye_glb_grow (writer->glb, DYE_VIEW_KEYS, count * sizeof *times), times + skipped,
          count * sizeof *times);
  const guint input = dye_glb_add_accessor (writer->glb, DYE_VIEW_KEYS, count, 1, &times[0], &end);

  memcpy (dye_glb_grow (writer->glb, DYE_VIEW_KEYS, count * sizeof *scales), scales + skipped,
          count * sizeof *scales);
  dye_json_add (writer->json, "{\"input\":%u,\"output\":%u,\"interpolation\":\"STEP\"}", input,
                dye_glb_add_accessor (writer->glb, DYE_VIEW_KEYS, count, 3, NULL, NULL));
}

static void
add_animation (Writer *writer)
{
  const DyeModel *model = writer->model;
  double start = 0;

  dye_json_add (writer->json, "\"animations\":[");
  dye_json_open_named (writer->json, model->name);
  dye_json_add (writer->json, "\"channels\":[");
  for (guint frame = 0; frame < model->frames->len; frame++)
    dye_json_add (writer->json, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"scale\"}}",
                  frame, frame);
  g_string_append (writer->json, "],\"samplers\":[");
  for (guint frame = 0; frame < model->frames->len; frame++)
    {
      const double end = start + dye_model_frame (model, frame)->seconds;

      add_sampler (writer, start, end, frame + 1 == model->frames->len);
      start = end;
    }
  g_string_append (writer->json, "]}]");
}

static void
add_materials (Writer *writer)
{
  const DyeModel *model = writer->model;
  GString *json = writer->json;

  dye_json_add (json, "\"materials\":[");
  for (guint skin = 0; skin < model->skins->len; skin++)
    {
      dye_json_open_named (json, dye_model_skin (model, skin)->name);
      dye_json_add (
          json,
          "\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%u},\"metallicFactor\":0}%s}",
          skin, model->options.unlit ? ",\"extensions\":{\"KHR_materials_unlit\":{}}" : "");
    }
  if (writer->hides_shapes)
    dye_json_add (json, "{\"name\":\"invisible\",\"alphaMode\":\"MASK\",\"alphaCutoff\":0.5,"
                        "\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,0,0,0]}}");

  g_string_append (json, "],\"textures\":[");
  for (guint skin = 0; skin < model->skins->len; skin++)
    dye_json_add (json, "{\"sampler\":0,\"source\":%u}", skin);
  g_string_append_c (json, ']');
  dye_json_add (json,
                "\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}]",
                GLTF_NEAREST, GLTF_NEAREST, GLTF_CLAMP_TO_EDGE, GLTF_CLAMP_TO_EDGE);
}

static void
add_extensions (GString *json, const DyeModel *model)
{
  if (model->skins->len > 1)
    {
      dye_json_add (json, "\"extensions\":{\"KHR_materials_variants\":{\"variants\":[");
      for (guint skin = 1; skin < model->skins->len; skin++)
        {
          dye_json_open_named (json, dye_model_skin (model, skin)->name);
          g_string_append_c (json, '}');
        }
      g_string_append (json, "]}}");
    }
  if (model->skins->len > 1 || model->options.unlit)
    {
      dye_json_add (json, "\"extensionsUsed\":[");
      if (model->skins->len > 1)
        dye_json_add (json, "\"KHR_materials_variants\"");
      if (model->options.unlit)
        dye_json_add (json, "\"KHR_materials_unlit\"");
      g_string_append_c (json, ']');
    }
}

/* Task 0 is all but the textures, which are compressed meanwhile. */
static gboolean
encode_piece (guint task, void *data, G_GNUC_UNUSED GError **error)
{
  Writer *writer = data;
  const DyeModel *model = writer->model;

  if (task > 0)
    {
      writer->glb->images->pdata[task - 1] =
          dye_png_encode (dye_model_skin (model, task - 1)->texture);
      return TRUE;
    }

  add_extensions (writer->json, model);
  add_scene (writer->json, model);
  add_meshes (writer);
  if (model->frames->len > 1)
    add_animation (writer);
  add_materials (writer);
  return TRUE;
}

static gboolean
write_glb (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  g_autoptr (DyeGlb) glb = dye_glb_new (model->skins->len);
  Writer writer = { model, glb, glb->json };

  return dye_parallel_for (model->skins->len + 1, encode_piece, &writer, error)
         && dye_glb_write (glb, target->outputs, target->path, error);
}

const DyeMeshFormat dye_mesh_format_glb = { ".glb", .has_variants = TRUE, .has_sides = TRUE,
                                            .write = write_glb };
