/* Dependency files, as make and ninja read them. */
#pragma once

#include "base/error.h"

/* The text by which the NULL-terminated @targets depend on the paths in @inputs. Refuses a name
 * that cannot be written so that both programs read it rightly. */
char *dye_depfile_rule (char *const *targets, const GPtrArray *inputs, GError **error);
