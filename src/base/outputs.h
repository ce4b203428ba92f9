/* The files that one run writes. Each appears whole or not at all. Safe to use from threads. */
#pragma once

#include "base/reporter.h"

typedef struct DyeOutputs DyeOutputs;
typedef struct DyeFile DyeFile;

DyeOutputs *dye_outputs_new (void);

/* Drops every file that has not been put in place. */
void dye_outputs_free (DyeOutputs *outputs);

/* Records a file that the run reads: it may not be overwritten, and --depfile lists it. */
void dye_outputs_add_input (DyeOutputs *outputs, const char *path);
gboolean dye_outputs_is_input (DyeOutputs *outputs, const char *path);
void dye_outputs_allow_overwrite (DyeOutputs *outputs);

/* By default files wait for dye_outputs_commit, so that a failure leaves none. After this call
 * each is put in place as it is closed, for runs that write thousands. */
void dye_outputs_set_eager (DyeOutputs *outputs);

/* Keeps other runs that ask for @folder waiting until this one's files are in place or dropped, so
 * that it can read a file there and replace it. A run holds one folder at most. */
gboolean dye_outputs_hold_folder (DyeOutputs *outputs, const char *folder, DyeReporter *reporter,
                                  GError **error);

/* Reserves @path before anything is written. It fails when the path is an input, or equals another
 * output's ignoring case. Opening a path that was not claimed claims it. */
gboolean dye_outputs_claim (DyeOutputs *outputs, const char *path, GError **error);

/* The same for threads that claim in no fixed order: files are listed by @rank first. */
gboolean dye_outputs_claim_ranked (DyeOutputs *outputs, const char *path, guint rank,
                                   GError **error);

/* Starts the file @path. A missing folder is made, and stays only if a file is put into it. */
DyeFile *dye_outputs_open (DyeOutputs *outputs, const char *path, GError **error);
gboolean dye_file_write (DyeFile *file, const void *data, gsize size, GError **error);
gboolean dye_file_close (DyeFile *file, GError **error);

/* A file that was not closed is dropped. */
void dye_file_free (DyeFile *file);

/* Opens, writes and closes. */
gboolean dye_outputs_write (DyeOutputs *outputs, const char *path, const void *data, gsize size,
                            GError **error);

/* Puts the waiting files in place. One whose bytes are already there keeps its time stamp. */
gboolean dye_outputs_commit (DyeOutputs *outputs, GError **error);

/* Writes the output @path: a rule for make or ninja, by which the files closed so far depend on
 * the inputs. */
gboolean dye_outputs_write_depfile (DyeOutputs *outputs, const char *path, GError **error);

/* Makes @target the rule's only target, for builds that track a stamp file. May be NULL. */
void dye_outputs_set_depfile_target (DyeOutputs *outputs, const char *target);

/* The files put in place, in the order they were claimed. */
GStrv dye_outputs_list (DyeOutputs *outputs);

/* The same with those that are still waiting. */
GStrv dye_outputs_list_closed (DyeOutputs *outputs);

/* The waiting files that are new, or differ from those that they will replace. */
GStrv dye_outputs_list_changing (DyeOutputs *outputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeOutputs, dye_outputs_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeFile, dye_file_free)
