/* What a shader that reads one strip needs besides the grey index map: the base, and overlays. */
#include "base/names.h"
#include "export/context.h"
#include "indexmap/grey-map.h"

static gboolean
write_strip (const DyeExport *export, const DyeGreyMap *grey, const DyeRowSet *rows,
             const char *file, GError **error)
{
  g_autoptr (DyeImage) image = dye_image_new (grey->width, 1, error);

  if (image == NULL)
    return FALSE;
  dye_grey_map_draw_strip (grey, rows, image->pixels);
  return dye_export_write_image (export, file, image, error);
}

static gboolean
write_overlays (const DyeExport *export, const DyeGreyMap *grey, const DyeMapPart *part,
                GError **error)
{
  g_autofree char *folder = dye_export_name_file (export, ".overlays");

  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRowSet *ramp = part->ramps->pdata[i];
      g_autofree char *name = g_strconcat (part->name, ".", ramp->name, ".png", NULL);
      g_autofree char *safe = dye_name_for_file (name);
      g_autofree char *file = g_build_filename (folder, safe, NULL);

      if (!write_strip (export, grey, ramp, file, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  const DyeIndexMap *map = export->map;
  g_autoptr (DyeGreyMap) grey = dye_grey_map_new (map, map->strip_width, error);
  g_autofree char *base = dye_export_name_file (export, ".base.png");

  if (grey == NULL || !write_strip (export, grey, map->variants->pdata[0], base, error))
    return FALSE;
  for (guint i = 0; i < map->parts->len; i++)
    if (!write_overlays (export, grey, map->parts->pdata[i], error))
      return FALSE;

  json_object_set_int_member (context, "variant_count", map->variants->len);
  for (guint i = 0; i < map->variants->len; i++)
    dye_context_add_line (context, i, ((const DyeRowSet *) map->variants->pdata[i])->name);
  return TRUE;
}

const DyeTarget dye_target_strip = {
  .name = "strip",
  .label = N_ ("Shader that reads one strip"),
  .kind = DYE_TARGET_STRIP,
  .syntax = &dye_syntax_json,
  .prepare = prepare,
};
