/* A recipe as it is being edited: what is selected in it, and its history. */
#pragma once

#include "commands/option.h"
#include "recolor/look.h"

typedef struct
{
  DyeRecipe *recipe; /* with every variant written down, and at least one */
  guint variant, part, entry;
} DyeState;

typedef struct
{
  DyeDocument *document; /* borrowed */
  DyeSpriteOptions options;
  DyeState now;

  GPtrArray *past, *future; /* of DyeState */
  const char *gesture;      /* of the last edit, while more of it may follow */
  gint64 gesture_time;

  /* Kept by dye_session_sprite. */
  DyeSprite *tied;
  DyeRecipe *skeleton;
  DyeSprite view;
  guint generation; /* grows when pixels may mean something else */
  char *problem;    /* what in the recipe does not fit the document, or NULL */
} DyeSession;

/* From --tolerance and --layers-as-frames. */
DyeSpriteOptions dye_sprite_options_read (const DyeArguments *arguments);

/* Takes over @recipe, which dye_recipe_check has passed. */
DyeSession *dye_session_new (DyeDocument *document, DyeRecipe *recipe,
                             const DyeSpriteOptions *options);
void dye_session_free (DyeSession *session);

/* Starts an undo step; call it before each edit. Edits that name the same @gesture in quick
 * succession, such as the moves of a slider, are one step. */
void dye_session_begin (DyeSession *session, const char *gesture);

/* Do nothing when there is no such step. */
void dye_session_undo (DyeSession *session);
void dye_session_redo (DyeSession *session);

/* An edit: takes over @recipe in the stead of the present one. */
void dye_session_replace (DyeSession *session, DyeRecipe *recipe);

/* Positions past the end select the last. Another part starts at its middle shade. */
void dye_session_select (DyeSession *session, guint variant, guint part);
void dye_session_select_entry (DyeSession *session, guint entry);

DyeVariant *dye_session_variant (const DyeSession *session);

/* NULL when there are no parts. */
DyePart *dye_session_part (const DyeSession *session);

/* The ramp that the selected variant lays last on @part; the base, or NULL, when it lays none. */
DyeRamp *dye_session_ramp (const DyeSession *session, const DyePart *part);

/* What an entry of @part, which has a base, becomes under the selected variant's ramps. */
DyeColor dye_session_color (const DyeSession *session, const DyePart *part, guint entry);

/* The sprite that says what pixels mean. It knows the parts' layers and bases only, so it outlasts
 * edits of ramps and variants. After a problem that it cannot work round, it has no parts. */
DyeSprite *dye_session_sprite (DyeSession *session);

/* The look of @variant, or with NULL of the art as drawn; of one frame, if layers are frames. Free
 * it before the next edit. */
DyeLook *dye_session_look (DyeSession *session, const DyeVariant *variant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSession, dye_session_free)
