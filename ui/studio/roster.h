/* What the lists of parts, ramps and variants have in common: names, and the buttons and keys that
 * add, duplicate, rename and delete. */
#pragma once

#include "studio/studio.h"
#include "widgets/painted-cell.h"

enum
{
  DYE_ROSTER_NAME,
  DYE_ROSTER_ROW,
};

/* Texts are marked with N_ (). A list without duplicate or more has no such button. */
typedef struct
{
  const char *title; /* with a mnemonic */
  const char *add_tip, *duplicate_tip, *rename_tip, *delete_tip, *more_tip;
  void (*add) (DyeStudio *studio, GtkWidget *button);
  void (*duplicate) (DyeSession *session);
  gboolean (*rename) (DyeSession *session, const char *name, GError **error);
  void (*remove) (DyeSession *session);
  void (*more) (DyeStudio *studio, GtkWidget *button); /* NULL opens its menu at the pointer */
} DyeRosterClass;

typedef struct
{
  const DyeRosterClass *kind;
  DyeStudio *studio;
  GtkBuilder *builder;
  GtkWidget *view; /* a tree view or an icon view */
  GtkListStore *store;
  guint selected;
} DyeRoster;

typedef enum
{
  DYE_CAN_ADD = 1 << 0,
  DYE_CAN_DUPLICATE = 1 << 1,
  DYE_CAN_RENAME = 1 << 2,
  DYE_CAN_DELETE = 1 << 3,
  DYE_CAN_MORE = 1 << 4,
  DYE_CAN_ALL = (1 << 5) - 1,
} DyeRosterAbilities;

/* Fills the box @header of studio.ui, and gives its view @view a model. The roster lives as long
 * as the view. */
DyeRoster *dye_roster_new (const DyeRosterClass *kind, DyeStudio *studio, const char *header,
                           const char *view);

/* Adds a column to a tree view: the names if @paint is NULL. Returns its cell. */
GtkCellRenderer *dye_roster_add_column (DyeRoster *roster, DyePaintCell paint, void *data);

/* @named holds structs whose first member is their name. @selected may be past its end. */
void dye_roster_show (DyeRoster *roster, const GPtrArray *named, guint selected,
                      DyeRosterAbilities abilities);

/* The row that the view's own selection is on, or -1. */
int dye_roster_get_selection (const DyeRoster *roster);

void dye_roster_start_rename (DyeRoster *roster);
