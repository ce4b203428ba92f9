/* Exports: the shaders, helpers and settings that make an engine show an index map. To add an
 * engine, write ENGINE.c and templates/ENGINE/, and add a line to the table in export.c. */
#pragma once

#include "base/outputs.h"
#include "effects/effects.h"
#include "export/literal.h"
#include "indexmap/index-map.h"

/* What to export. All of it is borrowed. */
typedef struct
{
  const char *name; /* NAME in NAME.json */
  const char *folder;
  DyeOutputs *outputs;
  DyeReporter *reporter;

  const DyeIndexMap *map; /* its files have been given their names */

  const GPtrArray *steps; /* live effects; may be empty */
  gboolean example;
  gboolean renumber;

  /* An animation of the one matrix among the steps, when @from is not NULL. */
  const DyeMatrix *from;
  const char *warper;
  double duration;
} DyeExport;

typedef enum
{
  DYE_FILE_OWN,      /* named after the export, and always written */
  DYE_FILE_COMMON,   /* a name that the user may have taken: only ever replaces the export's own */
  DYE_FILE_SETTINGS, /* kept while it has each line from [params] on, as the engine adds ids */
} DyeFileRule;

/* A table of these ends with one that has no source. */
typedef struct
{
  const char *source; /* under templates/ */
  const char *path;   /* in the folder; itself a template */
  const char *each;   /* a key: the file is written as often as {{#key}} would be; may be NULL */
  DyeFileRule rule;
  const DyeSyntax *syntax; /* NULL for the target's */
} DyeTemplateFile;

typedef enum
{
  DYE_TARGET_ENGINE, /* a shader of ours reads packed planes, or plain pictures */
  DYE_TARGET_STRIP,  /* the user's shader reads grey planes */
  DYE_TARGET_SWAP,   /* the user's shader reads colours; the target writes every file itself */
} DyeTargetKind;

typedef struct
{
  const char *name;  /* for --target, and the folder of its README's template */
  const char *label; /* what a dialog calls it; marked with N_ () unless it is a product's name */
  DyeTargetKind kind;
  const DyeSyntax *syntax;
  const DyeTemplateFile *files; /* may be NULL */
  const char *const *words;     /* keys and their values for shared templates; may be NULL */
  gboolean animates;            /* it can play the animation that starts at DyeExport.from */

  /* Adds to the values in context.h, and writes what is not text. May be NULL. */
  gboolean (*prepare) (const DyeExport *export, JsonObject *context, GError **error);
} DyeTarget;

extern const DyeTarget dye_target_defold;
extern const DyeTarget dye_target_gamemaker;
extern const DyeTarget dye_target_glsl;
extern const DyeTarget dye_target_godot3;
extern const DyeTarget dye_target_godot4;
extern const DyeTarget dye_target_love;
extern const DyeTarget dye_target_phaser;
extern const DyeTarget dye_target_pixi;
extern const DyeTarget dye_target_renpy;
extern const DyeTarget dye_target_strip;
extern const DyeTarget dye_target_swap_columns;
extern const DyeTarget dye_target_swap_rows;
extern const DyeTarget dye_target_webgl;

/* All targets' names, and their labels in the same order. Both lists end with NULL. */
const char *const *dye_target_names (void);
const char *const *dye_target_labels (void);
const DyeTarget *dye_target_find (const char *name);

/* Writes the files of @target other than the images and the manifest. */
gboolean dye_export_write (const DyeExport *export, const DyeTarget *target, GError **error);

/* For targets: writes @file, which is relative to the folder. */
gboolean dye_export_write_image (const DyeExport *export, const char *file, const DyeImage *image,
                                 GError **error);

/* For targets: NAME followed by @ending, as a file's name. */
char *dye_export_name_file (const DyeExport *export, const char *ending);

/* For targets: the plane @index of @sheet, which an earlier run may have written. */
DyeImage *dye_export_read_plane (const DyeExport *export, const DyeMapSheet *sheet, guint index,
                                 GError **error);

/* For targets: the bytes of one of the context's images, which an earlier run may have written. */
GBytes *dye_export_encode_image (const DyeExport *export, JsonObject *image, GError **error);
