/* Drawing the stage without OpenGL. */
#include "stage.h"

#include <math.h>

typedef struct
{
  guint32 *pixels;
  float *nearness;
  int width, height;
  const DyeImage *texture;
} Canvas;

/* To the canvas's pixels, counted from its top left corner. */
static DyeVector
place_on (const Canvas *canvas, const DyeProjection *projection, DyeVector position)
{
  float at[3];

  for (int i = 0; i < 3; i++)
    {
      const float *row = projection->rows[i];

      at[i] = dye_dot ((DyeVector){ row[0], row[1], row[2] }, position) + row[3];
    }
  return (DyeVector){ canvas->width / 2.0F + at[0], canvas->height / 2.0F - at[1], at[2] };
}

static guint32
sample (const DyeImage *texture, float u, float v, float light)
{
  const int x = CLAMP ((int) (u * texture->width), 0, texture->width - 1);
  const int y = CLAMP ((int) (v * texture->height), 0, texture->height - 1);
  const DyeColor color = dye_image_row (texture, y)[x];

  return 0xff000000U | lrintf (color.r * light) << 16 | lrintf (color.g * light) << 8
         | lrintf (color.b * light);
}

/* A face lands as a parallelogram, whose edges run from corner 0 across to corner 1 and along to
 * corner 3. */
static void
fill (const Canvas *canvas, const DyeVector at[DYE_CORNERS], const DyeTexturePoint *points,
      float light)
{
  /* So that rounding leaves no crack between neighbours. */
  const float slack = 0.5F + 1e-4F;
  const DyeVector across = { at[1].x - at[0].x, at[1].y - at[0].y, at[1].z - at[0].z };
  const DyeVector along = { at[3].x - at[0].x, at[3].y - at[0].y, at[3].z - at[0].z };
  const float area = across.x * along.y - across.y * along.x;
  const int left = MAX (at[0].x + MIN (across.x, 0) + MIN (along.x, 0), 0);
  const int top = MAX (at[0].y + MIN (across.y, 0) + MIN (along.y, 0), 0);
  const int right = MIN (at[0].x + MAX (across.x, 0) + MAX (along.x, 0) + 1, canvas->width);
  const int bottom = MIN (at[0].y + MAX (across.y, 0) + MAX (along.y, 0) + 1, canvas->height);

  /* With y downward, a face that is turned to the viewer has a negative area. */
  for (int y = top; area < 0 && y < bottom; y++)
    for (int x = left; x < right; x++)
      {
        const float dx = x + 0.5F - at[0].x;
        const float dy = y + 0.5F - at[0].y;
        const float share_across = (dx * along.y - dy * along.x) / area;
        const float share_along = (across.x * dy - across.y * dx) / area;
        const float nearness = 2 + at[0].z + share_across * across.z + share_along * along.z;
        const int place = y * canvas->width + x;

        if (fabsf (share_across - 0.5F) > slack || fabsf (share_along - 0.5F) > slack
            || nearness <= canvas->nearness[place])
          continue;
        canvas->nearness[place] = nearness;
        canvas->pixels[place] = sample (canvas->texture,
                                        points[0].u + share_across * (points[1].u - points[0].u)
                                            + share_along * (points[3].u - points[0].u),
                                        points[0].v + share_across * (points[1].v - points[0].v)
                                            + share_along * (points[3].v - points[0].v),
                                        light);
      }
}

void
dye_stage_draw (const DyeStage *stage, guint32 *pixels, int width, int height)
{
  const DyeModel *model = stage->model;
  const DyeShape *shape = dye_stage_shape (stage);

  if (shape == NULL)
    return;

  g_autofree float *nearness = g_new0 (float, (gsize) width *height);
  const Canvas canvas = { pixels, nearness, width, height, dye_model_skin (model, 0)->texture };
  const DyeProjection projection = dye_stage_project (stage, width, height);

  for (guint i = 0; i < shape->faces->len; i++)
    {
      const DyeFace *face = dye_shape_face (shape, i);
      DyeVector at[DYE_CORNERS];
      DyeTexturePoint points[DYE_CORNERS];

      dye_face_positions (model, face, at);
      dye_face_texture_points (model, dye_model_frame (model, stage->frame), face, points);
      for (int corner = 0; corner < DYE_CORNERS; corner++)
        at[corner] = place_on (&canvas, &projection, at[corner]);
      fill (&canvas, at, points, projection.light[face->side]);
    }
}
