#include "formats/image/replacement.h"

gboolean
dye_file_plan_replaces_source (const DyeFilePlan *plan, const char *path)
{
  if (!plan->may_overwrite || plan->source == NULL || plan->source->path == NULL)
    return FALSE;

  /* A run's outputs know an input under all its names, through links too. */
  g_autoptr (DyeOutputs) of_source_alone = dye_outputs_new ();
  dye_outputs_add_input (of_source_alone, plan->source->path);
  return dye_outputs_is_input (of_source_alone, path);
}

/* A sentence about what @after lacks of @before, or NULL. What the user has asked for, such as a
 * strip or true colour, is no loss. */
static const char *
describe_loss (const DyeFilePlan *plan, const DyeDocument *before, const DyeDocument *after,
               gboolean is_drawn)
{
  if (is_drawn && dye_document_file (before)->format->paint_layers != NULL)
    return _ ("The result is a new picture without the layers of that file.");
  if (dye_document_count_frames (after) < dye_document_count_frames (before) && plan->sheet == NULL)
    return _ ("The result has fewer frames than that file.");
  if (before->table != NULL && after->table == NULL && !plan->is_true_color)
    return _ ("That file is indexed, and one colour table cannot hold the result.");
  if (before->format == DYE_FORMAT_DEEP && after->format != DYE_FORMAT_DEEP)
    return _ ("That file has 16 bits a channel, and the result has 8.");
  return NULL;
}

static gboolean
check_nothing_is_lost (const DyeFilePlan *plan, GBytes *bytes, gboolean is_drawn, const char *path,
                       GError **error)
{
  /* The source may be an image in GIMP, which is not what its file holds. */
  g_autoptr (DyeDocument) before = dye_image_file_open (path, "", "", NULL);
  g_autoptr (DyeDocument) after = before != NULL ? dye_image_file_decode (bytes, "", error) : NULL;

  if (after == NULL)
    return before == NULL;

  const char *loss = describe_loss (plan, before, after, is_drawn);
  return loss == NULL
         || dye_fail (error, _ ("%s may not be replaced. %s Name another output."), path, loss);
}

gboolean
dye_file_plan_save (const DyeFilePlan *plan, GBytes *bytes, gboolean is_drawn, DyeOutputs *outputs,
                    const char *path, GError **error)
{
  return (!dye_file_plan_replaces_source (plan, path)
          || check_nothing_is_lost (plan, bytes, is_drawn, path, error))
         && dye_outputs_write (outputs, path, g_bytes_get_data (bytes, NULL),
                               g_bytes_get_size (bytes), error);
}
