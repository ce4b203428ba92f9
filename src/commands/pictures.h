/* Sending a command's pictures where its options say: into GIMP, or to PNG files. */
#pragma once

#include "commands/job.h"

/* --output and --new-image, for commands that return a layer. */
extern const DyeOption dye_picture_options[];

/* --strip. */
extern const DyeOption dye_strip_options[];

/* A sink for @picture: the file named by --output, or else a layer of the job's document. */
DyeSink *dye_job_add_picture (DyeJob *job, const DyePictureRequest *picture, GError **error);

/* The same for number @frame, from 0, of @n_frames pictures of one size, which are made in order.
 * On disk they are numbered files, or with --strip one file of them side by side. @path overrides
 * --output if it is not NULL. */
DyeSink *dye_job_add_frame (DyeJob *job, const DyePictureRequest *picture, const char *path,
                            guint frame, guint n_frames, GError **error);

/* The same for a command that writes files whatever its --output is. @strip holds the frames
 * between calls, starts as NULL, and is the caller's to unref. */
DyeSink *dye_job_add_frame_file (DyeJob *job, const DyePictureRequest *picture, const char *path,
                                 guint frame, guint n_frames, DyeImage **strip, GError **error);

/* "walk.png" becomes "walk-001.png" for frame 0. */
char *dye_frame_path (const char *path, guint frame, guint n_frames);
