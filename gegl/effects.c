/* "spritedye:effects": the effects grammar as a GEGL operation. */
#include "effects/effects.h"
#include "gegl/operations.h"

G_DECLARE_FINAL_TYPE (DyeEffectsOperation, dye_effects_operation, DYE, EFFECTS_OPERATION,
                      GeglOperationPointFilter)

struct _DyeEffectsOperation
{
  GeglOperationPointFilter parent;
  char *effects;
  char *error;       /* why the text is not valid, or NULL */
  DyeFilter *filter; /* NULL, which changes nothing, unless the text is valid */
  DyeFormat format;
};

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
G_DEFINE_DYNAMIC_TYPE (DyeEffectsOperation, dye_effects_operation, GEGL_TYPE_OPERATION_POINT_FILTER)

enum
{
  PROPERTY_EFFECTS = 1,
  PROPERTY_ERROR,
};

static void
set_effects (DyeEffectsOperation *self, const char *text)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->filter, dye_filter_unref);
  g_free (self->effects);
  self->effects = g_strdup (text != NULL ? text : "");
  if (self->effects[strspn (self->effects, " \t\r\n")] != '\0')
    self->filter = dye_effects_parse_filter (self->effects, &error);
  dye_operation_report (G_OBJECT (self), &self->error, error);
}

static void
set_property (GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  if (id == PROPERTY_EFFECTS)
    set_effects (DYE_EFFECTS_OPERATION (object), g_value_get_string (value));
}

static void
get_property (GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  const DyeEffectsOperation *self = DYE_EFFECTS_OPERATION (object);
  const char *text = id == PROPERTY_EFFECTS ? self->effects : self->error;

  g_value_set_string (value, text != NULL ? text : "");
}

static void
prepare (GeglOperation *operation)
{
  DYE_EFFECTS_OPERATION (operation)->format = dye_operation_choose_format (operation);
}

static gboolean
process (GeglOperation *operation, void *input, void *output, glong count,
         G_GNUC_UNUSED const GeglRectangle *area, G_GNUC_UNUSED int level)
{
  const DyeEffectsOperation *self = (DyeEffectsOperation *) operation;

  if (output != input)
    memcpy (output, input, count * dye_format_size (self->format));
  dye_filter_apply (self->filter, output, self->format, count);
  return TRUE;
}

static void
finalize (GObject *object)
{
  DyeEffectsOperation *self = DYE_EFFECTS_OPERATION (object);

  dye_filter_unref (self->filter);
  g_free (self->effects);
  g_free (self->error);
  G_OBJECT_CLASS (dye_effects_operation_parent_class)->finalize (object);
}

static void
dye_effects_operation_class_init (DyeEffectsOperationClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (class);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  operation_class->prepare = prepare;
  operation_class->opencl_support = FALSE;
  GEGL_OPERATION_POINT_FILTER_CLASS (class)->process = process;

  dye_operation_install_text (
      object_class, PROPERTY_EFFECTS, "effects", _ ("Effects"),
      _ ("Effects joined by \"|\", such as colorize(280, 60) | HueMatrix(30)"), "multiline");

  /* GIMP 2.10 shows this label even when nothing is wrong. */
  dye_operation_install_text (object_class, PROPERTY_ERROR, "error", _ ("Report"),
                              _ ("Why the effects cannot be read, in which case no pixel changes"),
                              "error");
  gegl_operation_class_set_keys (
      operation_class, "name", DYE_OPERATION_NAME, "title", _ ("Spritedye Effects"), "categories",
      "color", "description",
      _ ("Apply dye, colorize, lightness, gradient, outline and Ren'Py colour matrices"), NULL);
}

static void
dye_effects_operation_class_finalize (G_GNUC_UNUSED DyeEffectsOperationClass *class)
{
}

static void
dye_effects_operation_init (G_GNUC_UNUSED DyeEffectsOperation *self)
{
}

void
dye_effects_operation_register (GTypeModule *module)
{
  dye_effects_operation_register_type (module);
}
