#include "commands/inputs/inputs.h"

#include "base/names.h"
#include "commands/inputs/file-input.h"
#include "commands/inputs/folder.h"
#include "formats/image/image-file.h"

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
  const char *path = input->paths[0];
  const char *advice = dye_image_file_advice (path);

  if (open_image == NULL)
    return dye_fail_null (error, _ ("%s is not a picture."), path);

  DyeDocument *document = open_image (path, input->name, advice == NULL ? error : NULL);
  if (document == NULL && advice != NULL)
    return dye_fail_null (error, "%s: %s", path, advice);
  return document;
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

/* Without a pattern to keep them in folders, sprites of one name are told apart by their folders'
 * names: "knight-walk" and "mage-walk". */
static char *
name_sprite (const DyeJob *job, const DyeOperand *operand)
{
  if (operand->below == NULL || dye_arguments_find (job->arguments, "pattern") != NULL)
    return g_strdup (operand->name);
  return g_strdelimit (g_build_path ("/", operand->below, operand->name, NULL), "/", '-');
}

static gboolean
add_sprite (DyeJob *job, const DyeOperand *operand, const char *given_name, DyeOpenImage open_image,
            GError **error)
{
  const char *advice = dye_image_file_advice (operand->path);
  g_autofree char *name = given_name != NULL ? g_strdup (given_name) : name_sprite (job, operand);

  /* Whether OpenRaster opens depends on the GIMP, so that is tried first. */
  if (operand->kind == DYE_OPERAND_IMAGE && advice != NULL
      && !dye_path_has_extension (operand->path, ".ora"))
    return dye_fail (error, "%s: %s", operand->path, advice);

  DyeInput *input = operand->kind == DYE_OPERAND_FILE
                        ? dye_file_input_new (name)
                        : new_image_input (name, operand->path, open_image);
  if (operand->kind == DYE_OPERAND_FILE)
    dye_file_input_add (input, operand->name, operand->path);
  input->below = g_strdup (operand->below);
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

static gboolean
is_png (const void *name, G_GNUC_UNUSED const void *unused)
{
  return dye_path_has_extension (name, ".png");
}

/* Fills @files from the folded name of each picture in @folder to its path. Where there are PNG
 * files, the others are what those were exported from. */
static gboolean
list_folder (const DyeJob *job, const char *folder, GTree *files, GError **error)
{
  g_autoptr (GPtrArray) names = dye_folder_list (folder, error);

  if (names == NULL)
    return FALSE;

  const gboolean has_png = g_ptr_array_find_with_equal_func (names, NULL, is_png, NULL);
  for (guint i = 0; i < names->len; i++)
    {
      const char *file = names->pdata[i];
      g_autofree char *stem = dye_path_stem (file);
      g_autofree char *key = dye_name_fold (stem);
      g_autofree char *path = g_build_filename (folder, file, NULL);
      const char *twin = g_tree_lookup (files, key);

      if (!(has_png ? is_png (file, NULL) : dye_image_format_for_path (file) != NULL)
          || dye_arguments_exclude (job->arguments, path, ""))
        continue;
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
  DyeInput *input = dye_file_input_new (name);

  for (guint i = 0; i < operands->len; i++)
    {
      const DyeOperand *operand = operands->pdata[i];
      const char *path = operand->kind == DYE_OPERAND_FOLDER
                             ? g_tree_lookup (listings->pdata[i], key)
                             : operand->path;

      if (path != NULL)
        dye_file_input_add (input, operand->name, path);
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
      if (operand->kind != DYE_OPERAND_FILE && operand->kind != DYE_OPERAND_FOLDER)
        return dye_fail_usage (
            error, _ ("--stack takes PNG, GIF and Aseprite files and folders of them, not %s."),
            operand->path);
      if (operand->kind == DYE_OPERAND_FOLDER
          && !list_folder (job, operand->path, listings->pdata[i], error))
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
dye_job_add_operands (DyeJob *job, const DyeOperands *operands, DyeOpenImage open_image,
                      GError **error)
{
  const char *name = dye_arguments_text (job->arguments, "name");
  const GPtrArray *list = operands->list;

  if (list->len > 0 && dye_arguments_has (job->arguments, "stack"))
    return add_stack (job, list, name, error);
  if (name != NULL && list->len > 1)
    return dye_fail_usage (error, _ ("--name names one sprite. Add --stack if the files are its "
                                     "layers, or name each as NAME=PATH."));

  for (guint i = 0; i < operands->folders->len; i++)
    dye_outputs_add_input (job->outputs, operands->folders->pdata[i]);
  for (guint i = 0; i < list->len; i++)
    if (!add_sprite (job, list->pdata[i], name, open_image, error))
      return FALSE;
  return TRUE;
}

void
dye_operands_warn (const DyeOperands *operands, DyeReporter *reporter)
{
  for (guint i = 0; i < operands->unknown->len; i++)
    dye_warn (reporter, _ ("%s is left out. To include it, export a PNG file from it."),
              (const char *) operands->unknown->pdata[i]);
}

gboolean
dye_job_add_folder (DyeJob *job, const char *folder, const char *lender, GError **error)
{
  g_autoptr (DyeOperands) operands = dye_operands_new_for_folder (folder, job->arguments, error);
  g_autofree char *own_path = lender != NULL ? g_canonicalize_filename (lender, NULL) : NULL;

  if (operands == NULL)
    return FALSE;
  for (guint i = 0; i < operands->folders->len; i++)
    dye_outputs_add_input (job->outputs, operands->folders->pdata[i]);
  for (guint i = 0; i < operands->list->len; i++)
    {
      const DyeOperand *operand = operands->list->pdata[i];
      g_autofree char *path = g_canonicalize_filename (operand->path, NULL);

      dye_outputs_add_input (job->outputs, operand->path);
      if (operand->kind == DYE_OPERAND_FILE)
        add_sprite (job, operand, NULL, NULL, NULL);
      else if (g_strcmp0 (path, own_path) != 0)
        g_ptr_array_add (operands->unknown, g_strdup (operand->path));
    }
  dye_operands_warn (operands, job->reporter);
  return job->inputs->len > 0
         || dye_fail (error, _ ("The folder %s holds no pictures to work on."), folder);
}
