#include "base/parallel.h"

typedef struct
{
  DyeTask task;
  void *data;
  guint count;
  guint next;
  guint failed;
  guint working; /* threads, the caller's included */
  GError *error;
} Work;

static GMutex lock;
static guint most_jobs;
static guint extra_threads; /* at work now, so that nested loops do not multiply them */

void
dye_parallel_set_jobs (guint jobs)
{
  most_jobs = jobs;
}

guint
dye_parallel_jobs (void)
{
  static gsize n_cores;

  if (g_once_init_enter (&n_cores))
    g_once_init_leave (&n_cores, g_get_num_processors ());
  return most_jobs > 0 ? most_jobs : (guint) n_cores;
}

static void *
work_through (void *data)
{
  Work *work = data;

  g_mutex_lock (&lock);
  while (work->next < work->count && work->failed == work->count)
    {
      const guint index = work->next++;
      g_autoptr (GError) error = NULL;

      g_mutex_unlock (&lock);
      const gboolean done = work->task (index, work->data, &error);
      g_mutex_lock (&lock);

      if (!done && index < work->failed)
        {
          g_clear_error (&work->error);
          work->error = g_steal_pointer (&error);
          work->failed = index;
        }
    }

  /* The core is free at once, for loops inside the tasks that are still running. */
  if (--work->working > 0)
    extra_threads--;
  g_mutex_unlock (&lock);
  return NULL;
}

gboolean
dye_parallel_for (guint count, DyeTask task, void *data, GError **error)
{
  const guint jobs = dye_parallel_jobs ();
  Work work = { .task = task, .data = data, .count = count, .failed = count, .working = 1 };
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  g_mutex_lock (&lock);
  for (; work.working < count && extra_threads + 1 < jobs; work.working++, extra_threads++)
    {
      GThread *thread = g_thread_try_new ("spritedye", work_through, &work, NULL);

      if (thread == NULL)
        break;
      g_ptr_array_add (threads, thread);
    }
  g_mutex_unlock (&lock);

  work_through (&work);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);

  if (work.error != NULL)
    g_propagate_error (error, work.error);
  return work.failed == count;
}

gboolean
dye_serial_for (guint count, DyeTask task, void *data, GError **error)
{
  for (guint i = 0; i < count; i++)
    if (!task (i, data, error))
      return FALSE;
  return TRUE;
}
