#include "commands/inputs/operands.h"

#include "base/names.h"
#include "commands/inputs/folder.h"
#include "commands/recipe-options.h"
#include "formats/image/image-file.h"

#include <glib/gstdio.h>

typedef struct
{
  DyeOperands *operands;
  const DyeCommand *command;
  const DyeArguments *arguments;
  const char *label; /* the NAME of the word being read, or NULL */
} Reading;

static void
operand_free (void *data)
{
  DyeOperand *operand = data;

  g_free (operand->name);
  g_free (operand->path);
  g_free (operand->below);
  g_free (operand);
}

void
dye_operands_free (DyeOperands *operands)
{
  g_ptr_array_unref (operands->list);
  g_ptr_array_unref (operands->folders);
  g_ptr_array_unref (operands->unknown);
  g_free (operands);
}

/* Without a separator at the end, and without "./" at the start. */
static char *
with_slashes (const char *path)
{
  g_autofree char *copy = g_strdelimit (g_strdup (path), G_DIR_SEPARATOR_S, '/');

  for (gsize length = strlen (copy); length > 1 && copy[length - 1] == '/'; length--)
    copy[length - 1] = '\0';
  return g_strdup (g_str_has_prefix (copy, "./") ? copy + 2 : copy);
}

static guint
count_names (const char *path)
{
  guint count = path[0] != '\0';

  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    count++;
  return count;
}

/* A "*" may stand for several names, but not above the folder that was given: "*old*" must not
 * take everything in /home/harold. */
gboolean
dye_arguments_exclude (const DyeArguments *arguments, const char *path, const char *below)
{
  for (const char *const *glob = dye_arguments_list (arguments, "exclude"); *glob != NULL; glob++)
    {
      g_autofree char *pattern = with_slashes (*glob);
      g_autofree char *whole = with_slashes (path);
      const guint most_names = MAX (count_names (pattern), count_names (below) + 1);

      for (const char *tail = whole; *tail != '\0'; tail += tail[0] == '/')
        {
          if (count_names (tail) <= most_names && dye_name_matches (pattern, tail))
            return TRUE;
          tail += strcspn (tail, "/");
        }
    }
  return FALSE;
}

static gboolean
has_any_extension (const char *path, const char *const *extensions)
{
  for (; *extensions != NULL; extensions++)
    if (dye_path_has_extension (path, *extensions))
      return TRUE;
  return FALSE;
}

/* The format of the ordinary file @path by its first bytes, or NULL. */
static const DyeImageFormat *
recognize (const char *path)
{
  FILE *file = g_fopen (path, "rb");
  char start[8];

  if (file == NULL)
    return NULL;

  const gsize size = fread (start, 1, sizeof start, file);
  (void) fclose (file);
  return dye_image_format_recognize (start, size);
}

static DyeOperandKind
find_kind (const Reading *reading, const char *path)
{
  const char *output = dye_arguments_text (reading->arguments, "output");

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return DYE_OPERAND_FOLDER;
  if (dye_path_has_extension (path, ".png") || !g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || g_access (path, R_OK) != 0)
    return DYE_OPERAND_FILE;

  /* Only GIMP can save an XCF file, and only of what it has opened. */
  if (recognize (path) != NULL)
    return output != NULL && dye_path_has_extension (output, ".xcf") ? DYE_OPERAND_IMAGE
                                                                     : DYE_OPERAND_FILE;
  if (reading->command->reads_file != NULL && reading->command->reads_file (path))
    return DYE_OPERAND_OWN;
  return has_any_extension (path, (const char *[]){ ".ase", ".aseprite", NULL })
             ? DYE_OPERAND_FILE
             : DYE_OPERAND_IMAGE;
}

static DyeOperand *
add_operand (const Reading *reading, const char *path, DyeOperandKind kind)
{
  DyeOperand *operand = g_new (DyeOperand, 1);
  g_autofree char *whole = kind == DYE_OPERAND_FOLDER ? g_canonicalize_filename (path, NULL) : NULL;

  *operand =
      (DyeOperand){ whole != NULL ? g_filename_display_basename (whole) : dye_path_stem (path),
                    g_strdup (path), NULL, kind };
  g_ptr_array_add (reading->operands->list, operand);
  return operand;
}

static gboolean
enter_folder (void *data, const char *path, const char *below)
{
  const Reading *reading = data;

  if (dye_arguments_exclude (reading->arguments, path, below))
    return FALSE;
  g_ptr_array_add (reading->operands->folders, g_strdup (path));
  return TRUE;
}

/* A folder holds much else, so here a file must look like a picture to be taken for one. */
static void
take_if_picture (void *data, const char *path, const char *below)
{
  static const char *const own[] = { ".png", ".apng", ".gif", ".aseprite", NULL };
  static const char *const for_gimp[] = { ".xcf", ".psd",  ".bmp", ".tga",  ".pcx", ".webp",
                                          ".jpg", ".jpeg", ".tif", ".tiff", NULL };
  static const char *const unknown[] = { ".kra", ".krz", ".ora", ".pxo", ".pyxel", NULL };
  static const char *const backups[] = { ".bak", ".orig", ".old", ".tmp", NULL };
  const Reading *reading = data;
  DyeOperandKind kind = DYE_OPERAND_FILE;

  if (dye_arguments_exclude (reading->arguments, path, below) || g_str_has_suffix (path, "~")
      || has_any_extension (path, backups))
    return;
  if (has_any_extension (path, unknown))
    g_ptr_array_add (reading->operands->unknown, g_strdup (path));
  if (!has_any_extension (path, own) && recognize (path) == NULL)
    kind = DYE_OPERAND_IMAGE;
  if (kind == DYE_OPERAND_FILE || has_any_extension (path, for_gimp))
    add_operand (reading, path, kind)->below =
        g_build_path ("/", reading->label != NULL ? reading->label : "", below, NULL);
}

