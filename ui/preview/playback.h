/* The controls under a preview that step through its frames and play them. They appear only when
 * there is something to play. */
#pragma once

#include "model/timeline.h"
#include "widgets/controls.h"

typedef struct DyePlayback DyePlayback;

/* It lives as long as its widget. @moved is called when something else is to be seen. */
DyePlayback *dye_playback_new (DyeChanged moved, void *data);
GtkWidget *dye_playback_widget (const DyePlayback *playback);

/* Takes over @timeline. If it has the same frames as the present one, the place in it is kept. */
void dye_playback_set_timeline (DyePlayback *playback, DyeTimeline *timeline);

/* NULL until one is set. */
const DyeTimeline *dye_playback_get_timeline (const DyePlayback *playback);

/* Says whether colours cycle, which makes even a still picture worth playing. */
void dye_playback_set_cycling (DyePlayback *playback, gboolean cycling);

/* How long it has played since it last stopped. */
guint64 dye_playback_get_milliseconds (const DyePlayback *playback);

/* The frame in view, or NULL for the whole picture. */
const DyeRect *dye_playback_get_area (const DyePlayback *playback);

void dye_playback_play (DyePlayback *playback);
void dye_playback_pause (DyePlayback *playback);
