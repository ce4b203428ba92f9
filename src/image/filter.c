#include "image/filter.h"

void
dye_filter_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  if (filter != NULL)
    filter->apply (filter, pixels, format, count);
}

DyeFilter *
dye_filter_ref (DyeFilter *filter)
{
  return filter != NULL ? g_atomic_rc_box_acquire (filter) : NULL;
}

static void
filter_clear (void *data)
{
  DyeFilter *filter = data;

  filter->clear (filter);
  g_free (filter->text);
}

void
dye_filter_unref (DyeFilter *filter)
{
  if (filter != NULL)
    g_atomic_rc_box_release_full (filter, filter_clear);
}