static gboolean
search_folder (Reading *reading, const char *path, GError **error)
{
  const DyeFolderWalk walk = { enter_folder, take_if_picture, reading,
                               dye_arguments_text (reading->arguments, "output") };
  const guint before = reading->operands->list->len;

  g_ptr_array_add (reading->operands->folders, g_strdup (path));
  return dye_folder_walk (&walk, path, error)
         && (reading->operands->list->len > before
             || dye_fail (error, _ ("The folder %s holds no pictures to work on."), path));
}

static gboolean
read_path (Reading *reading, const char *path, GError **error)
{
  if (dye_arguments_exclude (reading->arguments, path, ""))
    return TRUE;

  const DyeOperandKind kind = find_kind (reading, path);
  if (kind == DYE_OPERAND_FOLDER && !dye_arguments_has (reading->arguments, "stack"))
    return search_folder (reading, path, error);

  DyeOperand *operand = add_operand (reading, path, kind);
  if (reading->label != NULL)
    {
      g_free (operand->name);
      operand->name = g_strdup (reading->label);
    }
  return TRUE;
}

static gboolean
read_word (Reading reading, const char *word, GError **error)
{
  g_autoptr (GPtrArray) paths = dye_expand_wildcards (word);
  const char *equals = strchr (word, '=');
  g_autofree char *label = NULL;

  if (paths->len == 0 && equals != NULL && equals != word
      && !g_file_test (word, G_FILE_TEST_EXISTS))
    {
      reading.label = label = g_utf8_make_valid (word, equals - word);
      word = equals + 1;
    }
  if (paths->len == 0)
    g_ptr_array_add (paths, g_strdup (word));
  for (guint i = 0; i < paths->len; i++)
    if (!read_path (&reading, paths->pdata[i], error))
      return FALSE;
  return TRUE;
}

static void
note_path (GHashTable *paths, const char *path)
{
  g_hash_table_add (paths, g_canonicalize_filename (path, NULL));
}

static void
note_recipe_files (GHashTable *paths, const DyeArguments *arguments, const char *input)
{
  g_auto (GStrv) files = dye_list_recipe_files (arguments, input);

  for (char **file = files; *file != NULL; file++)
    note_path (paths, *file);
}

/* Palettes and masks often lie among the sprites. One that every input shares is still an input if
 * the user has named it as one. */
static void
drop_helping_files (DyeOperands *operands, const DyeArguments *arguments)
{
  g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) helping = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) all = operands->list;

  note_recipe_files (shared, arguments, "nowhere/nothing");
  for (guint i = 0; i < all->len; i++)
    note_recipe_files (helping, arguments, ((const DyeOperand *) all->pdata[i])->path);
  if (dye_arguments_has (arguments, "contact-sheet"))
    note_path (helping, dye_arguments_text (arguments, "contact-sheet"));

  operands->list = g_ptr_array_new_with_free_func (operand_free);
  for (guint i = 0; i < all->len; i++)
    {
      const DyeOperand *operand = all->pdata[i];
      g_autofree char *path = g_canonicalize_filename (operand->path, NULL);

      if (!g_hash_table_contains (helping, path)
          || (operand->below == NULL && g_hash_table_contains (shared, path)))
        g_ptr_array_add (operands->list, all->pdata[i]);
      else
        operand_free (all->pdata[i]);
    }
  g_ptr_array_set_free_func (all, NULL);
}

static DyeOperands *
allocate (void)
{
  DyeOperands *operands = g_new (DyeOperands, 1);

  *operands = (DyeOperands){ g_ptr_array_new_with_free_func (operand_free),
                             g_ptr_array_new_with_free_func (g_free),
                             g_ptr_array_new_with_free_func (g_free) };
  return operands;
}

DyeOperands *
dye_operands_new_for_folder (const char *folder, const DyeArguments *arguments, GError **error)
{
  g_autoptr (DyeOperands) operands = allocate ();

  if (!search_folder (&(Reading){ operands, NULL, arguments }, folder, error))
    return NULL;
  drop_helping_files (operands, arguments);
  return g_steal_pointer (&operands);
}

DyeOperands *
dye_operands_new (const char *const *words, const DyeCommand *command,
                  const DyeArguments *arguments, GError **error)
{
  g_autoptr (DyeOperands) operands = allocate ();

  for (const char *const *word = words; *word != NULL; word++)
    if (!read_word ((Reading){ operands, command, arguments }, *word, error))
      return NULL;
  if (operands->list->len > 1 && !dye_arguments_has (arguments, "stack"))
    drop_helping_files (operands, arguments);
  if (words[0] != NULL && operands->list->len == 0)
    return dye_fail_null (error, _ ("Every file is left out, so there is nothing to work on."));
  return g_steal_pointer (&operands);
}
