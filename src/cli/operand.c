#include "cli/operand.h"

#include "base/names.h"
#include "formats/image/png-file.h"

#include <glib/gstdio.h>

static gboolean
is_for_png_reader (const char *path)
{
  if (dye_path_has_extension (path, ".png") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  FILE *file = g_fopen (path, "rb");
  if (file == NULL)
    return TRUE;

  char start[8];
  const gsize size = fread (start, 1, sizeof start, file);
  (void) fclose (file);
  return dye_png_has_signature (start, size);
}

static DyeOperandKind
find_kind (const char *path, const DyeCommand *command)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return DYE_OPERAND_FOLDER;
  if (is_for_png_reader (path))
    return DYE_OPERAND_PNG;
  return command->reads_file != NULL && command->reads_file (path) ? DYE_OPERAND_OWN
                                                                   : DYE_OPERAND_IMAGE;
}

static char *
name_after_path (const DyeOperand *operand)
{
  if (operand->kind != DYE_OPERAND_FOLDER)
    return dye_path_stem (operand->path);

  g_autofree char *whole = g_canonicalize_filename (operand->path, NULL);
  return g_filename_display_basename (whole);
}

DyeOperand *
dye_operand_new (const char *word, const DyeCommand *command)
{
  DyeOperand *operand = g_new (DyeOperand, 1);
  const char *equals = strchr (word, '=');
  const gboolean is_named =
      equals != NULL && equals != word && !g_file_test (word, G_FILE_TEST_EXISTS);

  operand->path = g_strdup (is_named ? equals + 1 : word);
  operand->kind = find_kind (operand->path, command);
  operand->name = is_named ? g_utf8_make_valid (word, equals - word) : name_after_path (operand);
  return operand;
}

void
dye_operand_free (DyeOperand *operand)
{
  g_free (operand->name);
  g_free (operand->path);
  g_free (operand);
}
