#include "base/error.h"

GQuark
dye_error_quark (void)
{
  return g_quark_from_static_string ("dye-error-quark");
}

gboolean
dye_check_size (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1)
    return dye_fail (error, _ ("The picture is empty."));
  if (width > DYE_MAX_SIDE || height > DYE_MAX_SIDE)
    return dye_fail (error,
                     _ ("The picture is %lld x %lld pixels, past the limit of 32,768 a side."),
                     (long long) width, (long long) height);
  if (width * height > DYE_MAX_PIXELS)
    return dye_fail (error,
                     _ ("The picture is %lld x %lld pixels, past the limit of 268 million pixels."),
                     (long long) width, (long long) height);
  return TRUE;
}

gboolean
dye_error_locate (GError **error, const char *where)
{
  if (where != NULL)
    g_prefix_error (error, "%s: ", where);
  return FALSE;
}
