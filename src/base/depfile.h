/* Dependency files, as make and ninja read them. */
#pragma once

#include <glib.h>

/* The text by which the NULL-terminated @targets depend on the paths in @inputs. */
char *dye_depfile_rule (char *const *targets, const GPtrArray *inputs);
