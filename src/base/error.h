/* The one error domain, and the limits past which work is refused. */
#pragma once

#include "config.h"

#include <glib.h>
#include <glib/gi18n-lib.h>

#define DYE_MAX_SIDE 32768
#define DYE_MAX_PIXELS ((gint64) 1 << 28)
#define DYE_MAX_ENTRIES 256
#define DYE_MAX_PAGES 256
#define DYE_MAX_VARIANTS 65536
#define DYE_MAX_FRAMES 65536
#define DYE_MAX_FILE_SIZE ((gsize) 16 << 20)
#define DYE_MAX_NESTING 64

#define DYE_ERROR (dye_error_quark ())

typedef enum
{
  DYE_ERROR_INPUT, /* bad art, recipe or file, or a failed check: exit status 1 */
  DYE_ERROR_USAGE, /* a wrong command line: exit status 2 */
  DYE_ERROR_CANCELLED,
  DYE_ERROR_UNMATCHED, /* no part of the recipe is in the sprite: exit status 1 */
} DyeError;

GQuark dye_error_quark (void);

/* Set @error and return FALSE, so that a check reads `return dye_fail (error, ...)`. A message is
 * one or more whole sentences, which name the cause and say what to do. */
#define dye_fail(error, ...) (g_set_error (error, DYE_ERROR, DYE_ERROR_INPUT, __VA_ARGS__), FALSE)
#define dye_fail_usage(error, ...)                                                                 \
  (g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE, __VA_ARGS__), FALSE)

/* The same for a function that returns a pointer. */
#define dye_fail_null(error, ...)                                                                  \
  (g_set_error (error, DYE_ERROR, DYE_ERROR_INPUT, __VA_ARGS__), NULL)

/* Refuses a picture that is empty or past the limits. */
gboolean dye_check_size (gint64 width, gint64 height, GError **error);

/* Starts the message of @error with "@where: ", unless @where is NULL. Returns FALSE. */
gboolean dye_error_locate (GError **error, const char *where);
