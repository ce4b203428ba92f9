#include "plugin/serve.h"

#include "base/heap.h"
#include "cli/relay.h"
#include "plugin/document.h"

/* GIMP opens what it can of a damaged XCF file and calls that a success. It only prints a message,
 * which names the format in every language. */
static char *
find_complaint (const char *log)
{
  g_auto (GStrv) lines = g_strsplit (log, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (strstr (*line, "XCF") != NULL)
      return g_strdup (*line);
  return NULL;
}

static DyeDocument *
open_image (const char *path, const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *before = dye_relay_read_log ();
  const DyeHandle image = dye_host_load (file);

  if (image == DYE_NO_HANDLE)
    return dye_fail_null (error, _ ("GIMP cannot open %s: %s"), path, dye_host_last_error ());

  g_autofree char *after = dye_relay_read_log ();
  g_autofree char *complaint = find_complaint (after + MIN (strlen (before), strlen (after)));
  if (complaint != NULL)
    {
      gimp_image_delete (image);
      return dye_fail_null (
          error, _ ("%s is damaged or cut short, or needs something that this GIMP lacks. %s"),
          path, complaint);
    }

  gimp_image_undo_disable (image);
  DyeDocument *document = (DyeDocument *) dye_gimp_document_new (image, name, TRUE, error);
  if (document == NULL)
    {
      dye_error_locate (error, path);
      return NULL;
    }

  /* A selection that was saved with the file is not something that a command line asks for. It
   * stays in the image, to be saved again. */
  document->has_selection = FALSE;
  return document;
}

void
dye_serve (const char *order)
{
  dye_heap_refuse_when_exhausted ();
  if (g_strcmp0 (order, DYE_RELAY_RUN) == 0)
    dye_relay_serve (open_image);
  else if (g_strcmp0 (order, DYE_RELAY_QUIT) == 0)
    dye_host_quit ();
}
