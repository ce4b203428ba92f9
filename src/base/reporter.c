#include "base/reporter.h"

static GRecMutex lock;

void
dye_report (DyeReporter *reporter, DyeMessageKind kind, const char *format, ...)
{
  va_list arguments;

  if (reporter == NULL)
    return;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_rec_mutex_lock (&lock);
  reporter->message (reporter, kind, text);
  g_rec_mutex_unlock (&lock);
}

gboolean
dye_progress (DyeReporter *reporter, double done, double total, GError **error)
{
  if (reporter == NULL || reporter->progress == NULL)
    return TRUE;

  g_rec_mutex_lock (&lock);
  const gboolean go_on = reporter->progress (reporter, total > 0 ? done / total : 1);
  g_rec_mutex_unlock (&lock);

  if (!go_on)
    g_set_error_literal (error, DYE_ERROR, DYE_ERROR_CANCELLED, _ ("Cancelled."));
  return go_on;
}
