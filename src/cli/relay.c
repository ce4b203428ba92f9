#include "cli/relay.h"

#include "cli/call.h"

#include <stdio.h>

#define TAG "spritedye-relay "

/* The letter after the tag. Then come a digit, and text with C's escapes. */
typedef enum
{
  LINE_START = 's',
  LINE_MESSAGE = 'm', /* the digit is a DyeMessageKind */
  LINE_PROGRESS = 'p',
  LINE_REPORT = 'r',
  LINE_FAILED = 'f', /* the digit is a DyeError */
  LINE_DONE = 'd',
} LineKind;

typedef struct
{
  DyeReporter parent;
  gint64 next_progress;
  gboolean is_heard;
} Speaker;

gboolean
dye_relay_write_request (const char *folder, const char *const *words, GError **error)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (g_variant_new_bytestring_array (words, -1));
  g_autofree char *path = g_build_filename (folder, DYE_RELAY_REQUEST, NULL);

  return g_file_set_contents_full (path, g_variant_get_data (request),
                                   (gssize) g_variant_get_size (request), G_FILE_SET_CONTENTS_NONE,
                                   0600, error);
}

void
dye_relay_hear (DyeAnswer *answer, const char *line)
{
  if (!g_str_has_prefix (line, TAG) || strlen (line) < strlen (TAG) + 2)
    return;

  const LineKind kind = (guchar) line[strlen (TAG)];
  const int digit = g_ascii_digit_value (line[strlen (TAG) + 1]);
  g_autofree char *said = g_strcompress (line + strlen (TAG) + 2);
  g_auto (GStrv) pieces = g_strsplit (said, answer->unsaid, -1);
  g_autofree char *text = g_strjoinv ("", pieces);

  answer->has_started = TRUE;
  answer->has_ended = kind == LINE_FAILED || kind == LINE_DONE;
  if (kind == LINE_MESSAGE)
    dye_report (answer->reporter, digit, "%s", text);
  else if (kind == LINE_PROGRESS)
    answer->progress = g_ascii_strtod (text, NULL);
  else if (kind == LINE_REPORT)
    g_string_append (answer->report, text);
  else if (kind == LINE_FAILED)
    g_set_error_literal (&answer->error, DYE_ERROR, digit, text);
}

/* Returns whether the program still listens. The line break in front ends whatever else was
 * printed. */
static gboolean
say (LineKind kind, int digit, const char *text)
{
  g_autofree char *escaped = g_strescape (text, NULL);

  return printf ("\n" TAG "%c%d%s\n", kind, digit, escaped) > 0 && fflush (stdout) == 0;
}

static void
say_message (G_GNUC_UNUSED DyeReporter *reporter, DyeMessageKind kind, const char *text)
{
  say (LINE_MESSAGE, kind, text);
}

static gboolean
say_progress (DyeReporter *reporter, double fraction)
{
  Speaker *speaker = (Speaker *) reporter;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (speaker->is_heard && g_get_monotonic_time () >= speaker->next_progress)
    {
      speaker->is_heard = say (LINE_PROGRESS, 0, g_ascii_dtostr (number, sizeof number, fraction));
      speaker->next_progress = g_get_monotonic_time () + 50 * G_TIME_SPAN_MILLISECOND;
    }
  return speaker->is_heard;
}

static char *
read_relay_file (const char *name, gsize *size, GError **error)
{
  const char *folder = g_getenv (DYE_RELAY_VARIABLE);
  g_autofree char *path = g_build_filename (folder != NULL ? folder : "", name, NULL);
  char *contents = NULL;

  g_file_get_contents (path, &contents, size, error);
  return contents;
}

static DyeCall *
read_request (GError **error)
{
  gsize size;
  g_autofree char *data = read_relay_file (DYE_RELAY_REQUEST, &size, error);

  if (data == NULL)
    return NULL;

  g_autoptr (GVariant) request = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING_ARRAY, data, size, TRUE, NULL, NULL));
  g_autofree const char **words = g_variant_get_bytestring_array (request, NULL);
  return dye_call_parse (words, error);
}

gboolean
dye_relay_is_serving (void)
{
  return g_getenv (DYE_RELAY_VARIABLE) != NULL;
}

void
dye_relay_serve (DyeOpenImage open_image)
{
  Speaker speaker = { { say_message, say_progress }, .is_heard = say (LINE_START, 0, "") };
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeCall) call = speaker.is_heard ? read_request (&error) : NULL;
  g_autoptr (DyeJob) job =
      call != NULL ? dye_call_new_job (call, open_image, &speaker.parent, &error) : NULL;

  if (job != NULL)
    {
      dye_job_run (job, &error);
      say (LINE_REPORT, 0, job->report->str);
      /* The program may end GIMP at the last line, so unfinished files go first. */
      g_clear_pointer (&job, dye_job_free);
    }
  if (error != NULL)
    say (LINE_FAILED, error->domain == DYE_ERROR ? error->code : DYE_ERROR_INPUT, error->message);
  else
    say (LINE_DONE, 0, "");
}

char *
dye_relay_read_log (void)
{
  char *log = read_relay_file (DYE_RELAY_LOG, NULL, NULL);

  return log != NULL ? log : g_strdup ("");
}
