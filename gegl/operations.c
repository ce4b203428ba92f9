#include "gegl/operations.h"

static gboolean
holds_encoded_bytes (const Babl *format)
{
  return format != NULL && babl_format_get_type (format, 0) == babl_type ("u8")
         && (babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR) == 0;
}

DyeFormat
dye_operation_choose_format (GeglOperation *operation)
{
  const Babl *source = gegl_operation_get_source_format (operation, "input");
  const gboolean is_bytes = holds_encoded_bytes (source);
  const Babl *format = babl_format_with_space (is_bytes ? "R'G'B'A u8" : "R'G'B'A float", source);

  gegl_operation_set_format (operation, "input", format);
  gegl_operation_set_format (operation, "output", format);
  return is_bytes ? DYE_FORMAT_BYTES : DYE_FORMAT_DEEP;
}

/* GIMP only shows properties that can be written. */
void
dye_operation_install_text (GObjectClass *class, guint id, const char *name, const char *label,
                            const char *help, const char *key)
{
  GParamSpec *spec =
      g_param_spec_string (name, label, help, "", G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT);

  gegl_param_spec_set_property_key (spec, key, "true");
  g_object_class_install_property (class, id, spec);
}

void
dye_operation_report (GObject *operation, char **text, const GError *error)
{
  g_free (*text);
  *text = error != NULL ? g_strdup (error->message) : NULL;
  if (error != NULL)
    g_log ("spritedye", G_LOG_LEVEL_MESSAGE, "%s", error->message);
  g_object_notify (operation, "error");
}
