/* Any bytes are refused with a message that names the file, or give ramps that can be written and
 * read back. The build sets FORMAT. */
#include "formats/palette/palette.h"
#include "tests/support/support.h"

static GByteArray *
list_colors (const GPtrArray *ramps, gboolean with_alpha)
{
  g_autoptr (GPtrArray) resolved = dye_palette_resolve (ramps);
  GByteArray *bytes = g_byte_array_new ();

  for (guint i = 0; i < resolved->len; i++)
    {
      const DyeRamp *ramp = resolved->pdata[i];

      g_assert_cmpuint (ramp->length, >, 0);
      for (guint j = 0; j < ramp->length; j++)
        g_byte_array_append (bytes, (const guint8 *) &ramp->entries[j].color, with_alpha ? 4 : 3);
    }
  return bytes;
}

static void
check_reads_back (const GPtrArray *ramps, const char *format, gboolean with_alpha)
{
  const DyePaletteOptions options = { .format = format };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = dye_palette_encode (ramps, "out", &options, NULL);

  if (bytes == NULL)
    return;

  g_autoptr (GPtrArray) again = dye_palette_decode (bytes, "out", &options, &error);
  g_assert_no_error (error);

  g_autoptr (GByteArray) before = list_colors (ramps, with_alpha);
  g_autoptr (GByteArray) after = list_colors (again, with_alpha);
  g_assert_cmpmem (before->data, before->len, after->data, after->len);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const paths[] = { "in", "in.pal", "in.txt", "in.act", "in.hex" };
  const DyePaletteOptions options = { .format = g_str_equal (FORMAT, "any") ? NULL : FORMAT };
  const char *path = paths[size % G_N_ELEMENTS (paths)];
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ramps = dye_palette_decode (bytes, path, &options, &error);

  if (ramps == NULL)
    {
      g_assert_true (g_str_has_prefix (error->message, path));
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  check_reads_back (ramps, "json", TRUE);
  if (options.format != NULL && !g_str_equal (FORMAT, "vga")) /* which is padded to 256 */
    check_reads_back (ramps, options.format, FALSE);
  return 0;
}
