/* A layered picture, as commands see it. GIMP's images and the program's files stand behind it. */
#pragma once

#include "image/blend.h"
#include "image/frames.h"
#include "image/ramp.h"
#include "image/sink.h"

typedef struct DyeOrigin DyeOrigin;

/* A layer or group. Owned by its document. */
struct DyeLayer
{
  char *name;
  char *source_name; /* of the layer that an effect made this one from, whose parts it shares */
  char *former_name; /* what it was called when the recipe was stored, if it has been renamed */
  DyeLayer *parent;
  GPtrArray *children; /* bottom first; NULL unless it is a group */
  guint index;         /* in the document's list of layers */
  DyeRect rect;        /* on the canvas, which it may overhang */
  gboolean visible;
  double opacity;
  DyeBlend blend;
  gboolean has_mask;
  gboolean has_filters; /* non-destructive ones, which only the host can draw */
  gboolean is_result;   /* made by recolor or index-map, and so not art */
  int id;               /* the number by which the host knows the layer */
};

typedef enum
{
  DYE_PLACE_RESULTS,   /* in the top group "Spritedye", as a layer that is not art */
  DYE_PLACE_NEW_IMAGE, /* on top of the one new image that this run opens */
  DYE_PLACE_ABOVE,     /* above the source, with its mode, opacity and mask; the source is hidden */
  DYE_PLACE_INTO,      /* into the source's own pixels; not for groups */
  DYE_PLACE_PALETTE,   /* a hidden layer on top, or in the stead of the source if there is one */
  DYE_PLACE_SELECTION, /* the picture's alpha becomes the selection */
  DYE_PLACE_CHANNEL,   /* its grey times its alpha becomes the hidden channel of that name */
} DyePlace;

/* A picture that a command is about to make. */
typedef struct
{
  const char *name;
  DyeRect rect; /* on the canvas */
  DyeFormat format;
  DyePlace place;
  const DyeLayer *source;
  gboolean hidden;
  const DyeFrames *frames; /* if the picture is their sheet, so that a file can animate it */
  const DyeFrame *frame;   /* if it shows one frame of the document: that one */
  double milliseconds;     /* if it is one frame: how long that lasts; 0 for the usual time */
} DyePictureRequest;

/* For @frame alone, which is a layer of a new image where it is not a file. */
static inline DyePictureRequest
dye_frame_request (const DyeFrame *frame, const char *name, DyeFormat format)
{
  return (DyePictureRequest){ name,           { 0, 0, frame->rect.width, frame->rect.height },
                              format,         DYE_PLACE_NEW_IMAGE,
                              .frame = frame, .milliseconds = frame->milliseconds };
}

/* Which layers to draw, and how to change their pixels first. */
typedef struct
{
  /* By layer index: whether the layer is drawn, and whether its pixels go through paint. */
  const gboolean *shown;
  const gboolean *painted;
  gboolean (*paint) (void *data, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
                     void *pixels, GError **error);
  void *data;
} DyeRepaint;

/* A variant that the host shows on one layer as a non-destructive filter. Reading and flattening
 * see through it. */
typedef struct
{
  const char *name;
  const char *recipe; /* the layer's parts with their masks, and one variant */
  int tolerance;
} DyeLiveFilter;

/* What the reader of a file keeps, so that the file can be written again with only its colours
 * changed. It is the first member of a struct that belongs to the format. */
struct DyeOrigin
{
  void (*free) (DyeOrigin *origin);
};

/* What a host implements. Only read and free are required. Every rect is on the canvas, and read
 * is only asked for one that lies inside the layer. */
typedef struct
{
  /* A layer's own pixels, without its opacity and mask. A host that has flatten is also asked for
   * groups, and gives their children blended. */
  gboolean (*read) (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                    DyeFormat format, void *pixels, GError **error);
  /* The places in the document's table of the same pixels. A host with a table has it. */
  void (*read_indices) (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                        guint8 *indices);
  void (*read_mask) (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                     guint8 *coverage);
  void (*read_channel) (DyeDocument *document, guint channel, const DyeRect *rect,
                        guint8 *coverage);
  void (*read_selection) (DyeDocument *document, const DyeRect *rect, float *coverage);

  /* The host's own compositor: a document of one layer, the repainted copy as the host shows it. */
  DyeDocument *(*flatten) (DyeDocument *document, const DyeRepaint *repaint, GError **error);

  /* Changes wait until commit, which makes them one undo step; discard drops them. A picture that
   * the document cannot hold, such as colour in an indexed image, goes to a new image. */
  DyeSink *(*add_picture) (DyeDocument *document, const DyePictureRequest *picture, GError **error);
  /* A non-destructive filter that applies @effects, a text in their grammar. */
  gboolean (*add_filter) (DyeDocument *document, const DyeLayer *layer, const char *name,
                          const char *effects, GError **error);
  /* Replaces the live filter of @layer; NULL only takes it off. */
  gboolean (*set_live_filter) (DyeDocument *document, const DyeLayer *layer,
                               const DyeLiveFilter *live, GError **error);
  void (*remove_layer) (DyeDocument *document, const DyeLayer *layer);
  void (*store_recipe) (DyeDocument *document, const char *text);
  void (*add_palette) (DyeDocument *document, const DyeRamp *ramp);
  void (*commit) (DyeDocument *document);
  void (*discard) (DyeDocument *document);

  /* Whether a layer that recolor or index-map made has been changed since. It reads the layer. */
  gboolean (*is_painted_on) (DyeDocument *document, const DyeLayer *result);

  /* Whether pictures went to a new image, so that save gives that one and none of the document's
   * own layers. */
  gboolean (*has_new_image) (DyeDocument *document);

  /* The document as it stands, as the bytes of an XCF file. */
  GBytes *(*save) (DyeDocument *document, GError **error);

  /* One of the host's own palettes, or NULL when none has that name; and all their names. */
  DyeRamp *(*find_palette) (DyeDocument *document, const char *name);
  GStrv (*list_palettes) (DyeDocument *document);

  /* The names of the other images that the host has open, and one of them, or NULL. */
  GStrv (*list_images) (DyeDocument *document);
  DyeDocument *(*open_image) (DyeDocument *document, const char *name);

  /* Text that a dialog keeps with the image under @key, or NULL. Keeping it takes effect at once,
   * and is no undo step. */
  char *(*recall) (DyeDocument *document, const char *key);
  void (*remember) (DyeDocument *document, const char *key, const char *text);

  void (*free) (DyeDocument *document);
} DyeDocumentClass;

