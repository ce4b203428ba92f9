/* Options: one table drives the command line, a procedure's arguments, --help and the dialogs. */
#pragma once

#include "base/error.h"

typedef enum
{
  DYE_OPTION_FLAG,
  DYE_OPTION_INTEGER,
  DYE_OPTION_NUMBER,
  DYE_OPTION_TEXT,
  DYE_OPTION_CHOICE,
  DYE_OPTION_SIZE,    /* WxH */
  DYE_OPTION_COLOR,   /* a colour, or one of the words in choices */
  DYE_OPTION_LAYER,   /* a layer's name; as a procedure's own argument, a drawable */
  DYE_OPTION_IMAGE,   /* the name of another image that is open in GIMP */
  DYE_OPTION_VARIANT, /* a variant's name */
  DYE_OPTION_EFFECTS, /* text in the effects grammar */
  DYE_OPTION_FILE,    /* to read */
  DYE_OPTION_NEW_FILE,
  DYE_OPTION_FOLDER,
} DyeOptionKind;

typedef enum
{
  DYE_OPTION_REQUIRED = 1 << 0, /* the program then ignores the fallback, where a dialog starts */
  DYE_OPTION_REPEATABLE = 1 << 1,
  DYE_OPTION_NO_DIALOG = 1 << 2, /* for scripts and the command line */
  DYE_OPTION_RARE = 1 << 3,      /* folded away in a dialog */
  DYE_OPTION_OF_IMAGE = 1 << 4,  /* describes one image, so a dialog remembers it with that image */
} DyeOptionFlags;

/* A table of these ends with one that has no name. Labels and help are marked with N_ (). */
typedef struct
{
  const char *name; /* without the dashes */
  char letter;      /* of the short form, or 0 */
  DyeOptionKind kind;
  DyeOptionFlags flags;
  const char *placeholder; /* FILE in "--recipe FILE" */
  const char *label;       /* beside its widget, with a mnemonic */
  const char *help;        /* one line, for --help and the tooltip */
  const char *fallback;    /* the default, as it would be typed; may be NULL */
  double minimum, maximum; /* of an integer or number */

  /* NULL-terminated; a function, so that the list can come from another table. */
  const char *const *(*choices) (void);

  /* What a dialog calls each of those, in their order. Without it the words themselves show.
   * Where it is the shorter list, a dialog leaves the last choices out. */
  const char *const *(*choice_labels) (void);

  /* What a dialog shows while the option has no value, such as N_ ("Automatic"). */
  const char *unset_label;
} DyeOption;

static inline gboolean
dye_option_has_control (const DyeOption *option)
{
  return (option->flags & DYE_OPTION_NO_DIALOG) == 0 && option->label != NULL;
}

/* The values given for some options. Each was checked against its option when it was set. */
typedef struct DyeArguments DyeArguments;

/* Keeps a reference to @options, an array of const DyeOption pointers. */
DyeArguments *dye_arguments_new (GPtrArray *options);
DyeArguments *dye_arguments_copy (const DyeArguments *arguments);
void dye_arguments_free (DyeArguments *arguments);

/* The option called @name, or NULL when the command has none. */
const DyeOption *dye_arguments_find (const DyeArguments *arguments, const char *name);

/* Sets a value as it would be typed ("" for a flag), or adds one to a repeatable option. */
gboolean dye_arguments_set (DyeArguments *arguments, const char *name, const char *value,
                            GError **error);
void dye_arguments_unset (DyeArguments *arguments, const char *name);

/* Sets the options in @words and returns the other words. */
GStrv dye_arguments_parse (DyeArguments *arguments, const char *const *words, GError **error);

/* Sets the options in @line, which is quoted as in a shell and holds nothing else. */
gboolean dye_arguments_parse_line (DyeArguments *arguments, const char *line, GError **error);

/* The line that dye_arguments_parse_line reads back. */
char *dye_arguments_print (const DyeArguments *arguments);

/* Whether the option was given. This is how a flag is read. */
gboolean dye_arguments_has (const DyeArguments *arguments, const char *name);

/* These give the value, else the option's default, else NULL or 0. Strings are borrowed. */
const char *dye_arguments_text (const DyeArguments *arguments, const char *name);
int dye_arguments_integer (const DyeArguments *arguments, const char *name);
double dye_arguments_number (const DyeArguments *arguments, const char *name);
gboolean dye_arguments_size (const DyeArguments *arguments, const char *name, int *width,
                             int *height);

/* Every value of a repeatable option, NULL-terminated; never NULL itself. */
const char *const *dye_arguments_list (const DyeArguments *arguments, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeArguments, dye_arguments_free)
