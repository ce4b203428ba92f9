/* Spreading work over the machine's cores. */
#pragma once

#include <glib.h>

typedef gboolean (*DyeTask) (guint index, void *data, GError **error);

/* How many threads may work at once in this process; 0, the default, is one for each core. */
void dye_parallel_set_jobs (guint jobs);
guint dye_parallel_jobs (void);

/* Calls @task for each index below @count, and waits. After a failure no more are started, and the
 * error of the lowest index is given, if that task set one. Tasks must not touch a GIMP image. */
gboolean dye_parallel_for (guint count, DyeTask task, void *data, GError **error);

/* The same on the calling thread alone, for tasks that do. */
gboolean dye_serial_for (guint count, DyeTask task, void *data, GError **error);
