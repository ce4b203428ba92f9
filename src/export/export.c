#include "export/export.h"

#include "base/names.h"
#include "export/context.h"
#include "export/template.h"
#include "formats/image/png-file.h"

#include <string.h>

/* OpenGL ES 2 promises eight textures, and one is the palette. */
#define MOST_PLANES 7

static const DyeTarget *const targets[] = {
  &dye_target_love,         &dye_target_godot3,    &dye_target_godot4, &dye_target_renpy,
  &dye_target_defold,       &dye_target_gamemaker, &dye_target_webgl,  &dye_target_pixi,
  &dye_target_phaser,       &dye_target_glsl,      &dye_target_strip,  &dye_target_swap_rows,
  &dye_target_swap_columns,
};

typedef struct
{
  const char *names[G_N_ELEMENTS (targets) + 1];
  const char *labels[G_N_ELEMENTS (targets) + 1];
} Choices;

static const Choices *
list_choices (void)
{
  static Choices choices;
  static gsize filled;

  if (g_once_init_enter (&filled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
        {
          choices.names[i] = targets[i]->name;
          choices.labels[i] = targets[i]->label;
        }
      g_once_init_leave (&filled, 1);
    }
  return &choices;
}

const char *const *
dye_target_names (void)
{
  return list_choices ()->names;
}

const char *const *
dye_target_labels (void)
{
  return list_choices ()->labels;
}

const DyeTarget *
dye_target_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (g_ascii_strcasecmp (targets[i]->name, name) == 0)
      return targets[i];
  return NULL;
}

gboolean
dye_export_write_image (const DyeExport *export, const char *file, const DyeImage *image,
                        GError **error)
{
  g_autofree char *path = g_build_filename (export->folder, file, NULL);

  return dye_png_write (export->outputs, path, image, error);
}

char *
dye_export_name_file (const DyeExport *export, const char *ending)
{
  g_autofree char *name = g_strconcat (export->name, ending, NULL);

  return dye_name_for_file (name);
}

DyeImage *
dye_export_read_plane (const DyeExport *export, const DyeMapSheet *sheet, guint index,
                       GError **error)
{
  if (sheet->planes->len > 0)
    return dye_image_ref (sheet->planes->pdata[index]);

  g_autofree char *path = g_build_filename (export->folder, sheet->files->pdata[index], NULL);
  g_autoptr (DyeImage) plane = dye_png_read (path, error);
  if (plane != NULL && (plane->width != sheet->width || plane->height != sheet->height))
    return dye_fail_null (
        error, _ ("%s is not the size that its manifest says. Export its sprite again."), path);
  return g_steal_pointer (&plane);
}

static DyeImage *
find_image (const DyeExport *export, JsonObject *image, GError **error)
{
  const char *file = json_object_get_string_member (image, "file");
  const char *name = json_object_get_string_member_with_default (image, "sheet", NULL);

  if (g_strcmp0 (file, export->map->palette_file) == 0)
    return dye_index_map_draw_palette (export->map, error);
  if (name == NULL)
    return dye_image_new (1, 1, error);
  return dye_export_read_plane (export, dye_index_map_find_sheet (export->map, name),
                                (guint) json_object_get_int_member (image, "index"), error);
}

GBytes *
dye_export_encode_image (const DyeExport *export, JsonObject *image, GError **error)
{
  g_autoptr (DyeImage) pixels = find_image (export, image, error);

  return pixels != NULL ? dye_png_encode (pixels) : NULL;
}

static gboolean
has_settings (const char *existing, const char *text)
{
  g_auto (GStrv) wanted = g_strsplit (strstr (text, "[params]"), "\n", -1);
  g_auto (GStrv) present = g_strsplit_set (existing, "\r\n", -1);

  for (GStrv line = wanted; *line != NULL; line++)
    if (!g_strv_contains ((const char *const *) present, *line))
      return FALSE;
  return TRUE;
}

/* Whether @path holds something that this export did not sign. */
static gboolean
is_taken (const char *path, const DyeScope *scope)
{
  const char *signature = json_node_get_string (dye_scope_find (scope, "signature"));
  g_autofree char *existing = NULL;

  if (!g_file_get_contents (path, &existing, NULL, NULL))
    return g_file_test (path, G_FILE_TEST_EXISTS);
  return strstr (existing, signature) == NULL;
}

