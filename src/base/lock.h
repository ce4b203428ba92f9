/* Locks between processes, by which runs that read a file and then replace it take turns. The
 * system ends a lock when its process ends, however that happens. */
#pragma once

#include "base/reporter.h"

typedef struct DyeLock DyeLock;

/* Waits until no other run holds @folder, and holds it. The wait can be cancelled through
 * @reporter. A missing folder is made, and removed again with the lock if it is still empty. */
DyeLock *dye_lock_folder (const char *folder, DyeReporter *reporter, GError **error);

/* The same without waiting. On failure errno is set, to EAGAIN if another run holds the folder. */
DyeLock *dye_lock_try_folder (const char *folder);

/* FALSE on a file system that has no locks, where every run gets one at once. */
gboolean dye_lock_is_exclusive (const DyeLock *lock);

/* Whether @name is that of the hidden file which a folder has while it is held. */
gboolean dye_lock_owns_name (const char *name);

void dye_lock_free (DyeLock *lock);

/* Frees every lock of this process, which is about to end without tidying up. */
void dye_lock_abandon_all (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeLock, dye_lock_free)
