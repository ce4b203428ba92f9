/* Running a command on a stand-in for its document, to see what it would do. */
#pragma once

#include "commands/job.h"
#include "model/scene.h"

/* Gives the visible layers as they are @before and @after the command of @job, which must be one
 * that changes layers or makes a picture of the canvas. Nothing is changed or written. */
gboolean dye_rehearse (const DyeJob *job, DyeScene **before, DyeScene **after, GError **error);
