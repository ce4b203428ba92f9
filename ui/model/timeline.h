/* A timeline: the frames that a preview steps through, and how far it has come. */
#pragma once

#include "image/document.h"
#include "model/scene.h"

/* Frames that play one after the other. */
typedef struct
{
  char *name;    /* of the tag or row; NULL for all the frames */
  GArray *order; /* of guint: positions among the frames; never empty */
} DyeRun;

typedef struct
{
  DyeFrames *frames;
  GPtrArray *runs; /* of DyeRun: all frames, then each tag or, on a sheet without tags, each row */
  guint run, step; /* the run that plays, and the place in its order */
  double elapsed;  /* milliseconds since that step began */
} DyeTimeline;

/* The timeline of @frames, to which it keeps a reference. When they are a still picture, or NULL,
 * the frames are guessed from the gaps in @art. A sheet's empty cells are left out, and it starts
 * on the fullest. */
DyeTimeline *dye_timeline_new (DyeDocument *document, DyeFrames *frames, const DyeScene *art);
void dye_timeline_free (DyeTimeline *timeline);

const DyeRun *dye_timeline_get_run (const DyeTimeline *timeline);

/* The position among the frames of the one that shows. */
guint dye_timeline_get_frame (const DyeTimeline *timeline);

/* Goes so many steps on or back, round the ends of the run. */
void dye_timeline_step (DyeTimeline *timeline, int steps);
void dye_timeline_choose_run (DyeTimeline *timeline, guint run);

/* Lets time pass, and returns whether a step has ended. */
gboolean dye_timeline_advance (DyeTimeline *timeline, double milliseconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeTimeline, dye_timeline_free)