/* The first member of a host's struct. Counted by reference. The fields are a snapshot from when
 * it was opened, which a commit does not update. */
struct DyeDocument
{
  const DyeDocumentClass *host;
  gatomicrefcount references;

  char *name; /* the sprite's: NAME in NAME-VARIANT.png */
  char *path; /* NULL when unsaved or made of several files */
  DyeRect canvas;
  DyeFormat format; /* the one that loses nothing */

  DyeFrames *frames; /* those of an animated file, or NULL; a sprite has the ones in force */
  DyeRamp *table;    /* an indexed picture's colours in their order, with their alpha; or NULL */
  DyeOrigin *origin; /* or NULL */
  DyeColor key;      /* the colour that is read as transparent; none while its alpha is 0 */

  DyeLayer *root;         /* a nameless group of the top-level layers, which cannot be read */
  GPtrArray *layers;      /* the root, then every layer, bottom first, a group before its own */
  const DyeLayer *active; /* the layer that the user chose, or NULL */
  GPtrArray *selected;    /* that one first, and the others that GIMP 3 lets the user choose */
  GPtrArray *channels;    /* the name of each channel */

  gboolean has_selection;
  gboolean holds_any_color; /* its layers can take any colour, so no new image is needed */
  gboolean is_partial;      /* loose files, which may be only some of the layers a recipe names */
  gboolean is_linear;       /* stores linear light */
  char *profile;            /* the name of a colour profile other than sRGB, or NULL */
  char *stored_recipe;      /* or NULL */
};

/* For hosts: a zeroed struct of @size bytes with no layers yet. */
void *dye_document_new (const DyeDocumentClass *host, gsize size, const char *name, int width,
                        int height);

/* For hosts: adds a visible, opaque, Normal layer on top of the others in @parent. */
DyeLayer *dye_document_add_layer (DyeDocument *document, DyeLayer *parent, const char *name,
                                  const DyeRect *rect, gboolean is_group);

DyeDocument *dye_document_ref (DyeDocument *document);
void dye_document_unref (DyeDocument *document);

/* How many frames its file has. */
static inline guint
dye_document_count_frames (const DyeDocument *document)
{
  return document->frames != NULL ? document->frames->count : 1;
}

/* The layer called @name in any letter case, or an error that suggests the nearest. */
const DyeLayer *dye_document_find_layer (const DyeDocument *document, const char *name,
                                         GError **error);

/* As dye_name_suggest, among the names of the layers. */
char *dye_document_suggest_layer (const DyeDocument *document, const char *wrong);

/* Reads any @rect of the canvas or beyond; what lies outside the layer is transparent, and so is
 * the key. */
gboolean dye_document_read (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                            DyeFormat format, void *pixels, GError **error);

/* The same into a new picture of 8 bits. */
DyeImage *dye_document_read_image (DyeDocument *document, const DyeLayer *layer,
                                   const DyeRect *rect, GError **error);

/* The places in the document's table of the pixels in @rect, which lies inside @layer. Returns
 * FALSE, and reads nothing, when the picture is not indexed or @layer is a group. */
gboolean dye_document_read_indices (DyeDocument *document, const DyeLayer *layer,
                                    const DyeRect *rect, guint8 *indices);

/* A new byte for each pixel of @layer's mask in @rect, which lies inside the layer; or NULL when
 * it has no mask. */
guint8 *dye_document_read_mask (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect);

/* Whether @layer simply lies over what is under it, whatever its opacity. */
gboolean dye_layer_blends_normally (const DyeLayer *layer);

/* Whether it does that without an opacity, a mask or filters of its own. */
gboolean dye_layer_is_plain (const DyeLayer *layer);

/* Whether the name or glob @pattern stands for @layer, or for the layer it was made from. */
gboolean dye_layer_matches (const DyeLayer *layer, const char *pattern);

/* Whether @layer is @ancestor or lies inside it. */
gboolean dye_layer_is_within (const DyeLayer *layer, const DyeLayer *ancestor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeDocument, dye_document_unref)
