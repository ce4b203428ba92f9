/* Ren'Py's warpers, which say how an animation is paced. */
#pragma once

#include <glib.h>

/* Their names, NULL-terminated. The first are "linear", "ease", "easein" and "easeout". */
const char *const *dye_warpers (void);

/* What a dialog calls those four. The others are for scripts. */
const char *const *dye_warper_labels (void);

/* How much is done at @time, from 0 to 1, under one of them. Some overshoot. */
double dye_warp (const char *warper, double time);
