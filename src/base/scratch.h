/* Hidden folders for the files that a run is still working on. A run holds the lock of each, which
 * tells the next run whether a folder that it finds is in use, or was left by a killed process. */
#pragma once

#include <glib.h>

typedef struct DyeScratch DyeScratch;

/* Makes a folder that only this user can enter inside @parent, and clears away those that killed
 * runs left there. A missing @parent is made, and removed again if it stays empty. On failure
 * errno is set. */
DyeScratch *dye_scratch_new (const char *parent);

const char *dye_scratch_path (const DyeScratch *scratch);

/* Removes the folder with all that is in it. */
void dye_scratch_free (DyeScratch *scratch);

/* Removes every scratch folder of this process, which is about to end without tidying up. */
void dye_scratch_abandon_all (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeScratch, dye_scratch_free)
