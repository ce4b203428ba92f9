/* GLib reports that it has run out of memory in a message, for which it needs memory. So when even
 * a small block cannot be had, it crashes before any handler hears of it. The program therefore
 * looks at glibc's answers first. Sanitizers bring an allocator of their own. */
#include "base/heap.h"

#include <glib.h>
#include <stdlib.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(IS_SANITIZED)

/* Callers that ask for more than this may be ready for a refusal, and have a better message. */
#define SMALL ((size_t) 64 << 10)

/* NOLINTBEGIN: the names and parameters are glibc's. */
void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void *__libc_realloc (void *block, size_t size);

static void *
check (void *block, size_t size)
{
  if (G_UNLIKELY (block == NULL && size > 0 && size <= SMALL))
    dye_heap_give_up ();
  return block;
}

void *
malloc (size_t size)
{
  return check (__libc_malloc (size), size);
}

void *
calloc (size_t count, size_t size)
{
  return check (__libc_calloc (count, size), count * size);
}

void *
realloc (void *block, size_t size)
{
  return check (__libc_realloc (block, size), size);
}
/* NOLINTEND */

/* Before 2.76, GLib has a further allocator for small blocks, which aborts by itself. It can only
 * be turned off before its first use, and that comes while the libraries are being loaded. */
#if !GLIB_CHECK_VERSION(2, 76, 0)
static void
turn_off_slices (void)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  g_slice_set_config (G_SLICE_CONFIG_ALWAYS_MALLOC, TRUE);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static void (*const before_libraries) (void)
    __attribute__ ((section (".preinit_array"), used)) = turn_off_slices;
#endif

#endif
