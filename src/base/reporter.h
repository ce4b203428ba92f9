/* How work speaks to its user while it runs. */
#pragma once

#include "base/error.h"

typedef struct DyeReporter DyeReporter;

typedef enum
{
  DYE_MESSAGE_NOTE,
  DYE_MESSAGE_WARNING,
  DYE_MESSAGE_ERROR, /* of one input among several, after which the work goes on */
} DyeMessageKind;

/* Embedded in a host's own struct. The functions below take NULL for silence. They call these
 * under a lock, on the caller's thread, so threads that work on a GIMP image must not report. */
struct DyeReporter
{
  void (*message) (DyeReporter *reporter, DyeMessageKind kind, const char *text);

  /* Returns FALSE to cancel. May be NULL. */
  gboolean (*progress) (DyeReporter *reporter, double fraction);
};

void dye_report (DyeReporter *reporter, DyeMessageKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

#define dye_note(reporter, ...) dye_report (reporter, DYE_MESSAGE_NOTE, __VA_ARGS__)
#define dye_warn(reporter, ...) dye_report (reporter, DYE_MESSAGE_WARNING, __VA_ARGS__)

/* Fails with DYE_ERROR_CANCELLED when the user has asked to stop. */
gboolean dye_progress (DyeReporter *reporter, double done, double total, GError **error);
