/* What the effect commands share: choosing what to read, and where the result goes. */
#pragma once

#include "commands/effects/effect-steps.h"
#include "commands/pictures.h"

/* --layer, --in-place and --as-filter. */
extern const DyeOption dye_source_options[];

/* The tables of options that every effect command has. */
#define DYE_EFFECT_OPTIONS                                                                         \
  dye_source_options, dye_frame_options, dye_picture_options, dye_strip_options

/* Runs a command that makes one picture, or one for each layer, from dye_command_steps. */
gboolean dye_job_run_effects (DyeJob *job, GError **error);

/* The same with other @steps. */
gboolean dye_job_apply_steps (DyeJob *job, GPtrArray *steps, GError **error);

/* Gives the steps of number @frame, from 0. */
typedef GPtrArray *(*DyeFrameSteps) (guint frame, const void *data);

/* Makes @n_frames pictures of one source, each with its own steps. */
gboolean dye_job_animate (DyeJob *job, guint n_frames, DyeFrameSteps steps, const void *data,
                          GError **error);
