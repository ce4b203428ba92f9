#include "commands/variants/bake-reports.h"

struct DyeReports
{
  DyeReporter *target;
  guint n_sprites;
  double n_done; /* under the reporters' lock */

  GMutex lock;
  GHashTable *said;
};

typedef struct
{
  DyeMessageKind kind;
  char *text;
} Message;

typedef struct
{
  DyeReporter parent;
  DyeReports *reports;
  double fraction;
  GArray *messages;
} Relay;

DyeReports *
dye_reports_new (DyeReporter *target, guint n_sprites)
{
  DyeReports *reports = g_new (DyeReports, 1);

  *reports = (DyeReports){ target, n_sprites,
                           .said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_mutex_init (&reports->lock);
  return reports;
}

void
dye_reports_free (DyeReports *reports)
{
  g_mutex_clear (&reports->lock);
  g_hash_table_unref (reports->said);
  g_free (reports);
}

static void
hold_message (DyeReporter *reporter, DyeMessageKind kind, const char *text)
{
  const Message message = { kind, g_strdup (text) };

  g_array_append_val (((Relay *) reporter)->messages, message);
}

static gboolean
pass_progress_on (DyeReporter *reporter, double fraction)
{
  Relay *relay = (Relay *) reporter;
  DyeReports *reports = relay->reports;

  reports->n_done += fraction - relay->fraction;
  relay->fraction = fraction;
  return dye_progress (reports->target, reports->n_done, reports->n_sprites, NULL);
}

DyeReporter *
dye_reports_begin (DyeReports *reports)
{
  Relay *relay = g_new (Relay, 1);

  *relay = (Relay){ { hold_message, pass_progress_on },
                    reports,
                    .messages = g_array_new (FALSE, FALSE, sizeof (Message)) };
  return &relay->parent;
}

gboolean
dye_reports_end (DyeReporter *reporter, gboolean is_heard, GError **error)
{
  g_autofree Relay *relay = (Relay *) reporter;
  g_autoptr (GArray) messages = relay->messages;
  DyeReports *reports = relay->reports;

  g_mutex_lock (&reports->lock);
  for (guint i = 0; i < messages->len; i++)
    {
      const Message *message = &g_array_index (messages, Message, i);

      if (is_heard && g_hash_table_add (reports->said, g_strdup (message->text)))
        dye_report (reports->target, message->kind, "%s", message->text);
      g_free (message->text);
    }
  g_mutex_unlock (&reports->lock);
  return dye_progress (reporter, 1, 1, error);
}
