/* Sending a command's pictures where its options say: into GIMP, or to files. */
#pragma once

#include "commands/job.h"
#include "formats/image/image-file.h"
#include "recolor/look.h"

/* --output and --new-image, for commands that return a layer. */
extern const DyeOption dye_picture_options[];

/* --strip. */
extern const DyeOption dye_strip_options[];

/* What a variant, or a filter, does to colours. Each borrows its argument. */
DyeRecoloring dye_recoloring_of_look (const DyeLook *look);
DyeRecoloring dye_recoloring_of_filter (const DyeFilter *filter);

/* The format that the extension of @path names, or else that of the job's input. */
const DyeImageFormat *dye_job_format_of (const DyeJob *job, const char *path);

/* A sink for @picture: the file named by --output, or else a layer of the job's document. A file's
 * extension says what it is, and a PNG is animated if the art came from an animated file. */
DyeSink *dye_job_add_picture (DyeJob *job, const DyePictureRequest *picture, GError **error);

/* The same for a picture of the whole art that differs from it only by @recoloring, which the sink
 * borrows. The art's own file is then written again in the new colours, if --output is of its
 * format. @recoloring may be NULL. */
DyeSink *dye_job_add_recolored (DyeJob *job, const DyePictureRequest *picture,
                                const DyeRecoloring *recoloring, GError **error);

/* The same for number @frame, from 0, of @n_frames pictures of one size, which are made in order.
 * On disk they are numbered PNG files, one animation if the extension is that of one, or with
 * --strip one row. @path overrides --output if it is not NULL. */
DyeSink *dye_job_add_frame (DyeJob *job, const DyePictureRequest *picture, const char *path,
                            guint frame, guint n_frames, GError **error);

/* A sink for the file @path, of a picture that is no copy of the art. It is an animation if
 * @picture has frames. */
DyeSink *dye_job_add_file (DyeJob *job, const char *path, const DyePictureRequest *picture,
                           GError **error);

/* "walk.png" becomes "walk-001.png" for frame 0. */
char *dye_frame_path (const char *path, guint frame, guint n_frames);
