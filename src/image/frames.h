/* The frames of a sprite. An animation is a sheet: its frames are cells of one canvas, so that
 * recolouring, index maps and analysis all see one picture. Frames that are layers share the canvas
 * instead, and have a cell only in the sheet that is drawn of them. */
#pragma once

#include "image/pixels.h"

typedef struct DyeDocument DyeDocument;
typedef struct DyeLayer DyeLayer;

/* How long a frame lasts when nothing says so. */
#define DYE_FRAME_MILLISECONDS 100

/* Frames are lined up in rows of at most this many pixels. A mesh's texture is four times as wide,
 * and few graphics cards go past 8192. */
#define DYE_SHEET_WIDTH 2048

/* One whole picture, as a player would show it. */
typedef struct
{
  DyeRect rect; /* what it shows of the canvas */
  DyeRect cell; /* where it lies in the sheet, which is the canvas unless frames are layers */
  double milliseconds;

  /* The top-level layers that it shows, hidden or not: its own one last, after those that it is
   * combined with. When there are none, it shows all the art. */
  const DyeLayer *const *layers;
  guint n_layers;

  guint64 cycled; /* for how many milliseconds the colours that cycle have run when it starts */
} DyeFrame;

/* In the order of Aseprite's numbers. */
typedef enum
{
  DYE_PLAY_FORWARD,
  DYE_PLAY_REVERSE,
  DYE_PLAY_PING_PONG,
  DYE_PLAY_PING_PONG_REVERSE,
} DyePlayDirection;

/* A named run of frames. */
typedef struct
{
  char *name;
  guint first, last; /* counted from 0, and both in the run */
  DyePlayDirection direction;
  guint plays; /* 0 is for ever */
} DyeTag;

typedef enum
{
  DYE_FRAMES_STILL,  /* the canvas is the only frame */
  DYE_FRAMES_FILE,   /* the reader of an animated file has lined them up on the canvas */
  DYE_FRAMES_GRID,   /* the user's sheet is cut into cells */
  DYE_FRAMES_LAYERS, /* each top-level layer is one */
} DyeFramesKind;

/* One or more frames of one size. Counted by reference, and not changed once it is shared. */
typedef struct
{
  DyeFramesKind kind;
  guint count;
  DyeFrame *list;
  gint64 width, height; /* of the sheet; that of many layers may be too large to draw */
  GPtrArray *tags;      /* of DyeTag */
  guint plays;          /* how often the whole animation runs; 0 is for ever */
  gboolean are_apart;   /* the user wants a picture of each, and not the sheet or an animation */
  GPtrArray *layers;    /* what the frames' lists of layers point into; may be NULL */
} DyeFrames;

/* What the user says of a sprite's frames. All zeros leaves them as the file has them. */
typedef struct
{
  gboolean from_layers; /* the frames of an animated file count as its layers */
  gboolean as_strip;    /* they are wanted side by side, wherever they come from */
  int width, height;    /* of a grid's cells */
  gboolean guess_grid;
  int margin, spacing;
  double milliseconds; /* for every frame, instead of its own duration */
} DyeFrameOptions;

/* The frames of @document under @options, which may be NULL. @art lists the top-level layers that
 * are art, bottom first. The frames borrow the document's layers. */
DyeFrames *dye_frames_new (DyeDocument *document, const GPtrArray *art,
                           const DyeFrameOptions *options, GError **error);

/* For readers: @count frames lined up in rows, whose sheet is to be the canvas. The reader then
 * sets their durations and tags. Fails when that is past the limits. */
DyeFrames *dye_frames_new_for_file (int width, int height, guint count, GError **error);

/* A copy whose cells touch, in rows of at most @widest pixels. G_MAXINT makes a strip. */
DyeFrames *dye_frames_line_up (const DyeFrames *frames, int widest);

/* A copy with only the frames of the tag called @name, in the order in which they play. */
DyeFrames *dye_frames_pick_tag (const DyeFrames *frames, const char *name, GError **error);

DyeFrames *dye_frames_ref (DyeFrames *frames);
void dye_frames_unref (DyeFrames *frames);

/* Adds a tag that plays forward for ever. @first and @last must be frames. */
DyeTag *dye_frames_add_tag (DyeFrames *frames, const char *name, guint first, guint last);

/* How many frames one round of @tag shows, and which one it shows at @step. */
guint dye_tag_count_steps (const DyeTag *tag);
guint dye_tag_frame_at (const DyeTag *tag, guint step);

/* Whether @options make frames of the layers of @document. */
gboolean dye_frames_are_layers (const DyeDocument *document, const DyeFrameOptions *options);

/* Whether the names of the top-level layers are those of an animation, as when GIMP opens a GIF. */
gboolean dye_layers_look_like_frames (const DyeDocument *document);

/* The layer that @frame is made of, or NULL when frames are not layers. */
static inline const DyeLayer *
dye_frame_layer (const DyeFrame *frame)
{
  return frame->n_layers > 0 ? frame->layers[frame->n_layers - 1] : NULL;
}

/* What a picture of frame number @index is called: its layer's name, in which GIMP finds how long
 * it lasts, or a name like that. */
char *dye_frames_name (const DyeFrames *frames, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeFrames, dye_frames_unref)
