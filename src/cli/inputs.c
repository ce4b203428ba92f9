#include "cli/inputs.h"

#include "base/names.h"
#include "cli/png-input.h"

#define DEFAULT_STACK_NAME "sprite"

typedef struct
{
  DyeInput parent;
  DyeOpenImage open_image;
} ImageInput;

static DyeDocument *
image_input_open (const DyeInput *input, GError **error)
{
  const DyeOpenImage open_image = ((const ImageInput *) input)->open_image;

  return open_image != NULL ? open_image (input->paths[0], input->name, error)
                            : dye_fail_null (error, _ ("%s is not a picture."), input->paths[0]);
}

static void
image_input_free (DyeInput *input)
{
  g_free (input);
}

static DyeInput *
new_image_input (const char *name, const char *path, DyeOpenImage open_image)
{
  ImageInput *self = g_new (ImageInput, 1);

  self->parent = (DyeInput){ .name = g_strdup (name),
                             .paths = g_strdupv ((char *[]){ (char *) path, NULL }),
                             .open = image_input_open,
                             .free = image_input_free };
  self->open_image = open_image;
  return &self->parent;
}

static gboolean
add_sprite (DyeJob *job, const DyeOperand *operand, const char *name, DyeOpenImage open_image,
            GError **error)
{
  if (operand->kind == DYE_OPERAND_FOLDER)
    return dye_fail (error,
                     _ ("%s is a folder. Name the files in it, or add --stack if each folder is "
                        "a layer."),
                     operand->path);

  DyeInput *input = operand->kind == DYE_OPERAND_PNG
                        ? dye_png_input_new (name)
                        : new_image_input (name, operand->path, open_image);
  if (operand->kind == DYE_OPERAND_PNG)
    dye_png_input_add (input, operand->name, operand->path);
  g_ptr_array_add (job->inputs, input);
  return TRUE;
}

static int
compare_keys (const void *a, const void *b, G_GNUC_UNUSED void *data)
{
  return strcmp (a, b);
}

static GTree *
new_file_table (void)
{
  return g_tree_new_full (compare_keys, NULL, g_free, g_free);
}

/* Fills @files from each folded name of a PNG file in @folder to its path. */
static gboolean
list_folder (const char *folder, GTree *files, GError **error)
{
  g_autoptr (GDir) directory = g_dir_open (folder, 0, error);

  if (directory == NULL)
    return FALSE;
  for (const char *file; (file = g_dir_read_name (directory)) != NULL;)
    {
      if (file[0] == '.' || !dye_path_has_extension (file, ".png"))
        continue;

      g_autofree char *stem = dye_path_stem (file);
      g_autofree char *key = dye_name_fold (stem);
      g_autofree char *path = g_build_filename (folder, file, NULL);
      const char *twin = g_tree_lookup (files, key);

      if (twin != NULL)
        return dye_fail (error, _ ("%s and %s differ only in letter case. Rename one of them."),
                         twin, path);
      g_tree_insert (files, g_steal_pointer (&key), g_steal_pointer (&path));
    }
  return g_tree_nnodes (files) > 0 || dye_fail (error, _ ("%s holds no PNG files."), folder);
}

/* The sheet of the files called @key. A loose file among folders is a layer of every sheet. */
static void
add_sheet (DyeJob *job, const GPtrArray *operands, const GPtrArray *listings, const char *key,
           const char *name)
{
  DyeInput *input = dye_png_input_new (name);

  for (guint i = 0; i < operands->len; i++)
    {
      const DyeOperand *operand = operands->pdata[i];
      const char *path = operand->kind == DYE_OPERAND_FOLDER
                             ? g_tree_lookup (listings->pdata[i], key)
                             : operand->path;

      if (path != NULL)
        dye_png_input_add (input, operand->name, path);
    }
  g_ptr_array_add (job->inputs, input);
}

static gboolean
note_sheet (void *key, void *path, void *sheets)
{
  if (g_tree_lookup (sheets, key) == NULL)
    g_tree_insert (sheets, g_strdup (key), dye_path_stem (path));
  return FALSE;
}

static gboolean
add_stack (DyeJob *job, const GPtrArray *operands, const char *name, GError **error)
{
  g_autoptr (GPtrArray) listings = g_ptr_array_new_with_free_func ((GDestroyNotify) g_tree_unref);
  g_autoptr (GTree) sheets = new_file_table ();

  for (guint i = 0; i < operands->len; i++)
    {
      const DyeOperand *operand = operands->pdata[i];

      g_ptr_array_add (listings, new_file_table ());
      if (operand->kind != DYE_OPERAND_PNG && operand->kind != DYE_OPERAND_FOLDER)
        return dye_fail_usage (error, _ ("--stack takes PNG files and folders of them, not %s."),
                               operand->path);
      if (operand->kind == DYE_OPERAND_FOLDER
          && !list_folder (operand->path, listings->pdata[i], error))
        return FALSE;
      g_tree_foreach (listings->pdata[i], note_sheet, sheets);
    }

  if (g_tree_nnodes (sheets) == 0)
    add_sheet (job, operands, listings, NULL, name != NULL ? name : DEFAULT_STACK_NAME);
  for (GTreeNode *node = g_tree_node_first (sheets); node != NULL; node = g_tree_node_next (node))
    {
      const char *stem = g_tree_node_value (node);
      g_autofree char *whole = name != NULL ? g_strjoin ("-", name, stem, NULL) : g_strdup (stem);

      add_sheet (job, operands, listings, g_tree_node_key (node), whole);
    }
  return TRUE;
}

gboolean
dye_job_add_operands (DyeJob *job, const GPtrArray *operands, DyeOpenImage open_image,
                      GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "name");

  if (operands->len > 0 && dye_arguments_has (job->arguments, "stack"))
    return add_stack (job, operands, name, error);
  if (name != NULL && operands->len > 1)
    return dye_fail_usage (error, _ ("--name names one sprite. Add --stack if the files are its "
                                     "layers, or name each as NAME=PATH."));

  for (guint i = 0; i < operands->len; i++)
    {
      const DyeOperand *operand = operands->pdata[i];

      if (!add_sprite (job, operand, name != NULL ? name : operand->name, open_image, error))
        return FALSE;
    }
  return TRUE;
}
