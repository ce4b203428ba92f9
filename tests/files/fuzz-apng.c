#include "tests/files/fuzzing.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = seal_png (data, size);

  try_picture_file (bytes, "apng");
  return 0;
}
