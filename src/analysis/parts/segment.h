/* Telling the parts of a mosaic apart. docs/parts.md describes the method.
 *
 * A *band* is the dots of one tone within one hump of their heights, so that a brown of both hair
 * and boots makes two. Bands are grouped into parts, and then each dot is settled on its own. */
#pragma once

#include "analysis/parts/judge.h"
#include "analysis/parts/mosaic.h"

/* The most parts that are found, besides those that are picked. */
#define DYE_MAX_FOUND_PARTS 16

/* After this many rounds of settling, few dots still move. */
#define DYE_SETTLING_ROUNDS 4

/* A dot whose part is known. Label 0 keeps it out of all parts. */
typedef struct
{
  guint32 at;
  DyeLabel label;
} DyeSeed;

/* Some dots of a mosaic that are to be told apart, and what is known of them. */
typedef struct
{
  const DyeMosaic *mosaic;
  const DyeJudge *judge;
  const guint32 *dots; /* their positions; each has a tone */
  gsize n_dots;
  const DyeSeed *seeds;
  guint n_seeds;
  guint n_picked; /* the parts that are found get the labels after this one */
  DyeLabel skin;  /* the picked part that its name says is skin, or 0 */
} DyePuzzle;

/* Fills in @labels, which are all 0, and returns the last one. Tiny details keep 0. */
guint dye_puzzle_solve (const DyePuzzle *puzzle, DyeLabel *labels);

/* Gives the dots the labels 1 and 2, where they hold together least. They may all get one. Returns
 * the logarithm of the odds that the two halves are one part all the same. */
float dye_puzzle_halve (const DyePuzzle *puzzle, DyeLabel *labels);

/* Replaces the @labels of the dots, up to @last_label, with the numbers of bands, from 1. Seeds
 * with different labels get different bands, and so do other dots unless they are very few. Returns
 * one more than the last number. */
guint dye_puzzle_mark_bands (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels);

/* Moves each dot, up to @rounds times, to the part that suits its colour and its neighbours best.
 * Dots without a label stay so, and the seeds keep theirs. */
void dye_puzzle_settle (const DyePuzzle *puzzle, guint last_label, int rounds, DyeLabel *labels);

/* For training: fills in the @clues for the dot @at being in the part @label, and returns how many
 * there are. Returns 0 if that part is not near the dot. */
guint dye_settling_find_clues (const DyeSettling *settling, guint32 at, DyeLabel label,
                               float *clues);