static gboolean
write_file (const DyeExport *export, const DyeTarget *target, const DyeTemplateFile *file,
            const DyeScope *scope, GError **error)
{
  const DyeSyntax *syntax = file->syntax != NULL ? file->syntax : target->syntax;
  g_autofree char *name = dye_template_fill (file->path, scope, syntax);
  g_autofree char *path = g_build_filename (export->folder, name, NULL);
  g_autofree char *text = dye_template_fill_file (file->source, scope, syntax);
  g_autofree char *existing = NULL;

  if (file->rule == DYE_FILE_COMMON && is_taken (path, scope))
    {
      dye_warn (export->reporter,
                _ ("%s was left as it is, since this export did not write it. To run the example, "
                   "export to an empty folder."),
                path);
      return TRUE;
    }

  const gboolean keep = file->rule == DYE_FILE_SETTINGS
                        && g_file_get_contents (path, &existing, NULL, NULL)
                        && has_settings (existing, text);
  const char *contents = keep ? existing : text;

  return dye_outputs_write (export->outputs, path, contents, strlen (contents), error);
}

static gboolean
write_files (const DyeExport *export, const DyeTarget *target, const DyeTemplateFile *file,
             const DyeScope *scope, GError **error)
{
  g_autoptr (GPtrArray) items = dye_scope_list (scope, file->each != NULL ? file->each : ".");

  for (guint i = 0; i < items->len; i++)
    if (!write_file (export, target, file, &(DyeScope){ items->pdata[i], scope }, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_readme (const DyeExport *export, const DyeTarget *target, const DyeScope *scope,
              GError **error)
{
  g_autofree char *source = g_strconcat (target->name, "/README.md", NULL);
  g_autofree char *usual = g_build_filename (export->folder, "README.md", NULL);
  const DyeTemplateFile file = { source, is_taken (usual, scope) ? "{{id}}.md" : "README.md" };

  return write_file (export, target, &file, scope, error);
}

static gboolean
check_planes (const DyeIndexMap *map, GError **error)
{
  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeMapSheet *sheet = map->sheets->pdata[i];

      if (sheet->files->len > MOST_PLANES && map->encoding == DYE_ENCODING_SOFT)
        return dye_fail (error,
                         _ ("There are %u parts, and a shader for painted art can take %d. Merge "
                            "some of them."),
                         map->parts->len, (MOST_PLANES - 1) * DYE_WEIGHTS_PER_PLANE);
      if (sheet->files->len > MOST_PLANES)
        return dye_fail (error,
                         _ ("In \"%s\", %u translucent layers lie over each other, and a shader "
                            "can blend %d. Merge some of them, or export with --split."),
                         sheet->name, sheet->files->len, MOST_PLANES);
    }
  return TRUE;
}

static gboolean
write_empty_plane (const DyeExport *export, JsonObject *context, GError **error)
{
  if (!json_object_has_member (context, "empty"))
    return TRUE;

  g_autoptr (DyeImage) image = dye_image_new (1, 1, error);

  return image != NULL
         && dye_export_write_image (export, json_object_get_string_member (context, "empty"), image,
                                    error);
}

gboolean
dye_export_write (const DyeExport *export, const DyeTarget *target, GError **error)
{
  g_autoptr (JsonObject) context = dye_context_new (export, error);

  if (context == NULL)
    return FALSE;

  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), context);
  const DyeScope scope = { root };

  if (target->kind == DYE_TARGET_ENGINE
      && !(check_planes (export->map, error) && write_empty_plane (export, context, error)))
    return FALSE;
  for (const char *const *word = target->words; word != NULL && *word != NULL; word += 2)
    json_object_set_string_member (context, word[0], word[1]);
  if (target->prepare != NULL && !target->prepare (export, context, error))
    return FALSE;
  for (const DyeTemplateFile *file = target->files; file != NULL && file->source != NULL; file++)
    if (!write_files (export, target, file, &scope, error))
      return FALSE;
  return write_readme (export, target, &scope, error);
}
