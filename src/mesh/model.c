#include "mesh/model.h"

#include "base/parallel.h"
#include "mesh/sides.h"

static void
skin_free (void *data)
{
  DyeSkin *skin = data;

  g_free (skin->name);
  dye_image_unref (skin->picture);
  dye_image_unref (skin->texture);
  g_ptr_array_unref (skin->shapes);
  g_free (skin);
}

DyeModel *
dye_model_new (const char *name, const DyeModelOptions *options, GArray *frames)
{
  DyeModel *model = g_new0 (DyeModel, 1);

  model->name = g_strdup (name);
  model->options = *options;
  model->frames = g_array_ref (frames);
  model->skins = g_ptr_array_new_with_free_func (skin_free);
  model->shapes = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_shape_free);
  return model;
}

void
dye_model_free (DyeModel *model)
{
  g_free (model->name);
  g_array_unref (model->frames);
  g_ptr_array_unref (model->skins);
  g_ptr_array_unref (model->shapes);
  g_free (model);
}

static inline void
bleed_into (DyeColor *texel, DyeColor color)
{
  if (texel->a == 0)
    *texel = (DyeColor){ color.r, color.g, color.b, 0 };
}

/* Multisampling reads a little past a face's edge, which would show as a dark fringe if the
 * transparent texels there stayed black. */
static void
bleed (DyeImage *texture)
{
  for (int y = 0; y < texture->height; y++)
    {
      DyeColor *above = dye_image_row (texture, MAX (y - 1, 0));
      DyeColor *row = dye_image_row (texture, y);
      DyeColor *below = dye_image_row (texture, MIN (y + 1, texture->height - 1));

      for (int x = 0; x < texture->width; x++)
        if (row[x].a > 0)
          {
            bleed_into (&above[x], row[x]);
            bleed_into (&below[x], row[x]);
            bleed_into (&row[MAX (x - 1, 0)], row[x]);
            bleed_into (&row[MIN (x + 1, texture->width - 1)], row[x]);
          }
    }
}

gboolean
dye_model_add_skin (DyeModel *model, const char *name, DyeImage *picture, const DyeImage *sides,
                    GError **error)
{
  DyeImage *texture =
      sides != NULL ? dye_sides_sort (sides, picture, error) : dye_image_ref (picture);

  if (texture == NULL)
    return FALSE;
  bleed (texture);

  DyeSkin *skin = g_new (DyeSkin, 1);
  *skin = (DyeSkin){ g_strdup (name), dye_image_ref (picture), texture, g_ptr_array_new () };
  g_ptr_array_add (model->skins, skin);
  return TRUE;
}

/* Whether no frame of @skin has a shape. */
static gboolean
skin_is_empty (const DyeSkin *skin)
{
  for (guint i = 0; i < skin->shapes->len; i++)
    if (skin->shapes->pdata[i] != NULL)
      return FALSE;
  return TRUE;
}

GPtrArray *
dye_model_shapes_of (const DyeModel *model, guint frame)
{
  GPtrArray *shapes = g_ptr_array_new ();

  for (guint i = 0; i < model->skins->len; i++)
    {
      DyeShape *shape = dye_model_skin (model, i)->shapes->pdata[frame];

      if (shape != NULL && !g_ptr_array_find (shapes, shape, NULL))
        g_ptr_array_add (shapes, shape);
    }
  return shapes;
}

/* The model's own shape that equals @shape, which this takes. */
static DyeShape *
share_shape (DyeModel *model, GHashTable *known, DyeShape *shape)
{
  DyeShape *twin = g_hash_table_lookup (known, shape);

  if (twin != NULL)
    {
      dye_shape_free (shape);
      return twin;
    }
  shape->index = model->shapes->len;
  g_ptr_array_add (model->shapes, shape);
  g_hash_table_add (known, shape);
  return shape;
}

/* Gives each skin its shape for @frame; or, when none has one, leaves them alone and says so. */
static gboolean
add_shapes (DyeModel *model, GHashTable *known, const DyeMeshFrame *frame, const DyeRelief *relief)
{
  g_autofree DyeShape **shapes = g_new (DyeShape *, model->skins->len);
  gboolean any = FALSE;

  for (guint i = 0; i < model->skins->len; i++)
    {
      DyeShape *shape = dye_shape_new (dye_model_skin (model, i)->picture, &frame->rect, relief);

      shapes[i] = shape != NULL ? share_shape (model, known, shape) : NULL;
      any |= shape != NULL;
    }
  for (guint i = 0; any && i < model->skins->len; i++)
    g_ptr_array_add (dye_model_skin (model, i)->shapes, shapes[i]);
  return any;
}

static gboolean
check_triangles (gsize count, GError **error)
{
  return count <= DYE_MAX_TRIANGLES
         || dye_fail (error,
                      _ ("The mesh would have more than the limit of %d triangles. Use a smaller "
                         "sprite, or a heightmap with fewer steps."),
                      DYE_MAX_TRIANGLES);
}

typedef struct
{
  const GPtrArray *shapes;
  gsize n_faces; /* so far, so that a model past the limit stops before memory runs out */
} Enclosure;

static gboolean
enclose_shape (guint index, void *data, GError **error)
{
  Enclosure *enclosure = data;
  DyeShape *shape = enclosure->shapes->pdata[index];

  dye_shape_enclose (shape, DYE_MAX_TRIANGLES / 2);

  const gsize before = g_atomic_pointer_add (&enclosure->n_faces, shape->faces->len);
  return check_triangles (2 * (before + shape->faces->len), error);
}

static gboolean
enclose_shapes (DyeModel *model, GError **error)
{
  Enclosure enclosure = { model->shapes };

  if (!dye_parallel_for (model->shapes->len, enclose_shape, &enclosure, error))
    return FALSE;
  for (guint frame = 0; frame < model->frames->len; frame++)
    {
      g_autoptr (GPtrArray) shapes = dye_model_shapes_of (model, frame);

      for (guint i = 0; i < shapes->len; i++)
        model->n_triangles += 2 * (gsize) ((const DyeShape *) shapes->pdata[i])->faces->len;
    }
  return check_triangles (model->n_triangles, error);
}

gboolean
dye_model_extrude (DyeModel *model, const DyeRelief *relief, GError **error)
{
  g_autoptr (GHashTable) known = g_hash_table_new (dye_shape_hash, dye_shape_equal);
  g_autoptr (GArray) all = model->frames;

  model->frames = g_array_new (FALSE, FALSE, sizeof (DyeMeshFrame));
  for (guint i = 0; i < all->len; i++)
    {
      const DyeMeshFrame *frame = &g_array_index (all, DyeMeshFrame, i);

      if (add_shapes (model, known, frame, relief))
        g_array_append_val (model->frames, *frame);
    }

  if (skin_is_empty (dye_model_skin (model, 0)))
    return dye_fail (error,
                     _ ("\"%s\" is empty: no pixel has an alpha above %d, so there is nothing to "
                        "extrude. Show a layer, or lower --threshold."),
                     model->name, relief->threshold);
  return enclose_shapes (model, error);
}
