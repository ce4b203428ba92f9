/* The compositor, on a host that has only the two functions that every host must have. */
#include "image/compositor.h"
#include "support/support.h"

/* Each layer is filled with the colour that is its name. */
static gboolean
read_fill (G_GNUC_UNUSED DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
           DyeFormat format, void *pixels, G_GNUC_UNUSED GError **error)
{
  const DyeColor color = dye_test_color (layer->name);

  for (gsize i = 0; i < dye_rect_area (rect); i++)
    dye_pixels_convert ((char *) pixels + i * dye_format_size (format), format, &color,
                        DYE_FORMAT_BYTES, 1);
  return TRUE;
}

static void
free_nothing (G_GNUC_UNUSED DyeDocument *document)
{
}

/* Black in the first column, and 40% grey in the others. */
static void
read_mask (G_GNUC_UNUSED DyeDocument *document, G_GNUC_UNUSED const DyeLayer *layer,
           const DyeRect *rect, guint8 *coverage)
{
  for (gsize i = 0; i < dye_rect_area (rect); i++)
    coverage[i] = rect->x + i % rect->width == 0 ? 0 : 102;
}

static const DyeDocumentClass least = { .read = read_fill, .free = free_nothing };
static const DyeDocumentClass masking = { .read = read_fill,
                                          .read_mask = read_mask,
                                          .free = free_nothing };

static DyeDocument *
new_document (const DyeDocumentClass *host)
{
  return dye_document_new (host, sizeof (DyeDocument), "sprite", 2, 1);
}

static DyeLayer *
add (DyeDocument *document, DyeLayer *parent, const char *color)
{
  return dye_document_add_layer (document, parent != NULL ? parent : document->root,
                                 color != NULL ? color : "group", &document->canvas, color == NULL);
}

static void
assert_draws (DyeDocument *document, const char *left, const char *right)
{
  for (DyeFormat format = DYE_FORMAT_BYTES; format <= DYE_FORMAT_DEEP; format++)
    {
      g_autoptr (DyeCompositor) compositor =
          dye_compositor_new (document, &(DyeRepaint){ NULL }, format);
      DyeDeepColor pixels[2];
      DyeColor colors[2];

      g_assert_true (dye_compositor_read (compositor, &document->canvas, pixels, NULL));
      dye_pixels_convert (colors, DYE_FORMAT_BYTES, pixels, format, 2);
      dye_assert_color (colors[0], left);
      dye_assert_color (colors[1], right);
    }
}

static void
test_opacity (void)
{
  g_autoptr (DyeDocument) document = new_document (&least);
  DyeLayer *ground = add (document, NULL, "#000000");
  DyeLayer *top = add (document, NULL, "#c80000");

  top->opacity = 0.25;
  top->rect.x = 1;
  assert_draws (document, "#000000", "#320000");

  /* This host cannot read the mask that the layer claims to have. */
  top->has_mask = TRUE;
  ground->visible = FALSE;
  assert_draws (document, "#00000000", "#c8000040");
}

static void
test_mask (void)
{
  g_autoptr (DyeDocument) document = new_document (&masking);

  add (document, NULL, "#000000");

  DyeLayer *top = add (document, NULL, "#c80000");
  top->has_mask = TRUE;
  top->opacity = 0.5;
  assert_draws (document, "#000000", "#280000");
}

/* The layers of a translucent group hide each other before the group fades. */
static void
test_group (void)
{
  g_autoptr (DyeDocument) document = new_document (&least);
  DyeColor pixels[2];

  add (document, NULL, "#000000");

  DyeLayer *group = add (document, NULL, NULL);
  group->opacity = 0.2;
  add (document, group, "#00c800");
  add (document, group, "#c80000")->rect.x = 1;
  assert_draws (document, "#002800", "#280000");

  g_assert_true (
      dye_document_read (document, group, &document->canvas, DYE_FORMAT_BYTES, pixels, NULL));
  dye_assert_color (pixels[0], "#00c800");
  dye_assert_color (pixels[1], "#c80000");
}

static void
test_blend_mode_in_a_group (void)
{
  g_autoptr (DyeDocument) document = new_document (&least);

  add (document, NULL, "#6400ff");

  DyeLayer *group = add (document, NULL, NULL);
  add (document, group, "#ffff33")->blend = DYE_BLEND_MULTIPLY;
  assert_draws (document, "#ffff33", "#ffff33");
  group->blend = DYE_BLEND_PASS_THROUGH;
  assert_draws (document, "#640033", "#640033");
}

static void
test_key (void)
{
  g_autoptr (DyeDocument) document = new_document (&least);

  add (document, NULL, "#102030")->rect.x = 1;
  add (document, NULL, "#ff00ff");
  document->key = dye_test_color ("#ff00ff");
  assert_draws (document, "#00000000", "#102030");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compositor/opacity", test_opacity);
  g_test_add_func ("/compositor/mask", test_mask);
  g_test_add_func ("/compositor/group", test_group);
  g_test_add_func ("/compositor/blend-mode-in-a-group", test_blend_mode_in_a_group);
  g_test_add_func ("/compositor/key", test_key);
  return g_test_run ();
}
