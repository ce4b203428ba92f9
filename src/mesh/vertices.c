#include "mesh/vertices.h"

#include "mesh/sides.h"

const DyeVector dye_normals[DYE_N_SIDES] = {
  [DYE_SIDE_FRONT] = { 0, 0, 1 }, [DYE_SIDE_BACK] = { 0, 0, -1 }, [DYE_SIDE_LEFT] = { -1, 0, 0 },
  [DYE_SIDE_RIGHT] = { 1, 0, 0 }, [DYE_SIDE_TOP] = { 0, 1, 0 },   [DYE_SIDE_BOTTOM] = { 0, -1, 0 },
};

const guint8 dye_triangle_corners[6] = { 0, 1, 2, 0, 2, 3 };

typedef struct
{
  guint8 right, bottom, front;
} Corner;

static const Corner box[DYE_N_SIDES][DYE_CORNERS] = {
  [DYE_SIDE_FRONT] = { { 0, 1, 1 }, { 1, 1, 1 }, { 1, 0, 1 }, { 0, 0, 1 } },
  [DYE_SIDE_BACK] = { { 1, 1, 0 }, { 0, 1, 0 }, { 0, 0, 0 }, { 1, 0, 0 } },
  [DYE_SIDE_LEFT] = { { 0, 1, 0 }, { 0, 1, 1 }, { 0, 0, 1 }, { 0, 0, 0 } },
  [DYE_SIDE_RIGHT] = { { 1, 1, 1 }, { 1, 1, 0 }, { 1, 0, 0 }, { 1, 0, 1 } },
  [DYE_SIDE_TOP] = { { 0, 0, 1 }, { 1, 0, 1 }, { 1, 0, 0 }, { 0, 0, 0 } },
  [DYE_SIDE_BOTTOM] = { { 0, 1, 0 }, { 1, 1, 0 }, { 1, 1, 1 }, { 0, 1, 1 } },
};

void
dye_face_positions (const DyeModel *model, const DyeFace *face, DyeVector positions[DYE_CORNERS])
{
  const DyeModelOptions *options = &model->options;
  const double scale = options->scale;
  const float x[] = { (face->x - options->origin_x) * scale,
                      (face->x + face->width - options->origin_x) * scale };
  const float y[] = { (options->origin_y - face->y) * scale,
                      (options->origin_y - (face->y + face->height)) * scale };
  const float z[] = { face->back * scale / 2, face->front * scale / 2 };

  for (int i = 0; i < DYE_CORNERS; i++)
    {
      const Corner corner = box[face->side][i];

      positions[i] = (DyeVector){ x[corner.right], y[corner.bottom], z[corner.front] };
    }
}

void
dye_face_texture_points (const DyeModel *model, const DyeMeshFrame *frame, const DyeFace *face,
                         DyeTexturePoint points[DYE_CORNERS])
{
  static const DyeRect whole = { 0, 0, 1, 1 };
  const DyeSkin *skin = dye_model_skin (model, 0);
  const DyeRect *place = dye_skin_has_sides (skin) ? &dye_panels[face->side].place : &whole;
  const DyeVector *normal = &dye_normals[face->side];
  const float left = place->x * skin->picture->width + (frame->rect.x + face->x) * place->width;
  const float top = place->y * skin->picture->height + (frame->rect.y + face->y) * place->height;

  for (int i = 0; i < DYE_CORNERS; i++)
    {
      const Corner corner = box[face->side][i];

      /* Through its depth a wall stays near the middle of one texel, which leaves room for engines
       * that round. A mere line would do for the colour, but gives them no tangents. */
      const float across = corner.front ? 9.0F / 16 : 7.0F / 16;
      const float x = normal->x != 0 ? across : corner.right * face->width * place->width;
      const float y = normal->y != 0 ? across : corner.bottom * face->height * place->height;

      points[i] =
          (DyeTexturePoint){ (left + x) / skin->texture->width, (top + y) / skin->texture->height };
    }
}

DyeBounds
dye_bounds_none (void)
{
  return (DyeBounds){ { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT },
                      { -G_MAXFLOAT, -G_MAXFLOAT, -G_MAXFLOAT } };
}

void
dye_bounds_add (DyeBounds *bounds, const DyeVector positions[DYE_CORNERS])
{
  /* Two opposite corners span a face. */
  for (int i = 0; i < DYE_CORNERS; i += 2)
    {
      const DyeVector at = positions[i];
      const DyeVector least = bounds->least;
      const DyeVector most = bounds->most;

      bounds->least = (DyeVector){ MIN (least.x, at.x), MIN (least.y, at.y), MIN (least.z, at.z) };
      bounds->most = (DyeVector){ MAX (most.x, at.x), MAX (most.y, at.y), MAX (most.z, at.z) };
    }
}
