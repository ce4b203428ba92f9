/* One option's control in a form. */
#pragma once

#include "commands/command.h"
#include "image/document.h"
#include "widgets/effects-editor.h"

typedef struct
{
  const DyeCommand *command;
  DyeDocument *document;
  DyeArguments *arguments;
  DyeChanged changed;
  void *data;
} DyeFieldContext;

typedef struct
{
  const DyeFieldContext *context;
  const DyeOption *option;
  GError *error;    /* why the option did not take what the control holds */
  GtkWidget *input; /* where the focus goes when the value is missing; may be NULL */

  DyeEffectsEditor *editor;      /* of an option that holds effects */
  const DyeParameter *parameter; /* of an option that is an effect's parameter */
  DyeValue value;
} DyeField;

/* Adds the control of @option to @rows. The field must outlive it. */
DyeField *dye_field_new (const DyeFieldContext *context, const DyeOption *option, GtkWidget *rows);
void dye_field_free (DyeField *field);
