/* Help for unit tests and fuzzers. */
#pragma once

#include "image/color.h"

#include <stdint.h>

/* The path of @name under the shared reference data. When that folder is absent, this marks the
 * test as skipped, or under CI=true as failed, and returns NULL. */
char *dye_test_data (const char *name);

/* The colour written as @text, which must be one. */
DyeColor dye_test_color (const char *text);

#define dye_assert_color(color, expected)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const DyeColorName actual = dye_color_name (color);                                            \
    g_assert_cmpstr (actual.text, ==, expected);                                                   \
  }                                                                                                \
  G_STMT_END

/* Asserts that @error is set and that its message holds @text. */
void dye_assert_error_has (const GError *error, const char *text);

/* Runs the tests with GLib's config and cache folders in a scratch folder. GLib's own way of doing
 * that leaks, which ASan would report. */
int dye_test_run_in_scratch (void);

/* Removes @path and all that is in it. */
void dye_test_remove (const char *path);

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
