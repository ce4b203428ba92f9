#include "plugin/parasites.h"

#define STORED (GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE)

static char *
take_text (GimpParasite *parasite)
{
  gsize size;

  if (parasite == NULL)
    return NULL;

  const char *data = dye_host_parasite_data (parasite, &size);
  char *text = g_strndup (data != NULL ? data : "", size);
  gimp_parasite_free (parasite);
  return text;
}

/* GIMP refuses a parasite without data, so an empty text is stored with its terminator. */
static GimpParasite *
new_parasite (const char *name, guint32 flags, const char *text)
{
  return gimp_parasite_new (name, flags, MAX (strlen (text), 1), text);
}

char *
dye_image_get_text (DyeHandle image, const char *name)
{
  return take_text (gimp_image_get_parasite (image, name));
}

void
dye_image_set_text (DyeHandle image, const char *name, const char *text)
{
  GimpParasite *parasite = new_parasite (name, STORED, text);

  gimp_image_attach_parasite (image, parasite);
  gimp_parasite_free (parasite);
}

void
dye_image_keep_text (DyeHandle image, const char *name, const char *text)
{
  if (text == NULL)
    {
      gimp_image_detach_parasite (image, name);
      return;
    }

  GimpParasite *parasite = new_parasite (name, GIMP_PARASITE_PERSISTENT, text);
  gimp_image_attach_parasite (image, parasite);
  gimp_parasite_free (parasite);
}

char *
dye_item_get_text (DyeHandle item, const char *name)
{
  return take_text (gimp_item_get_parasite (item, name));
}

void
dye_item_set_text (DyeHandle item, const char *name, const char *text)
{
  GimpParasite *parasite = new_parasite (name, STORED, text);

  gimp_item_attach_parasite (item, parasite);
  gimp_parasite_free (parasite);
}

char *
dye_gimp_get_text (const char *name)
{
  return take_text (gimp_get_parasite (name));
}

void
dye_gimp_set_text (const char *name, const char *text)
{
  GimpParasite *parasite = new_parasite (name, 0, text);

  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}
