/* A scene: a picture for the preview, in a form whose colours are cheap to change. It is counted by
 * reference, shares its pixels with the scenes made from it, and never changes. */
#pragma once

#include "effects/effects.h"
#include "image/cells.h"
#include "recolor/look.h"

typedef struct
{
  int width, height;
  guint pixel_size; /* 4 for colours; 1 or 2 for positions in the palette */
  GBytes *pixels;
  GBytes *palette;   /* of DyeColor, or NULL */
  GPtrArray *steps;  /* effects that are applied while drawing; may be empty */
  DyeFilter *filter; /* those effects, ready to apply; NULL when there are none */
  GBytes *coverage;  /* a byte a pixel: how much of the effects it takes; NULL for all */
  int grain;         /* the side of the square that each stored pixel fills; 1 but in a sketch */
} DyeScene;

DyeScene *dye_scene_new (DyeImage *image);
DyeScene *dye_scene_new_indexed (int width, int height, guint pixel_size, GBytes *pixels,
                                 GBytes *palette);

/* A scene the size of @canvas, of which @sketch has every @grain-th pixel. */
DyeScene *dye_scene_enlarge (const DyeScene *sketch, const DyeRect *canvas, int grain);

/* The whole canvas, exactly as a command draws @look. */
DyeScene *dye_scene_render (DyeSprite *sprite, const DyeLook *look, GError **error);

/* How many stored pixels span @length. */
static inline int
dye_scene_stored (const DyeScene *scene, int length)
{
  return (length + scene->grain - 1) / scene->grain;
}

/* The pixels of @scene through @steps, which are copied. @coverage may be NULL. */
DyeScene *dye_scene_with_steps (const DyeScene *scene, const GPtrArray *steps, GBytes *coverage);

DyeScene *dye_scene_ref (DyeScene *scene);
void dye_scene_unref (DyeScene *scene);

/* Draws @count pixels of row @y: the one at @x, and every @stride-th after it. */
void dye_scene_sample (const DyeScene *scene, int x, int y, int stride, int count,
                       DyeColor *colors);

/* Borrows @scene, for finding its frames. */
DyeRows dye_scene_rows (const DyeScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeScene, dye_scene_unref)
