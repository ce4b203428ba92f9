/* Drawing the stage with OpenGL. */
#include "stage.h"
#include "widgets/drawing.h"

#include <epoxy/gl.h>

#define HEADER                                                                                     \
  "#version 100\n"                                                                                 \
  "precision highp float;\n"                                                                       \
  "varying vec2 texture_point;\n"                                                                  \
  "varying float side_light;\n"

static const char vertex_shader[] =
    HEADER "attribute vec3 position;\n"
           "attribute vec2 point;\n"
           "attribute float side;\n"
           "uniform vec4 rows[3];\n"
           "uniform vec2 size;\n"
           "uniform float light[6];\n"
           "void main() {\n"
           "  vec4 at = vec4(position, 1.0);\n"
           "  vec2 pixel = vec2(dot(rows[0], at), dot(rows[1], at));\n"
           "  gl_Position = vec4(2.0 * pixel / size, -dot(rows[2], at), 1.0);\n"
           "  texture_point = point;\n"
           "  side_light = light[int(side)];\n"
           "}\n";

static const char fragment_shader[] = HEADER
    "uniform sampler2D skin;\n"
    "void main() { gl_FragColor = vec4(texture2D(skin, texture_point).rgb * side_light, 1.0); }\n";

typedef struct
{
  DyeVector position;
  DyeTexturePoint point;
  float side;
} Vertex;

struct DyeStagePainter
{
  GLuint program, vertex_array, vertices, texture;
  guint serial, frame; /* of what has been uploaded */
};

static void
describe_attribute (GLuint index, int n_floats, gsize offset)
{
  glVertexAttribPointer (index, n_floats, GL_FLOAT, GL_FALSE, sizeof (Vertex), (void *) offset);
  glEnableVertexAttribArray (index);
}

DyeStagePainter *
dye_stage_painter_new (void)
{
  DyeStagePainter *painter = g_new0 (DyeStagePainter, 1);

  painter->program = dye_gl_program_new (vertex_shader, fragment_shader,
                                         (const char *[]){ "position", "point", "side", NULL });
  glGenTextures (1, &painter->texture);
  glGenVertexArrays (1, &painter->vertex_array);
  glBindVertexArray (painter->vertex_array);
  glGenBuffers (1, &painter->vertices);
  glBindBuffer (GL_ARRAY_BUFFER, painter->vertices);
  describe_attribute (0, 3, offsetof (Vertex, position));
  describe_attribute (1, 2, offsetof (Vertex, point));
  describe_attribute (2, 1, offsetof (Vertex, side));
  return painter;
}

void
dye_stage_painter_free (DyeStagePainter *painter)
{
  glDeleteProgram (painter->program);
  glDeleteTextures (1, &painter->texture);
  glDeleteBuffers (1, &painter->vertices);
  glDeleteVertexArrays (1, &painter->vertex_array);
  g_free (painter);
}

static void
upload_texture (const DyeImage *texture)
{
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, texture->pixels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void
upload_frame (const DyeStage *stage, const DyeShape *shape)
{
  const DyeMeshFrame *frame = dye_model_frame (stage->model, stage->frame);
  const gsize count = shape->faces->len * G_N_ELEMENTS (dye_triangle_corners);
  g_autofree Vertex *vertices = g_new (Vertex, count);
  DyeVector positions[DYE_CORNERS];
  DyeTexturePoint points[DYE_CORNERS];

  for (gsize i = 0; i < count; i++)
    {
      const DyeFace *face = dye_shape_face (shape, i / G_N_ELEMENTS (dye_triangle_corners));
      const gsize step = i % G_N_ELEMENTS (dye_triangle_corners);
      const int corner = dye_triangle_corners[step];

      if (step == 0)
        {
          dye_face_positions (stage->model, face, positions);
          dye_face_texture_points (stage->model, frame, face, points);
        }
      vertices[i] = (Vertex){ positions[corner], points[corner], face->side };
    }
  glBufferData (GL_ARRAY_BUFFER, count * sizeof *vertices, vertices, GL_DYNAMIC_DRAW);
}

static void
upload (DyeStagePainter *painter, const DyeStage *stage, const DyeShape *shape)
{
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, painter->texture);
  glBindVertexArray (painter->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, painter->vertices);
  if (painter->serial != stage->serial)
    upload_texture (dye_model_skin (stage->model, 0)->texture);
  if (painter->serial != stage->serial || painter->frame != stage->frame)
    upload_frame (stage, shape);
  painter->serial = stage->serial;
  painter->frame = stage->frame;
}

gboolean
dye_stage_paint (DyeStagePainter *painter, const DyeStage *stage, guint8 ground, int width,
                 int height)
{
  const DyeShape *shape = dye_stage_shape (stage);
  const GLuint program = painter->program;

  glClearColor (ground / 255.0F, ground / 255.0F, ground / 255.0F, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (shape == NULL || program == 0)
    return program != 0;

  const DyeProjection projection = dye_stage_project (stage, width, height);

  upload (painter, stage, shape);
  glUseProgram (program);
  glUniform4fv (glGetUniformLocation (program, "rows"), 3, projection.rows[0]);
  glUniform1fv (glGetUniformLocation (program, "light"), DYE_N_SIDES, projection.light);
  glUniform2f (glGetUniformLocation (program, "size"), width, height);
  glEnable (GL_DEPTH_TEST);
  glEnable (GL_CULL_FACE);
  glDrawArrays (GL_TRIANGLES, 0, shape->faces->len * G_N_ELEMENTS (dye_triangle_corners));
  return glGetError () == GL_NO_ERROR;
}
