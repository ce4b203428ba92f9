/* A list of effects, edited through a card for each step or as text. */
#pragma once

#include "effects/effects.h"
#include "widgets/controls.h"

typedef struct DyeEffectsEditor DyeEffectsEditor;

typedef enum
{
  DYE_EDIT_STEPS,  /* any effects */
  DYE_EDIT_MATRIX, /* one matrix expression, whose factors are the cards */
} DyeEditorKind;

/* The editor lives as long as its widget. @changed is called for the user's changes only. */
DyeEffectsEditor *dye_effects_editor_new (DyeEditorKind kind, DyeChanged changed, void *data);
GtkWidget *dye_effects_editor_widget (const DyeEffectsEditor *editor);

/* NULL and "" are no effects. */
void dye_effects_editor_set_text (DyeEffectsEditor *editor, const char *text);

/* The steps as they last made sense. A matrix editor has exactly one. */
const GPtrArray *dye_effects_editor_steps (const DyeEffectsEditor *editor);

/* Fails while what has been typed is unsound. The editor itself shows why. */
gboolean dye_effects_editor_check (const DyeEffectsEditor *editor, GError **error);
