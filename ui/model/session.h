/* A recipe as it is being edited: what is selected in it, and its history. */
#pragma once

#include "analysis/finder.h"
#include "commands/option.h"
#include "recolor/look.h"

/* What one undo step goes back to. */
typedef struct
{
  DyeRecipe *recipe; /* it has at least one variant, and all of them are written down */
  guint variant, part, entry;
  guint serial; /* each edit gives a number that no earlier one had */
} DyeState;

typedef struct
{
  DyeDocument *document; /* borrowed */
  DyeSpriteOptions options;
  DyeArtKind kind;
  DyeState now;
  guint frame;  /* the one that is drawn when frames are layers */
  GStrv locked; /* the names of the parts that Shuffle leaves alone; may be NULL */

  GPtrArray *past, *future; /* of DyeState */
  guint last_serial;
  guint saved_serial;  /* that of the state which was opened, or last saved to a file */
  const char *gesture; /* what the last edit was part of, while more of it may follow */
  gint64 gesture_time;

  /* These are made when they are first needed. See dye_session_sprite and dye_session_finder. */
  DyeSprite *tied;
  DyeRecipe *skeleton; /* the parts that the sprite was tied with */
  guint generation;    /* grows each time that pixels may mean something else */
  char *problem;       /* what in the recipe does not fit the document, or NULL */
  DyeFinder *finder;
} DyeSession;

/* What is to be drawn of a sprite. */
typedef struct
{
  const DyeRecipe *recipe;   /* gives the colours; its parts lie where the sprite's do */
  const DyeVariant *variant; /* NULL for the art as drawn */
  guint frame;               /* counts only when frames are layers */
  guint64 milliseconds;      /* how long the colours have been cycling */
} DyePose;

/* A sprite that could not be tied to the parts of the recipe is drawn as it is. */
DyeLook *dye_pose_look (const DyePose *pose, const DyeSprite *sprite);

/* Takes over @recipe, which dye_recipe_check has passed. The art is read as the options in
 * @arguments say, which may be NULL. */
DyeSession *dye_session_new (DyeDocument *document, DyeRecipe *recipe,
                             const DyeArguments *arguments);
void dye_session_free (DyeSession *session);

/* Keeps the locks and the kind of art with the image, so that its next session starts with them. */
void dye_session_remember_choices (const DyeSession *session);

/* Reads the art anew, with other options. Any easel must be made again. */
void dye_session_set_arguments (DyeSession *session, const DyeArguments *arguments);

/* Overrules what the finder takes the art for. The parts that there are stay as they are. */
void dye_session_set_kind (DyeSession *session, DyeArtKind kind);

/* Whether new parts are soft. Until there is a finder, only the recipe can tell. */
gboolean dye_session_is_painted (const DyeSession *session);

/* Starts afresh from the parts that are found in the art, with variants for them. Painted art gets
 * no parts. This is no undo step, and forgets those that there were. */
gboolean dye_session_propose (DyeSession *session, GError **error);

/* Starts an undo step; call it before each edit. Edits that name the same @gesture in quick
 * succession, such as the moves of a slider, are one step. */
void dye_session_begin (DyeSession *session, const char *gesture);

/* These do nothing when there is no such step. */
void dye_session_undo (DyeSession *session);
void dye_session_redo (DyeSession *session);

/* Whether closing would lose anything. */
gboolean dye_session_has_unsaved_edits (const DyeSession *session);

/* An edit: takes over @recipe in the stead of the present one. */
void dye_session_replace (DyeSession *session, DyeRecipe *recipe);

/* Positions past the end select the last. Another part starts at its main shade. */
void dye_session_select (DyeSession *session, guint variant, guint part);
void dye_session_select_entry (DyeSession *session, guint entry);

DyeVariant *dye_session_variant (const DyeSession *session);

/* NULL when there are no parts. */
DyePart *dye_session_part (const DyeSession *session);

/* The ramp that the selected variant lays last on @part. When it lays none that is the base, which
 * may be NULL. */
DyeRamp *dye_session_ramp (const DyeSession *session, const DyePart *part);

/* The effects that the selected variant gives @part, or NULL. */
DyeFilter *dye_session_effects (const DyeSession *session, const DyePart *part);

gboolean dye_session_is_locked (const DyeSession *session, const DyePart *part);
void dye_session_set_locked (DyeSession *session, const DyePart *part, gboolean locked);

/* The sprite that says what pixels mean. It knows only where the parts lie, so it outlasts edits of
 * ramps and variants. After a problem that it cannot work round, it has no parts. */
DyeSprite *dye_session_sprite (DyeSession *session);

/* What finds and corrects parts in this art. Borrowed. */
DyeFinder *dye_session_finder (DyeSession *session, GError **error);

/* The look of @variant, or with NULL of the art as drawn; of one frame, if frames are layers. Free
 * it before the next edit. */
DyeLook *dye_session_look (DyeSession *session, const DyeVariant *variant);

/* What @variant makes of each entry of the part at position @part, before the effects on the whole
 * picture. A part without a base has one colour here, which is its anchor. */
DyeRamp *dye_session_colors (DyeSession *session, const DyeVariant *variant, guint part);

/* The entry of the selected part that is nearest to its anchor, or 0 if it has no base. */
guint dye_session_main_entry (DyeSession *session);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSession, dye_session_free)
