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
#define VARIANTS "KHR_materials_variants"
#define UNLIT "KHR_materials_unlit"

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
  gboolean hides_shapes;
} Writer;

static JsonObject *
append_named (JsonArray *list, const char *name)
{
  JsonObject *object = dye_json_append_object (list);

  json_object_set_string_member (object, "name", name);
  return object;
}

static JsonObject *
append_frame (JsonArray *list, const DyeModel *model, guint frame)
{
  g_autofree char *numbered =
      g_strdup_printf ("%s-%03u", model->name, dye_model_frame (model, frame)->number + 1);

  return append_named (list, model->frames->len > 1 ? numbered : model->name);
}

static void
add_zeros (JsonObject *parent, const char *name, int count)
{
  JsonArray *list = dye_json_add_list (parent, name);

  for (int i = 0; i < count; i++)
    json_array_add_int_element (list, 0);
}

static JsonObject *
add_extension (JsonObject *parent, const char *name)
{
  return dye_json_add_object (dye_json_add_object (parent, "extensions"), name);
}

static void
add_shape (Writer *writer, const DyeShape *shape, gsize index_size)
{
  const guint count = shape->faces->len * DYE_CORNERS;
  DyeVector *positions = dye_glb_grow (writer->glb, DYE_GLB_POSITIONS, count * sizeof (DyeVector));
  DyeVector *normals = dye_glb_grow (writer->glb, DYE_GLB_NORMALS, count * sizeof (DyeVector));
  DyeBounds bounds = dye_bounds_none ();

  for (guint i = 0; i < shape->faces->len; i++, positions += DYE_CORNERS)
    {
      dye_face_positions (writer->model, dye_shape_face (shape, i), positions);
      dye_bounds_add (&bounds, positions);
      for (int corner = 0; corner < DYE_CORNERS; corner++)
        *normals++ = dye_normals[dye_shape_face (shape, i)->side];
    }

  dye_glb_add_accessor (writer->glb, DYE_GLB_POSITIONS, count, 3,
                        (float[]){ bounds.least.x, bounds.least.y, bounds.least.z },
                        (float[]){ bounds.most.x, bounds.most.y, bounds.most.z });
  dye_glb_add_accessor (writer->glb, DYE_GLB_NORMALS, count, 3, NULL, NULL);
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
  guint8 *at = dye_glb_grow (writer->glb, DYE_GLB_INDICES, size * 6 * n_faces);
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
add_mappings (Writer *writer, JsonObject *primitive, guint frame, const DyeShape *shape)
{
  JsonArray *mappings = dye_json_add_list (add_extension (primitive, VARIANTS), "mappings");

  for (guint skin = 1; skin < writer->model->skins->len; skin++)
    {
      JsonObject *mapping = dye_json_append_object (mappings);

      json_object_set_int_member (mapping, "material", material_for (writer, skin, frame, shape));
      json_array_add_int_element (dye_json_add_list (mapping, "variants"), skin - 1);
    }
}

static void
fill_primitive (Writer *writer, JsonObject *primitive, guint frame, const DyeShape *shape)
{
  const DyeModel *model = writer->model;
  const guint count = shape->faces->len * DYE_CORNERS;
  const guint first = shape->index * ACCESSORS_A_SHAPE;
  DyeTexturePoint *points =
      dye_glb_grow (writer->glb, DYE_GLB_POINTS, count * sizeof (DyeTexturePoint));

  for (guint i = 0; i < shape->faces->len; i++, points += DYE_CORNERS)
    dye_face_texture_points (model, dye_model_frame (model, frame), dye_shape_face (shape, i),
                             points);

  JsonObject *attributes = dye_json_add_object (primitive, "attributes");
  json_object_set_int_member (attributes, "POSITION", first + ACCESSOR_POSITIONS);
  json_object_set_int_member (attributes, "NORMAL", first + ACCESSOR_NORMALS);
  json_object_set_int_member (
      attributes, "TEXCOORD_0",
      dye_glb_add_accessor (writer->glb, DYE_GLB_POINTS, count, 2, NULL, NULL));
  json_object_set_int_member (primitive, "indices", first + ACCESSOR_INDICES);
  json_object_set_int_member (primitive, "material", material_for (writer, 0, frame, shape));
  if (model->skins->len > 1)
    add_mappings (writer, primitive, frame, shape);
}

static void
add_meshes (Writer *writer)
{
  const DyeModel *model = writer->model;
  const gsize index_size = add_indices (writer);

  for (guint i = 0; i < model->shapes->len; i++)
    add_shape (writer, model->shapes->pdata[i], index_size);

  JsonArray *meshes = dye_json_add_list (writer->glb->json, "meshes");
  for (guint frame = 0; frame < model->frames->len; frame++)
    {
      g_autoptr (GPtrArray) shapes = dye_model_shapes_of (model, frame);
      JsonArray *primitives = dye_json_add_list (append_frame (meshes, model, frame), "primitives");

      for (guint i = 0; i < shapes->len; i++)
        fill_primitive (writer, dye_json_append_object (primitives), frame, shapes->pdata[i]);
    }
}

/* Frame number n is node number n. Several hang from one more, and only the first shows at rest. */
static void
add_scene (JsonObject *json, const DyeModel *model)
{
  const guint n_frames = model->frames->len;
  JsonObject *scene = dye_json_append_object (dye_json_add_list (json, "scenes"));
  JsonArray *nodes = dye_json_add_list (json, "nodes");

  json_object_set_int_member (json, "scene", 0);
  json_array_add_int_element (dye_json_add_list (scene, "nodes"), n_frames > 1 ? n_frames : 0);
  for (guint frame = 0; frame < n_frames; frame++)
    {
      JsonObject *node = append_frame (nodes, model, frame);

      json_object_set_int_member (node, "mesh", frame);
      if (frame > 0)
        add_zeros (node, "scale", 3);
    }
  if (n_frames == 1)
    return;

  JsonArray *children = dye_json_add_list (append_named (nodes, model->name), "children");
  for (guint frame = 0; frame < n_frames; frame++)
    json_array_add_int_element (children, frame);
}

/* glTF cannot animate visibility, so a frame is scaled to nothing outside its turn. */
static void
fill_sampler (Writer *writer, JsonObject *sampler, float start, float end, gboolean is_last)
{
  const int skipped = start == 0 ? 1 : 0;
  const guint count = 3 - skipped;
  const float times[] = { 0, start, end };
  const DyeVector scales[] = { { 0, 0, 0 }, { 1, 1, 1 }, { is_last, is_last, is_last } };

  memcpy (dye_glb_grow (writer->glb, DYE_GLB_KEYS, count * sizeof *times), times + skipped,
          count * sizeof *times);
  json_object_set_int_member (
      sampler, "input",
      dye_glb_add_accessor (writer->glb, DYE_GLB_KEYS, count, 1, &times[0], &end));

  memcpy (dye_glb_grow (writer->glb, DYE_GLB_KEYS, count * sizeof *scales), scales + skipped,
          count * sizeof *scales);
  json_object_set_int_member (
      sampler, "output", dye_glb_add_accessor (writer->glb, DYE_GLB_KEYS, count, 3, NULL, NULL));
  json_object_set_string_member (sampler, "interpolation", "STEP");
}

static void
add_animation (Writer *writer)
{
  const DyeModel *model = writer->model;
  JsonObject *animation =
      append_named (dye_json_add_list (writer->glb->json, "animations"), model->name);
  JsonArray *channels = dye_json_add_list (animation, "channels");
  JsonArray *samplers = dye_json_add_list (animation, "samplers");
  double start = 0;

  for (guint frame = 0; frame < model->frames->len; frame++)
    {
      const double end = start + dye_model_frame (model, frame)->seconds;
      JsonObject *channel = dye_json_append_object (channels);
      JsonObject *target = dye_json_add_object (channel, "target");

      json_object_set_int_member (channel, "sampler", frame);
      json_object_set_int_member (target, "node", frame);
      json_object_set_string_member (target, "path", "scale");
      fill_sampler (writer, dye_json_append_object (samplers), start, end,
                    frame + 1 == model->frames->len);
      start = end;
    }
}

static void
add_materials (const Writer *writer)
{
  const DyeModel *model = writer->model;
  JsonArray *materials = dye_json_add_list (writer->glb->json, "materials");

  for (guint skin = 0; skin < model->skins->len; skin++)
    {
      JsonObject *material = append_named (materials, dye_model_skin (model, skin)->name);
      JsonObject *surface = dye_json_add_object (material, "pbrMetallicRoughness");

      json_object_set_int_member (dye_json_add_object (surface, "baseColorTexture"), "index", skin);
      json_object_set_int_member (surface, "metallicFactor", 0);
      if (model->options.unlit)
        add_extension (material, UNLIT);
    }
  if (!writer->hides_shapes)
    return;

  JsonObject *invisible = append_named (materials, "invisible");
  json_object_set_string_member (invisible, "alphaMode", "MASK");
  json_object_set_double_member (invisible, "alphaCutoff", 0.5);
  add_zeros (dye_json_add_object (invisible, "pbrMetallicRoughness"), "baseColorFactor", 4);
}

static void
add_textures (JsonObject *json, const DyeModel *model)
{
  JsonArray *textures = dye_json_add_list (json, "textures");
  JsonObject *sampler = dye_json_append_object (dye_json_add_list (json, "samplers"));

  for (guint skin = 0; skin < model->skins->len; skin++)
    {
      JsonObject *texture = dye_json_append_object (textures);

      json_object_set_int_member (texture, "sampler", 0);
      json_object_set_int_member (texture, "source", skin);
    }
  json_object_set_int_member (sampler, "magFilter", GLTF_NEAREST);
  json_object_set_int_member (sampler, "minFilter", GLTF_NEAREST);
  json_object_set_int_member (sampler, "wrapS", GLTF_CLAMP_TO_EDGE);
  json_object_set_int_member (sampler, "wrapT", GLTF_CLAMP_TO_EDGE);
}

static void
add_extensions (JsonObject *json, const DyeModel *model)
{
  if (model->skins->len == 1 && !model->options.unlit)
    return;

  JsonArray *used = dye_json_add_list (json, "extensionsUsed");
  if (model->skins->len > 1)
    {
      JsonArray *variants = dye_json_add_list (add_extension (json, VARIANTS), "variants");

      for (guint skin = 1; skin < model->skins->len; skin++)
        append_named (variants, dye_model_skin (model, skin)->name);
      json_array_add_string_element (used, VARIANTS);
    }
  if (model->options.unlit)
    json_array_add_string_element (used, UNLIT);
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

  add_extensions (writer->glb->json, model);
  add_scene (writer->glb->json, model);
  add_meshes (writer);
  if (model->frames->len > 1)
    add_animation (writer);
  add_materials (writer);
  add_textures (writer->glb->json, model);
  return TRUE;
}

static gboolean
write_glb (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  g_autoptr (DyeGlb) glb = dye_glb_new (model->skins->len);
  Writer writer = { model, glb };

  return dye_parallel_for (model->skins->len + 1, encode_piece, &writer, error)
         && dye_glb_write (glb, target->outputs, target->path, error);
}

const DyeMeshFormat dye_mesh_format_glb = { ".glb", .has_variants = TRUE, .has_sides = TRUE,
                                            .write = write_glb };
