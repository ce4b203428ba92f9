/* "spritedye:variant": one variant of a recipe as a GEGL operation. It is the live filter. */
#include "gegl/live.h"
#include "gegl/operations.h"

G_DECLARE_FINAL_TYPE (DyeVariantOperation, dye_variant_operation, DYE, VARIANT_OPERATION,
                      GeglOperationPointFilter)

struct _DyeVariantOperation
{
  GeglOperationPointFilter parent;
  char *recipe;
  int tolerance;
  char *error;   /* why the recipe cannot be used, or NULL */
  DyeLive *live; /* NULL, which changes nothing, unless it can */
  DyeFormat format;
};

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
G_DEFINE_DYNAMIC_TYPE (DyeVariantOperation, dye_variant_operation, GEGL_TYPE_OPERATION_POINT_FILTER)

#define PARENT_CLASS GEGL_OPERATION_CLASS (dye_variant_operation_parent_class)

enum
{
  PROPERTY_RECIPE = 1,
  PROPERTY_TOLERANCE,
  PROPERTY_ERROR,
};

static void
read_recipe (DyeVariantOperation *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->live, dye_live_free);
  if (self->recipe != NULL && self->recipe[0] != '\0')
    self->live = dye_live_new (self->recipe, self->tolerance, &error);
  dye_operation_report (G_OBJECT (self), &self->error, error);
}

static void
set_property (GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  DyeVariantOperation *self = DYE_VARIANT_OPERATION (object);

  if (id == PROPERTY_ERROR)
    return;
  if (id == PROPERTY_TOLERANCE)
    self->tolerance = g_value_get_int (value);
  else
    {
      g_free (self->recipe);
      self->recipe = g_value_dup_string (value);
    }
  read_recipe (self);
}

static void
get_property (GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  const DyeVariantOperation *self = DYE_VARIANT_OPERATION (object);
  const char *text = id == PROPERTY_RECIPE ? self->recipe : self->error;

  if (id == PROPERTY_TOLERANCE)
    g_value_set_int (value, self->tolerance);
  else
    g_value_set_string (value, text != NULL ? text : "");
}

static void
prepare (GeglOperation *operation)
{
  DYE_VARIANT_OPERATION (operation)->format = dye_operation_choose_format (operation);
}

/* The whole layer if the recipe needs all of it at once, and otherwise NULL. */
static const GeglRectangle *
find_whole_layer (GeglOperation *operation)
{
  const DyeLive *live = DYE_VARIANT_OPERATION (operation)->live;
  const GeglRectangle *whole = gegl_operation_source_get_bounding_box (operation, "input");

  return live != NULL && dye_live_needs_whole_layer (live) && whole != NULL
                 && dye_check_size (whole->width, whole->height, NULL)
             ? whole
             : NULL;
}

/* What is needed for @area, what it makes stale and what is worth keeping are all the same. */
static GeglRectangle
widen (GeglOperation *operation, const GeglRectangle *area)
{
  const GeglRectangle *whole = find_whole_layer (operation);

  return whole != NULL ? *whole : *area;
}

static GeglRectangle
widen_on_pad (GeglOperation *operation, G_GNUC_UNUSED const char *pad, const GeglRectangle *area)
{
  return widen (operation, area);
}

static gboolean
process_pixels (GeglOperation *operation, void *input, void *output, glong count,
                const GeglRectangle *area, G_GNUC_UNUSED int level)
{
  const DyeVariantOperation *self = (DyeVariantOperation *) operation;

  if (output != input)
    memcpy (output, input, count * dye_format_size (self->format));
  if (self->live != NULL)
    dye_live_paint (self->live, &(DyeRect){ area->x, area->y, area->width, area->height },
                    self->format, output);
  return TRUE;
}

/* A point filter is given a tile at a time, so the whole layer takes another way. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context, const char *pad,
         const GeglRectangle *area, int level)
{
  const GeglRectangle *whole = find_whole_layer (operation);

  if (whole == NULL)
    return PARENT_CLASS->process (operation, context, pad, area, level);

  const Babl *format = gegl_operation_get_format (operation, "output");
  const glong count = (glong) whole->width * whole->height;
  g_autofree void *pixels = g_try_malloc_n (count, babl_format_get_bytes_per_pixel (format));
  GeglBuffer *input = GEGL_BUFFER (gegl_operation_context_get_object (context, "input"));
  if (pixels == NULL || input == NULL)
    return FALSE;

  gegl_buffer_get (input, whole, 1, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  process_pixels (operation, pixels, pixels, count, whole, 0);
  gegl_buffer_set (gegl_operation_context_get_target (context, pad), whole, 0, format, pixels,
                   GEGL_AUTO_ROWSTRIDE);
  return TRUE;
}

static void
finalize (GObject *object)
{
  DyeVariantOperation *self = DYE_VARIANT_OPERATION (object);

  g_clear_pointer (&self->live, dye_live_free);
  g_free (self->recipe);
  g_free (self->error);
  G_OBJECT_CLASS (PARENT_CLASS)->finalize (object);
}

static void
dye_variant_operation_class_init (DyeVariantOperationClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (class);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  operation_class->prepare = prepare;
  operation_class->process = process;
  operation_class->get_cached_region = widen;
  operation_class->get_required_for_output = widen_on_pad;
  operation_class->get_invalidated_by_change = widen_on_pad;
  operation_class->opencl_support = FALSE;
  GEGL_OPERATION_POINT_FILTER_CLASS (class)->process = process_pixels;

  dye_operation_install_text (object_class, PROPERTY_RECIPE, "recipe", _ ("Recipe"),
                              _ ("The text of a recipe, whose first variant is shown"),
                              "multiline");
  g_object_class_install_property (
      object_class, PROPERTY_TOLERANCE,
      gegl_param_spec_int ("tolerance", _ ("Tolerance"),
                           _ ("How far a colour may be from a base's, and still count as that"), 0,
                           255, 0, 0, 255, 1, G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT));
  dye_operation_install_text (object_class, PROPERTY_ERROR, "error", _ ("Report"),
                              _ ("Why the recipe cannot be used, in which case no pixel changes"),
                              "error");
  gegl_operation_class_set_keys (operation_class, "name", DYE_LIVE_OPERATION_NAME, "title",
                                 _ ("Spritedye Variant"), "categories", "color",
                                 "position-dependent", "true", "description",
                                 _ ("Show a layer in the colours of a recipe's variant"), NULL);
}

static void
dye_variant_operation_class_finalize (G_GNUC_UNUSED DyeVariantOperationClass *class)
{
}

static void
dye_variant_operation_init (G_GNUC_UNUSED DyeVariantOperation *self)
{
}

void
dye_variant_operation_register (GTypeModule *module)
{
  dye_variant_operation_register_type (module);
}
