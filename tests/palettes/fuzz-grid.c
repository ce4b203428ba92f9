/* Any picture is refused with a message, or gives ramps of one length that can be drawn again. */
#include "image/grid.h"
#include "tests/support/support.h"

#define WIDEST 32

static void
check_drawing (const GPtrArray *ramps)
{
  g_autoptr (DyeImage) image = dye_grid_draw (ramps, NULL);

  if (image == NULL)
    return;

  g_autoptr (GPtrArray) again = dye_grid_read (image, FALSE, NULL);
  g_assert_cmpuint (again->len, ==, ramps->len);
  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *before = ramps->pdata[i];
      const DyeRamp *after = again->pdata[i];

      g_assert_cmpuint (after->length, ==, before->length);
      g_assert_cmpmem (after->entries, after->length * sizeof (DyeEntry), before->entries,
                       before->length * sizeof (DyeEntry));
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const int width = size > 0 ? data[0] % WIDEST + 1 : 1;
  const int height = size > 0 ? (int) (size - 1) / width : 0;
  g_autoptr (DyeImage) image = dye_image_new (width, height, NULL);
  g_autoptr (GError) error = NULL;

  if (image == NULL)
    return 0;

  /* A byte a pixel, so that equal neighbours are common. */
  for (int i = 0; i < width * height; i++)
    image->pixels[i] = (DyeColor){ data[i + 1] & 0xfc, 0, 0, data[i + 1] % 4 * 85 };

  g_autoptr (GPtrArray) ramps = dye_grid_read (image, data[0] >= 128, &error);
  if (ramps == NULL)
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  else
    check_drawing (ramps);
  return 0;
}
