/* Pixel art laid out for study. The pictures of all layers and sheets stand one below the other in
 * one array of *dots*, with empty ones between them, so that a neighbour is always an offset away.
 * A dot is one of the artist's pixels: in art that was enlarged, it is a square of them. */
#pragma once

#include "image/census.h"
#include "image/oklab.h"

/* How many empty dots lie round each picture. */
#define DYE_MOSAIC_BORDER 3

/* How finely the height of a dot within its figure is told. */
#define DYE_N_HEIGHTS 24

#define DYE_MAX_TONES 96

/* One layer of one sheet. */
typedef struct
{
  DyeImage *picture; /* of the whole canvas; owned */
  const DyeLayer *layer;
  gboolean is_hidden;
  guint sheet;
  const DyeFrames *frames; /* of the sheet; may be NULL */
  guint frame;             /* which of them it belongs to if frames are layers, and else 0 */
  DyeRect dots;            /* where the mosaic has put it */
} DyePane;

/* Which part a dot is in: 0 for none, or else a number from 1. */
typedef guint16 DyeLabel;

typedef struct
{
  GArray *panes;
  int scale;            /* how many pixels a dot is wide and high */
  int shift_x, shift_y; /* how many pixels of the first column and row of dots are cut off */
  int width;
  gsize area;

  DyeCensus *census; /* its first row stands for the empty dots */
  guint16 *colors;   /* for each dot, its row in the census */

  /* A *tone* is a colour together with those that can hardly be told from it. Tone 0 is all that
   * is no part of a figure: nothing, a plain background, or a cast shadow. */
  guint n_tones;
  DyeOklab tone_colors[DYE_MAX_TONES];
  guint8 *tones; /* for each dot */

  /* A *figure* is art that stands alone, such as one frame of a character. */
  GArray *figures; /* of DyeRect, in dots */
  guint8 *heights; /* for each dot, from 0 at the top of its figure */
  guint8 *offsets; /* for each dot, from 0 in the middle of its figure to 255 at either side */
  guint32 *filled; /* the positions of the dots that have a tone, figure by figure */
  gsize n_filled;
} DyeMosaic;

/* An array that owns the pictures of the DyePanes in it. */
GArray *dye_panes_new (void);

/* Keeps a reference to @panes. Fails when they hold too many pixels or colours. */
DyeMosaic *dye_mosaic_new (GArray *panes, GError **error);
void dye_mosaic_free (DyeMosaic *mosaic);

/* For dye_mosaic_new: these fill in the tones, and then the figures. */
void dye_mosaic_find_tones (DyeMosaic *mosaic);
void dye_mosaic_find_figures (DyeMosaic *mosaic);

static inline const DyePane *
dye_mosaic_pane (const DyeMosaic *mosaic, guint index)
{
  return &g_array_index (mosaic->panes, DyePane, index);
}

static inline gsize
dye_mosaic_at (const DyeMosaic *mosaic, int x, int y)
{
  return (gsize) y * mosaic->width + x;
}

/* The position of the dot that holds pixel (@x, @y) of @pane. */
static inline gsize
dye_mosaic_locate (const DyeMosaic *mosaic, const DyePane *pane, int x, int y)
{
  return dye_mosaic_at (mosaic, pane->dots.x + (x + mosaic->shift_x) / mosaic->scale,
                        pane->dots.y + (y + mosaic->shift_y) / mosaic->scale);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeMosaic, dye_mosaic_free)
