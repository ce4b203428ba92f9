/* A study: a painting at the size where its edges are about a pixel wide, with all that can be
 * known of it before the first click. Working at that size makes one set of constants fit art of
 * any resolution. Colour differences are in hundredths of Oklab. */
#pragma once

#include "image/pixels.h"

/* A colour as parts are told apart: its tint is raised in the dark, so that shading keeps it. */
typedef struct
{
  float lightness, a, b;
} DyeTone;

/* A value for the step from a pixel to the next on its right, and to the next below. */
typedef struct
{
  float right, down;
} DyeLinks;

typedef struct
{
  int width, height;
  int scale;     /* how many pixels of the painting lie along one of these */
  gsize n_solid; /* pixels that are more than half opaque */
  GArray *tones; /* each DyeTone that occurs, rounded */

  /* By pixel. */
  DyeColor *colors;
  guint32 *tone_indices;
  float *unmixed;  /* from 0 where a pixel is a blend of its neighbours, to 1 */
  float *inkiness; /* from 0 to 1 in a thin dark line */
  DyeLinks *costs; /* how rough the ground is; infinite where it is not solid */
  DyeLinks *bonds; /* from 0 across an edge or a line, to 1 on even ground */
} DyeStudy;

DyeStudy *dye_study_new (const DyeImage *picture);
void dye_study_free (DyeStudy *study);

/* The greatest cost of a step from the pixel at @place to a solid neighbour. */
float dye_study_roughness (const DyeStudy *study, gsize place);

static inline gsize
dye_study_area (const DyeStudy *study)
{
  return (gsize) study->width * (gsize) study->height;
}

static inline gboolean
dye_study_holds (const DyeStudy *study, int x, int y)
{
  return x >= 0 && y >= 0 && x < study->width && y < study->height;
}

/* How well the pixel at @place shows the colour of its part, from 0 to 1. */
static inline float
dye_study_purity (const DyeStudy *study, gsize place)
{
  return study->unmixed[place] * (1 - study->inkiness[place]);
}

/* Nearly exp (-@x) for @x from 0 up, but quicker, and the same on every system. */
static inline float
dye_fall_off (float x)
{
  const float root = 1 / (1 + x / 8);
  const float square = root * root;

  return x < 40 ? (square * square) * (square * square) : 0;
}
