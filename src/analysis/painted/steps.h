/* The steps from clicks to a soft mask, in their order. Arrays are by pixel of the study. */
#pragma once

#include "analysis/painted/study.h"

/* The clicks of one side are taken in at most this many groups, each with one sample of colours. */
#define DYE_MAX_GROUPS 16
#define DYE_ALL_GROUPS (2 * DYE_MAX_GROUPS)

typedef struct
{
  gsize place;
  guint group; /* below DYE_MAX_GROUPS for a pick, and from there on for a skip */
} DyePatchSeed;

/* For each pixel, the nearest seed over smooth ground. */
typedef struct
{
  float distance; /* infinite when no seed is within reach */
  guint group;
} DyeReached;

/* The pixels that are nearer to a seed than this are its patch. */
#define DYE_PATCH_REACH 80.0F

/* @seeds holds DyePatchSeeds. */
DyeReached *dye_study_flood (const DyeStudy *study, const GArray *seeds);

/* What a pixel says by itself. All are positive for the part and negative against it. */
typedef struct
{
  float by_clicks;  /* its colour and place, compared with those of the patches */
  float margin;     /* that, and what was learnt of its colour; past 1 and -1 it is sure */
  float lead;       /* how much nearer it is to the picks than to the skips */
  float pin;        /* 1 or -1 at a click, fading to 0 over the patch around it */
  float remoteness; /* from 0 beside the patch of a pick, to 1 far from all of them */
  float weight;     /* how far all this is trusted, from 0 to 1 */
} DyeVote;

/* @seeds holds the DyePatchSeeds of the picks, and then those of the skips. */
DyeVote *dye_study_vote (const DyeStudy *study, const GArray *seeds);

typedef enum
{
  DYE_VERDICT_EMPTY,
  DYE_VERDICT_OUT,
  DYE_VERDICT_IN,
} DyeVerdict;

/* Lets each vote lean towards the side on which most pixels of its colour lie in @sides. */
void dye_study_learn (const DyeStudy *study, const guint8 *sides, DyeVote *votes);

/* The DyeVerdict of each pixel, from its own vote and those that lie within the same lines. */
guint8 *dye_study_settle (const DyeStudy *study, DyeVote *votes);

/* Moves the specks, stray lines and holes of @sides that little speaks for to the other side. */
void dye_study_sink_islands (const DyeStudy *study, const DyeVote *votes, guint8 *sides);

/* Draws the part's share of each pixel of @picture into @mask, which has the same size. */
void dye_study_unmix (const DyeStudy *study, const guint8 *sides, const DyeVote *votes,
                      const DyeImage *picture, DyeImage *mask);
