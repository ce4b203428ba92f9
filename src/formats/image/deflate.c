#include "formats/image/deflate.h"

static void
use_glib_memory (void)
{
  static gsize is_set;

  if (g_once_init_enter (&is_set))
    {
      libdeflate_set_memory_allocator (g_malloc, g_free);
      g_once_init_leave (&is_set, 1);
    }
}

DyeCompressor *
dye_compressor_new (int level)
{
  use_glib_memory ();
  return libdeflate_alloc_compressor (level);
}

DyeDecompressor *
dye_decompressor_new (void)
{
  use_glib_memory ();
  return libdeflate_alloc_decompressor ();
}
