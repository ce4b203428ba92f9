#include "effects/glsl.h"
#include "preview/painter.h"
#include "widgets/drawing.h"

#include <epoxy/gl.h>

/* The exported shaders' language, which desktop drivers also take. */
#define HEADER "#version 100\nprecision highp float;\nprecision highp sampler2D;\n"
#define VERTEX_SHADER                                                                              \
  HEADER "attribute vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0.0, 1.0); }\n"
#define PREFIX "u_"
#define PALETTE_SIDE 256

typedef struct
{
  GLuint name;
  GBytes *contents; /* kept, so that the same pointer means the same pixels */
} Texture;

typedef struct
{
  GLuint program;
  char *source;
  Texture pixels, palette, coverage;
} Pane;

struct DyeGlPainter
{
  GLuint vertex_array, corners;
  GBytes *fragment_shader;
  Pane panes[2];
};

DyeGlPainter *
dye_gl_painter_new (void)
{
  static const GLfloat triangle[] = { -1, -1, 3, -1, -1, 3 };
  DyeGlPainter *painter = g_new0 (DyeGlPainter, 1);

  painter->fragment_shader = g_resources_lookup_data ("/spritedye/preview/scene.frag", 0, NULL);
  glGenVertexArrays (1, &painter->vertex_array);
  glBindVertexArray (painter->vertex_array);
  glGenBuffers (1, &painter->corners);
  glBindBuffer (GL_ARRAY_BUFFER, painter->corners);
  glBufferData (GL_ARRAY_BUFFER, sizeof triangle, triangle, GL_STATIC_DRAW);
  glVertexAttribPointer (0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray (0);
  return painter;
}

static void
texture_clear (Texture *texture)
{
  glDeleteTextures (1, &texture->name);
  g_bytes_unref (texture->contents);
}

void
dye_gl_painter_free (DyeGlPainter *painter)
{
  for (Pane *pane = painter->panes; pane < painter->panes + G_N_ELEMENTS (painter->panes); pane++)
    {
      glDeleteProgram (pane->program);
      g_free (pane->source);
      texture_clear (&pane->pixels);
      texture_clear (&pane->palette);
      texture_clear (&pane->coverage);
    }
  glDeleteBuffers (1, &painter->corners);
  glDeleteVertexArrays (1, &painter->vertex_array);
  g_bytes_unref (painter->fragment_shader);
  g_free (painter);
}

static gboolean
use_program (const DyeGlPainter *painter, Pane *pane, const DyeScene *scene)
{
  g_autofree char *effects = dye_glsl_compose (scene->steps, PREFIX);
  g_autofree char *source =
      g_strdup_printf (HEADER "#define INDEXED %d\n#define WIDE %d\n#define SELECTED %d\n%s\n%s",
                       scene->palette != NULL, scene->pixel_size == 2, scene->coverage != NULL,
                       effects, (const char *) g_bytes_get_data (painter->fragment_shader, NULL));

  if (g_strcmp0 (source, pane->source) != 0)
    {
      glDeleteProgram (pane->program);
      pane->program =
          dye_gl_program_new (VERTEX_SHADER, source, (const char *[]){ "corner", NULL });
      g_free (pane->source);
      pane->source = g_steal_pointer (&source);
    }
  glUseProgram (pane->program);
  return pane->program != 0;
}

/* Binds @texture to @unit for the sampler @name. Returns whether it needs @contents uploaded. */
static gboolean
bind_texture (const Pane *pane, Texture *texture, int unit, const char *name, GBytes *contents)
{
  if (contents == NULL)
    return FALSE;
  if (texture->name == 0)
    glGenTextures (1, &texture->name);
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (GL_TEXTURE_2D, texture->name);
  glUniform1i (glGetUniformLocation (pane->program, name), unit);
  if (texture->contents == contents)
    return FALSE;
  g_bytes_unref (texture->contents);
  texture->contents = g_bytes_ref (contents);
  return TRUE;
}

static void
upload (int width, int height, guint pixel_size, const void *pixels)
{
  const GLenum layout = pixel_size == 1 ? GL_RED : pixel_size == 2 ? GL_RG : GL_RGBA;
  const GLint storage = pixel_size == 1 ? GL_R8 : pixel_size == 2 ? GL_RG8 : GL_RGBA8;

  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D (GL_TEXTURE_2D, 0, storage, width, height, 0, layout, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  if (pixel_size == 2 && G_BYTE_ORDER == G_BIG_ENDIAN)
    {
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_GREEN);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
    }
}

static void
bind_textures (Pane *pane, const DyeScene *scene)
{
  if (bind_texture (pane, &pane->coverage, 2, "scene_coverage", scene->coverage))
    upload (scene->width, scene->height, 1, g_bytes_get_data (scene->coverage, NULL));
  if (bind_texture (pane, &pane->palette, 1, "scene_palette", scene->palette))
    {
      g_autofree DyeColor *square = g_new0 (DyeColor, PALETTE_SIDE * PALETTE_SIDE);

      memcpy (square, g_bytes_get_data (scene->palette, NULL), g_bytes_get_size (scene->palette));
      upload (PALETTE_SIDE, PALETTE_SIDE, sizeof (DyeColor), square);
    }
  if (bind_texture (pane, &pane->pixels, 0, "scene_pixels", scene->pixels))
    upload (dye_scene_stored (scene, scene->width), dye_scene_stored (scene, scene->height),
            scene->pixel_size, g_bytes_get_data (scene->pixels, NULL));
}

static void
set_effect_uniforms (GLuint program, const GPtrArray *steps)
{
  g_autoptr (GArray) uniforms = dye_glsl_list_uniforms (steps, PREFIX);

  for (guint i = 0; i < uniforms->len; i++)
    {
      const DyeUniform *uniform = &g_array_index (uniforms, DyeUniform, i);
      const GLint location = glGetUniformLocation (program, uniform->name);

      if (uniform->size == 1)
        glUniform1fv (location, 1, uniform->values);
      else if (uniform->size == 3)
        glUniform3fv (location, 1, uniform->values);
      else
        glUniform4fv (location, 1, uniform->values);
    }
}

static void
draw_pane (GLuint program, const DyeRedraw *redraw, const DyeScene *scene,
           const DyePlacement *placement)
{
  const DyeRect *shown = &placement->shown;

  glUniform2f (glGetUniformLocation (program, "scene_size"),
               dye_scene_stored (scene, scene->width) * scene->grain,
               dye_scene_stored (scene, scene->height) * scene->grain);
  glUniform2f (glGetUniformLocation (program, "scene_corner"), placement->area.x,
               placement->area.y);
  glUniform2f (glGetUniformLocation (program, "scene_origin"), placement->screen.x,
               redraw->height - placement->screen.y);
  glUniform2f (glGetUniformLocation (program, "scene_zoom"), placement->zoom.magnify,
               placement->zoom.shrink);
  glUniform3f (glGetUniformLocation (program, "scene_checks"), redraw->checks[0] / 255.0F,
               redraw->checks[1] / 255.0F, redraw->check_size);
  set_effect_uniforms (program, scene->steps);
  glViewport (shown->x, redraw->height - shown->y - shown->height, shown->width, shown->height);
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

static void
draw_trail (const DyeRedraw *redraw)
{
  glClearColor (1, 1, 1, 1);
  glEnable (GL_SCISSOR_TEST);
  for (guint i = 0; redraw->trail != NULL && i < redraw->trail->len; i++)
    {
      const DyeRect *square = &g_array_index (redraw->trail, DyeRect, i);

      glScissor (square->x, redraw->height - square->y - square->height, square->width,
                 square->height);
      glClear (GL_COLOR_BUFFER_BIT);
    }
  glDisable (GL_SCISSOR_TEST);
}

gboolean
dye_gl_paint (DyeGlPainter *painter, const DyeRedraw *redraw)
{
  const float ground = redraw->ground / 255.0F;

  glClearColor (ground, ground, ground, 1);
  glClear (GL_COLOR_BUFFER_BIT);
  glDisable (GL_DITHER);
  glBindVertexArray (painter->vertex_array);
  for (guint i = 0; i < redraw->n_panes; i++)
    {
      Pane *pane = &painter->panes[i];
      const DyeScene *scene = redraw->panes[i].scene;

      if (!use_program (painter, pane, scene))
        return FALSE;
      bind_textures (pane, scene);
      draw_pane (pane->program, redraw, scene, &redraw->panes[i].placement);
    }
  draw_trail (redraw);
  return glGetError () == GL_NO_ERROR;
}
