#include "export/web/web.h"

#include "export/context.h"
#include "export/web/atlases.h"

/* A look gives each value of a live effect a cell for each of up to four numbers. */
#define CELLS_PER_VALUE 4

/* A "<" could end the example's script element, and a plain __proto__ key sets no property. */
const DyeSyntax dye_syntax_javascript = {
  .indent = "  ",
  .escape = DYE_ESCAPE_UNICODE,
  .escaped = "<",
  .bracketed_key = "__proto__",
  .declare = "const ",
  .terminator = ";",
  .comment = "//",
};

/* Uniforms would end a draw call, so in a batch the values of live effects follow each look's
 * colours. */
static void
describe_batch (JsonObject *context)
{
  JsonObject *batch = dye_json_add_object (context, "in_web_batch");
  gint64 n_cells = json_object_get_int_member (context, "cell_count");
  JsonObject *uniform;

  for (guint i = 0; (uniform = dye_context_item (context, "uniforms", i)) != NULL; i++)
    {
      json_object_set_int_member (uniform, "cell", n_cells);
      n_cells += CELLS_PER_VALUE;
    }
  json_object_set_boolean_member (batch, "batch", TRUE);
  json_object_set_int_member (batch, "cell_count", n_cells);
}

static void
list_samplers (JsonObject *context)
{
  JsonArray *samplers =
      dye_json_add_list (json_object_get_object_member (context, "data"), "samplers");

  json_array_add_string_element (samplers, "sheet");
  for (int plane = 2; plane <= json_object_get_int_member (context, "plane_count"); plane++)
    {
      g_autofree char *name = g_strdup_printf ("plane%d", plane);

      json_array_add_string_element (samplers, name);
    }
}

static void
describe (const DyeExport *export, JsonObject *context)
{
  json_object_set_string_member (context, "read_texture", "texture2D");
  json_object_set_string_member (context, "read_sheet", "texture2D(sheet, at)");
  json_object_set_string_member (context, "sampler_type", "sampler2D");
  json_object_set_string_member (context, "texture_place", "place");
  json_object_set_member (json_object_get_object_member (context, "data"), "first_sprite",
                          json_object_dup_member (context, "sample_sprite"));
  list_samplers (context);
  describe_batch (context);
  dye_atlases_plan (context, export->map);
}

void
dye_web_embed_image (JsonObject *image, GBytes *png)
{
  dye_json_take_text (image, "base64",
                      g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png)));
  g_bytes_unref (png);
}

static gboolean
embed_images (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonObject *image;

  for (guint i = 0; export->example && (image = dye_context_item (context, "images", i)) != NULL;
       i++)
    if (!json_object_has_member (image, "base64"))
      {
        GBytes *png = dye_export_encode_image (export, image, error);

        if (png == NULL)
          return FALSE;
        dye_web_embed_image (image, png);
      }
  return TRUE;
}

gboolean
dye_web_prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  describe (export, context);
  return embed_images (export, context, error);
}

gboolean
dye_web_prepare_framework (const DyeExport *export, JsonObject *context, GError **error)
{
  describe (export, context);
  return dye_atlases_write (export, context, error) && embed_images (export, context, error);
}
