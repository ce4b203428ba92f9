/* Wavefront OBJ: a file for each frame, which share one MTL file and one texture. */
#include "mesh/format.h"
#include "mesh/vertices.h"

#define KNOWN_BITS 9
#define NUMBER_ROOM 16
#define LINE_ROOM 80
#define FACE_ROOM (2 * DYE_CORNERS * LINE_ROOM)
#define BUFFER_SIZE 65536

/* A mesh repeats a few numbers many times, and printing one costs far more than copying it. */
typedef struct
{
  guint32 bits;
  guint32 length; /* 0 while unused */
  char text[NUMBER_ROOM];
} KnownNumber;

typedef struct
{
  DyeFile *file;
  char *next; /* in the buffer */
  char buffer[BUFFER_SIZE];
  KnownNumber known[1 << KNOWN_BITS];
} Writer;

static inline void
append_number (Writer *writer, float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);

  KnownNumber *known = &writer->known[bits * 2654435761U >> (32 - KNOWN_BITS)];
  if (known->length == 0 || known->bits != bits)
    {
      known->bits = bits;
      known->length = strlen (g_ascii_formatd (known->text, NUMBER_ROOM, "%.8g", value));
    }
  *writer->next = ' ';
  memcpy (writer->next + 1, known->text, NUMBER_ROOM);
  writer->next += 1 + known->length;
}

static inline void
append_text (Writer *writer, const char *text)
{
  const gsize length = strlen (text);

  memcpy (writer->next, text, length + 1);
  writer->next += length;
}

static inline void
append_vector (Writer *writer, const char *keyword, DyeVector vector)
{
  append_text (writer, keyword);
  append_number (writer, vector.x);
  append_number (writer, vector.y);
  append_number (writer, vector.z);
  append_text (writer, "\n");
}

static void
append_corners (Writer *writer, const DyeModel *model, const DyeMeshFrame *frame,
                const DyeFace *face)
{
  DyeVector positions[DYE_CORNERS];
  DyeTexturePoint points[DYE_CORNERS];

  dye_face_positions (model, face, positions);
  dye_face_texture_points (model, frame, face, points);
  for (int i = 0; i < DYE_CORNERS; i++)
    {
      append_vector (writer, "v", positions[i]);
      append_text (writer, "vt");
      append_number (writer, points[i].u);
      append_number (writer, 1 - points[i].v);
      append_text (writer, "\n");
    }
}

/* With printf this would take longer than all the rest. */
static inline void
append_index (Writer *writer, char separator, guint number)
{
  char *end = writer->next + 1;

  *writer->next = separator;
  for (guint rest = number; rest > 0; rest /= 10)
    end++;
  for (writer->next = end; number > 0; number /= 10)
    *--end = (char) ('0' + number % 10);
}

static void
append_triangle (Writer *writer, guint first, const guint8 *corners, DyeSide side)
{
  append_text (writer, "f");
  for (int i = 0; i < 3; i++)
    {
      append_index (writer, ' ', first + corners[i]);
      append_index (writer, '/', first + corners[i]);
      append_index (writer, '/', side + 1);
    }
  append_text (writer, "\n");
}

/* Writes the buffer out unless it has @room bytes left. */
static gboolean
make_room (Writer *writer, gsize room, GError **error)
{
  const gsize used = writer->next - writer->buffer;

  if (used + room <= BUFFER_SIZE)
    return TRUE;
  writer->next = writer->buffer;
  return dye_file_write (writer->file, writer->buffer, used, error);
}

static gboolean
encode_frame (const DyeModel *model, guint frame, const void *header, DyeFile *file, GError **error)
{
  const DyeShape *shape = dye_model_skin (model, 0)->shapes->pdata[frame];
  g_autofree Writer *writer = g_new0 (Writer, 1);

  writer->file = file;
  writer->next = writer->buffer;
  if (!dye_file_write (file, header, strlen (header), error))
    return FALSE;
  for (guint i = 0; i < shape->faces->len; i++)
    {
      append_corners (writer, model, dye_model_frame (model, frame), dye_shape_face (shape, i));
      if (!make_room (writer, FACE_ROOM, error))
        return FALSE;
    }
  for (DyeSide side = 0; side < DYE_N_SIDES; side++)
    append_vector (writer, "vn", dye_normals[side]);
  for (guint i = 0; i < shape->faces->len; i++)
    {
      if (!make_room (writer, FACE_ROOM, error))
        return FALSE;
      for (int corner = 0; corner < 6; corner += 3)
        append_triangle (writer, i * DYE_CORNERS + 1, dye_triangle_corners + corner,
                         dye_shape_face (shape, i)->side);
    }
  return make_room (writer, BUFFER_SIZE, error);
}

static gboolean
write_obj (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  g_autofree char *name = dye_mesh_companion_name (target, "");
  g_autofree char *header =
      g_strdup_printf ("# Made by Spritedye\nmtllib %s.mtl\no %s\nusemtl %s\n", name, name, name);
  g_autofree char *material =
      g_strdup_printf ("# Made by Spritedye\nnewmtl %s\nKd 1 1 1\nKs 0 0 0\nillum %d\n"
                       "map_Kd %s" DYE_TEXTURE_ENDING "\n",
                       name, model->options.unlit ? 0 : 1, name);

  return dye_mesh_write_frames (model, target, TRUE, encode_frame, header, error)
         && dye_mesh_write_companion (target, ".mtl", material, strlen (material), error);
}

const DyeMeshFormat dye_mesh_format_obj = { ".obj", .has_sides = TRUE, .write = write_obj };
