/* Files such as /dev/stdin, or a shell's <(...), which only the program itself can read. */
#pragma once

#include "cli/call.h"

/* A copy of @words, the command line of @call, that another process can run: each such file is read
 * and stored under @folder, with its own path below that, and the words name it there. */
GStrv dye_store_piped_files (const DyeCall *call, const char *const *words, const char *folder,
                             GError **error);
