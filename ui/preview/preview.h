/* The preview: a scene with zoom, pan, before and after, and its frames played. */
#pragma once

#include "preview/playback.h"

typedef struct DyePreview DyePreview;

/* What the owner of a preview hears of. Each function may be NULL. */
typedef struct
{
  /* A pixel of the scene was clicked; with the button that opens menus, if @wants_menu. */
  void (*clicked) (DyePoint pixel, gboolean wants_menu, void *data);

  /* The brush was put on these DyePoints of the scene. The right button, or Alt, @erases. */
  void (*stroked) (const GArray *pixels, gboolean erases, void *data);

  /* Playback has gone to another frame or time, which may need another scene. */
  DyeChanged moved;
  void *data;
} DyePreviewListener;

/* The preview lives as long as its widget. */
DyePreview *dye_preview_new (void);
GtkWidget *dye_preview_widget (const DyePreview *preview);
DyePlayback *dye_preview_playback (const DyePreview *preview);

/* Keeps references. Either may be NULL. */
void dye_preview_show (DyePreview *preview, DyeScene *before, DyeScene *after);

void dye_preview_listen (DyePreview *preview, const DyePreviewListener *listener);

/* With the brush, clicks and drags on the picture are strokes, and the middle button pans. */
void dye_preview_set_brush (DyePreview *preview, gboolean has_brush);
