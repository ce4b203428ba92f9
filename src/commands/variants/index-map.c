#include "base/names.h"
#include "commands/index-maps.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "indexmap/grey-map.h"

static const char *const *
list_encodings (void)
{
  static const char *const names[] = { "packed", "grey", NULL };

  return names;
}

static const char *const *
label_encodings (void)
{
  static const char *const labels[] = { N_ ("Spritedye's shader"), N_ ("A shader that reads greys"),
                                        NULL };

  return labels;
}

static const DyeOption options[] = {
  { .name = "encoding",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "NAME",
    .label = N_ ("_Made for"),
    .help = N_ ("What the pixels hold; grey is for existing shaders that read one strip"),
    .fallback = "packed",
    .choices = list_encodings,
    .choice_labels = label_encodings },
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .placeholder = "FILE",
    .label = N_ ("Als_o write to"),
    .help = N_ ("The first plane's PNG file; the palette and the manifest go beside it"),
    .unset_label = N_ ("No files") },
  { .name = "new-image",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Open as a _new image"),
    .help = N_ ("In GIMP, open the result as an image of its own") },
  { NULL },
};

static gboolean
add_layer (DyeDocument *document, const DyeIndexMap *map, DyeImage *plane,
           const DyePictureRequest *picture, GError **error)
{
  g_autoptr (DyeImage) image = dye_index_map_encode_plane (map, plane, error);
  g_autoptr (DyeSink) sink =
      image != NULL ? document->host->add_picture (document, picture, error) : NULL;

  return sink != NULL && dye_sink_write (sink, image->pixels, image->height, error);
}

/* A frame keeps its layer's name, in which GIMP finds how long it lasts. */
static char *
name_layer (const DyeMapSprite *sprite, const DyeMapSheet *sheet, guint plane)
{
  g_autofree char *stem =
      sprite->frames->len == 1
          ? g_strconcat (sprite->frames->pdata[0], sheet->name + strlen (sprite->name), NULL)
          : g_strconcat (sheet->name, " index", NULL);

  return plane > 0 ? g_strdup_printf ("%s %u", stem, plane + 1) : g_steal_pointer (&stem);
}

static gboolean
add_layers (DyeDocument *document, const DyeIndexMap *map, const DyeMapSprite *sprite,
            DyePlace place, GError **error)
{
  for (guint i = 0; i < sprite->sheets->len; i++)
    {
      const DyeMapSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[i]);

      for (guint plane = 0; plane < sheet->planes->len; plane++)
        {
          g_autofree char *name = name_layer (sprite, sheet, plane);
          const DyePictureRequest picture = {
            .name = name,
            .rect = { 0, 0, sheet->width, sheet->height },
            .format = DYE_FORMAT_BYTES,
            .place = place,
            .hidden = !g_strv_contains (dye_map_sprite_shown (sprite, DYE_BASE), sheet->name),
          };

          if (!add_layer (document, map, sheet->planes->pdata[plane], &picture, error))
            return FALSE;
        }
    }
  return TRUE;
}

/* Packed planes are opaque wherever there is art, but greys keep their alpha. */
static gboolean
lets_art_through (const DyeIndexMap *map)
{
  for (guint i = 0; i < map->sheets->len && map->encoding == DYE_ENCODING_GREY; i++)
    {
      const DyeImage *plane = ((const DyeMapSheet *) map->sheets->pdata[i])->planes->pdata[0];

      for (gsize place = 0; place < (gsize) plane->width * plane->height; place++)
        if (plane->pixels[place].a > 0 && plane->pixels[place].b < 255)
          return TRUE;
    }
  return FALSE;
}

static gboolean
add_to_document (DyeJob *job, const DyeIndexMap *map, GError **error)
{
  DyeDocument *document = job->document;

  /* An image of linear light would not give back the bytes of an index. */
  const gboolean is_apart = dye_arguments_has (job->arguments, "new-image")
                            || dye_arguments_has (job->arguments, "layers-as-frames")
                            || !document->holds_any_color || document->is_linear;

  for (guint i = 0; i < map->sprites->len; i++)
    if (!add_layers (document, map, map->sprites->pdata[i],
                     is_apart ? DYE_PLACE_NEW_IMAGE : DYE_PLACE_RESULTS, error))
      return FALSE;
  if (!is_apart && lets_art_through (map))
    dye_warn (job->reporter, _ ("The art shows through the new layer. Hide the art to see the "
                                "index map alone, or use --new-image."));
  return TRUE;
}

static DyeIndexMap *
write_map (DyeJob *job, const DyeMapTarget *target, GError **error)
{
  g_autoptr (GPtrArray) claims = dye_job_enter_folder (job, target->folder, error);
  g_autoptr (DyeIndexMap) map =
      claims != NULL ? dye_job_build_index_map (job, target, error) : NULL;

  return map != NULL && dye_job_write_map_images (job, target, map, error)
                 && dye_job_write_manifest (job, target, map, error)
                 && dye_job_check_claims (job, target->folder, claims, target->name, error)
             ? g_steal_pointer (&map)
             : NULL;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  const gboolean to_files = dye_job_writes_png (job);

  if (to_files && !dye_path_has_extension (path, ".png"))
    return dye_fail_usage (error, _ ("An index map must be a PNG file, and %s is not."), path);
  if (dye_job_document (job, error) == NULL)
    return FALSE;

  g_autofree char *folder = to_files ? g_path_get_dirname (path) : NULL;
  g_autofree char *name = to_files ? dye_path_stem (path) : g_strdup (job->document->name);
  const DyeMapTarget target = {
    .folder = folder,
    .name = name,
    .encoding = g_str_equal (dye_arguments_text (job->arguments, "encoding"), "grey")
                    ? DYE_ENCODING_GREY
                    : DYE_ENCODING_PACKED,
    .extension = to_files ? strrchr (path, '.') : NULL,
  };
  g_autoptr (DyeIndexMap) map =
      to_files ? write_map (job, &target, error) : dye_job_build_index_map (job, &target, error);

  if (map == NULL)
    return FALSE;
  if (map->parts->len == 0)
    dye_note (job->reporter,
              _ ("\"%s\" has no parts, so every colour is fixed. Add a layer called \"palette\", "
                 "or give --recipe or --palette."),
              job->document->name);
  return (to_files && job->in_program) || add_to_document (job, map, error);
}

const DyeCommand dye_command_index_map = {
  .name = "index-map",
  .label = N_ ("_Index Map..."),
  .summary = N_ ("Turn a sprite into an index map and a palette, for a shader"),
  .description = N_ ("Makes images whose pixels say which part and which ramp entry, instead of "
                     "which colour: OUT.png, with OUT.palette.png and the manifest OUT.json. A "
                     "manifest that is there already keeps its numbers. In GIMP the planes "
                     "become layers in the group \"Spritedye\"."),
  .usage = "IN -o OUT.png",
  .examples = "spritedye index-map witch.xcf --recipe witch.dye -o maps/witch.png\n"
              "spritedye index-map witch.xcf -r witch.dye --split -o maps/wardrobe.png\n"
              "spritedye index-map slime.png -p greens.png --encoding grey -o maps/slime.png\n",
  .options = { options, dye_index_map_options, dye_recipe_options, dye_variant_options,
               dye_frame_options, dye_strip_options },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};
