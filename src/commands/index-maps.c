#include "commands/index-maps.h"

#include "base/names.h"
#include "commands/recipe-options.h"
#include "formats/image/png-file.h"
#include "indexmap/folder.h"
#include "indexmap/grey-map.h"
#include "indexmap/manifest.h"
#include "indexmap/timeline.h"
#include "recipe/references.h"

const DyeOption dye_index_map_options[] = {
  { .name = "split",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("A sheet for each top-level _layer"),
    .help = N_ ("Make a sheet of each top-level layer or group, hidden ones too") },
  { .name = "frames-from",
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "FILE",
    .label = N_ ("Frames from the game's a_tlas"),
    .help = N_ ("Take frames and tags from the JSON that Aseprite or a packer wrote for the sheet"),
    .unset_label = N_ ("None") },
  { .name = "width",
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_RARE,
    .placeholder = "W",
    .label = N_ ("_Width of the colour strip"),
    .help = N_ ("The width of the strip for the grey encoding; 0 picks a power of two"),
    .fallback = "0",
    .maximum = DYE_GREY_WIDEST },
  { .name = "renumber",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_RARE,
    .label = N_ ("_Forget earlier exports"),
    .help = N_ ("Replace the manifest in the folder, instead of adding to its numbers") },
  { NULL },
};

typedef struct
{
  DyeJob *job;
  const DyeMapTarget *target;
  DyeLayout layout;
  DyeIndexMap *map;
  DyeEncoding old_encoding; /* of the sheets that earlier runs wrote */
} Build;

/* A path is the user's own choice, but a sprite's name may hold anything. */
static char *
name_file (const DyeMapTarget *target, const char *ending)
{
  g_autofree char *safe = dye_name_for_file (target->name);

  return g_strconcat (target->extension != NULL ? target->name : safe, ending, NULL);
}

/* Files are listed as the user named them, so "-o hero.png" does not give "./hero.png". */
static char *
locate_file (const DyeMapTarget *target, const char *file)
{
  const gboolean is_here = target->extension != NULL && g_str_equal (target->folder, ".");

  return g_build_filename (is_here ? "" : target->folder, file, NULL);
}

static char *
manifest_path (const DyeMapTarget *target)
{
  g_autofree char *file = name_file (target, ".json");

  return locate_file (target, file);
}

static gboolean
read_options (Build *build, GError **error)
{
  const DyeArguments *arguments = build->job->arguments;
  const gboolean split = dye_arguments_has (arguments, "split");
  const gboolean strip = dye_arguments_has (arguments, "strip");
  const gboolean frames = dye_arguments_has (arguments, "layers-as-frames");

  if (split && frames)
    return dye_fail_usage (error, _ ("Give either --split or --layers-as-frames."));
  if (frames && dye_arguments_has (arguments, "frames-from"))
    return dye_fail_usage (error, _ ("Give either --frames-from or --layers-as-frames."));
  if (strip && !frames)
    return dye_fail_usage (error, _ ("--strip goes with --layers-as-frames."));
  if (dye_arguments_integer (arguments, "width") > 0
      && build->target->encoding != DYE_ENCODING_GREY)
    return dye_fail_usage (error, _ ("--width goes with the grey encoding."));

  build->layout = split    ? DYE_LAYOUT_SPLIT
                  : strip  ? DYE_LAYOUT_STRIP
                  : frames ? DYE_LAYOUT_FRAMES
                           : DYE_LAYOUT_WHOLE;
  return TRUE;
}

static DyeIndexMap *
read_old_map (const Build *build, GError **error)
{
  const DyeMapTarget *target = build->target;

  if (target->folder == NULL || dye_arguments_has (build->job->arguments, "renumber"))
    return dye_index_map_new ();

  g_autofree char *path = manifest_path (target);
  g_autoptr (GError) problem = NULL;
  g_autoptr (DyeIndexMap) map = dye_manifest_read (path, build->job->reporter, &problem);
  if (map == NULL)
    return dye_fail_null (error,
                          _ ("%s: %s\nTo replace the file and number afresh, give --renumber."),
                          path, problem->message);

  /* The manifest of a single sprite is about that one alone, whatever it used to be called. */
  g_autoptr (GHashTable) sources = target->extension == NULL ? dye_name_table_new (NULL) : NULL;
  for (guint i = 0; sources != NULL && i < build->job->inputs->len; i++)
    g_hash_table_add (sources, g_strdup (((const DyeInput *) build->job->inputs->pdata[i])->name));
  dye_index_map_set_aside (map, sources);
  return g_steal_pointer (&map);
}

/* Parts are stored in one of two ways, and changing to another would lose what their names mean. */
static gboolean
set_encoding (const Build *build, DyeEncoding encoding, GError **error)
{
  g_autofree char *path = build->target->folder != NULL ? manifest_path (build->target) : NULL;

  if (build->map->pages->len > 0 && !dye_encoding_has_palette (encoding))
    return dye_fail (error,
                     _ ("%s holds the numbers of an index map, which plain sheets would drop. "
                        "Choose another folder or name, or give --renumber."),
                     path);
  if (build->old_encoding == DYE_ENCODING_SOFT && encoding != DYE_ENCODING_SOFT)
    return dye_fail (error,
                     _ ("%s holds soft parts, which this run would drop. Choose another folder or "
                        "name, or give --renumber."),
                     path);
  build->map->encoding = encoding;
  return TRUE;
}

static gboolean
read_atlas (const Build *build, const DyeDocument *document, GError **error)
{
  const char *reference = dye_arguments_text (build->job->arguments, "frames-from");

  if (reference == NULL)
    return TRUE;

  g_autofree char *path = dye_reference_locate (reference, ".", document, error);
  if (path == NULL)
    return FALSE;
  dye_outputs_add_input (build->job->outputs, path);
  return dye_map_sprite_read_atlas (
      build->map, dye_index_map_find_source (build->map, document->name)->pdata[0], path, error);
}

static gboolean
report_difference (const Build *build, DyeSprite *sprite, const GPtrArray *variants, GError **error)
{
  g_autofree char *advice = NULL;
  int steps;

  if (!dye_index_map_compare (build->map, sprite, variants, &steps, &advice, error))
    return FALSE;
  if (steps > 0)
    dye_report (build->job->reporter, advice != NULL ? DYE_MESSAGE_WARNING : DYE_MESSAGE_NOTE,
                _ ("In an engine, \"%s\" differs from what bake gives by up to %d of 255.%s%s"),
                sprite->document->name, steps, advice != NULL ? " " : "",
                advice != NULL ? advice : "");
  return TRUE;
}

static gboolean
add_sprite (const Build *build, DyeSprite *sprite, GError **error)
{
  g_autoptr (GPtrArray) variants = dye_job_list_variants (build->job, sprite->recipe, error);

  return variants != NULL && dye_index_map_add (build->map, sprite, variants, build->layout, error)
         && (build->map->encoding == DYE_ENCODING_PLAIN || dye_sprite_check_matched (sprite, error))
         && read_atlas (build, sprite->document, error)
         && report_difference (build, sprite, variants, error);
}

static gboolean
blame_input (const Build *build, guint index, GError **error)
{
  if (build->job->inputs->len > 1)
    dye_job_blame_input (build->job, index, error);
  return FALSE;
}

/* The encoding for a run whose first sprite with parts is @sprite, or whose last has none. */
static DyeEncoding
choose_encoding (const Build *build, const DyeSprite *sprite)
{
  if (!build->target->is_for_engine || build->target->encoding == DYE_ENCODING_PLAIN)
    return build->target->encoding;
  if (dye_sprite_has_soft_parts (sprite, NULL))
    return DYE_ENCODING_SOFT;
  if (sprite->recipe->parts->len > 0 || build->map->pages->len > 0)
    return build->target->encoding;
  return build->old_encoding == DYE_ENCODING_SOFT ? DYE_ENCODING_SOFT : DYE_ENCODING_PLAIN;
}

/* Sprites without parts wait until it is known what the encoding is. */
static gboolean
add_inputs (const Build *build, GError **error)
{
  DyeJob *job = build->job;
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_sprite_free);
  gboolean is_chosen = FALSE;

  for (guint i = 0; i < job->inputs->len; i++)
    {
      g_autoptr (DyeDocument) document = dye_job_open (job, i, error);
      DyeSprite *sprite = document != NULL ? dye_job_new_sprite (job, document, error) : NULL;

      if (sprite == NULL)
        return blame_input (build, i, error);
      g_ptr_array_add (waiting, sprite);
      if (!is_chosen)
        {
          const DyeEncoding encoding = choose_encoding (build, sprite);

          if (encoding == DYE_ENCODING_PLAIN && encoding != build->target->encoding
              && i + 1 < job->inputs->len)
            continue;
          if (!set_encoding (build, encoding, error))
            return FALSE;
          is_chosen = TRUE;
        }
      for (guint j = 0; j < waiting->len; j++)
        if (!add_sprite (build, waiting->pdata[j], error))
          return blame_input (build, i + 1 - waiting->len + j, error);
      g_ptr_array_set_size (waiting, 0);
    }
  dye_index_map_sort (build->map);
  return TRUE;
}

/* A sprite that an earlier run made and this one has not, or NULL. */
static const DyeMapSprite *
find_old_sprite (const DyeIndexMap *map)
{
  for (guint i = 0; i < map->sprites->len; i++)
    if (!dye_map_sprite_is_new (map->sprites->pdata[i]))
      return map->sprites->pdata[i];
  return NULL;
}

static gboolean
check_encoding (const Build *build, GError **error)
{
  const DyeMapSprite *old = find_old_sprite (build->map);

  return old == NULL || build->old_encoding == build->map->encoding
         || dye_fail (error,
                      _ ("The manifest in the folder has \"%s\" in the %s encoding, and this run "
                         "makes %s sheets. Export that sprite along with these, choose another "
                         "name, or give --renumber."),
                      old->source, dye_encoding_name (build->old_encoding),
                      dye_encoding_name (build->map->encoding));
}

static gboolean
fit_strip (const Build *build, GError **error)
{
  DyeIndexMap *map = build->map;
  const DyeMapSprite *old = find_old_sprite (map);
  g_autoptr (DyeGreyMap) grey =
      dye_grey_map_new (map, dye_arguments_integer (build->job->arguments, "width"), error);

  if (grey == NULL)
    return FALSE;
  if (old != NULL && grey->width != map->strip_width)
    return dye_fail (
        error,
        _ ("The strip would go from %u to %u wide, which changes every grey of "
           "\"%s\". Export that sprite along with these; --width leaves room to grow."),
        map->strip_width, grey->width, old->source);

  map->strip_width = grey->width;
  g_ptr_array_unref (map->places);
  map->places = g_ptr_array_ref (grey->places);
  return TRUE;
}

static void
name_planes (const Build *build, const DyeMapSprite *sprite, DyeMapSheet *sheet)
{
  const char *extension = build->target->extension;
  const char *kind = dye_encoding_has_palette (build->map->encoding) ? ".index" : "";
  const gboolean is_soft = build->map->encoding == DYE_ENCODING_SOFT;
  g_autofree char *safe = dye_name_for_file (sheet->name);
  g_autofree char *stem = extension != NULL
                              ? name_file (build->target, safe + strlen (sprite->source))
                              : g_strconcat (safe, kind, NULL);

  extension = extension != NULL ? extension : ".png";
  g_ptr_array_add (sheet->files, g_strconcat (stem, extension, NULL));
  for (guint i = 1; i < sheet->planes->len; i++)
    g_ptr_array_add (sheet->files, is_soft ? g_strdup_printf ("%s.weights-%u%s", stem, i, extension)
                                           : g_strdup_printf ("%s.%u%s", stem, i + 1, extension));
}

static void
name_files (const Build *build)
{
  DyeIndexMap *map = build->map;

  g_clear_pointer (&map->palette_file, g_free);
  g_clear_pointer (&map->strip_file, g_free);
  if (dye_encoding_has_palette (map->encoding))
    map->palette_file = name_file (build->target, ".palette.png");
  if (map->encoding == DYE_ENCODING_GREY)
    map->strip_file = name_file (build->target, ".strip.png");

  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];

      for (guint j = 0; j < sprite->sheets->len && dye_map_sprite_is_new (sprite); j++)
        name_planes (build, sprite, dye_index_map_find_sheet (map, sprite->sheets->pdata[j]));
    }
}

DyeIndexMap *
dye_job_build_index_map (DyeJob *job, const DyeMapTarget *target, GError **error)
{
  Build build = { job, target };
  g_autoptr (DyeIndexMap) map = read_options (&build, error) ? read_old_map (&build, error) : NULL;

  if (map == NULL)
    return NULL;
  build.map = map;
  build.old_encoding = map->encoding;
  if (!add_inputs (&build, error) || !check_encoding (&build, error)
      || (map->encoding == DYE_ENCODING_GREY && !fit_strip (&build, error)))
    return NULL;
  name_files (&build);
  return g_steal_pointer (&map);
}

/* Takes @image, and fails if that is NULL. */
static gboolean
write_image (DyeJob *job, const DyeMapTarget *target, const char *file, DyeImage *image,
             GError **error)
{
  g_autoptr (DyeImage) owned = image;
  g_autofree char *path = locate_file (target, file);

  return owned != NULL && dye_png_write (job->outputs, path, owned, error);
}

static gboolean
keep_file (DyeJob *job, const DyeMapTarget *target, const char *file, GError **error)
{
  g_autofree char *path = locate_file (target, file);

  return dye_outputs_claim (job->outputs, path, error);
}

gboolean
dye_job_write_map_images (DyeJob *job, const DyeMapTarget *target, const DyeIndexMap *map,
                          GError **error)
{
  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeMapSheet *sheet = map->sheets->pdata[i];

      /* The files of an earlier run's sheet are claimed, so that no new one takes their names. */
      for (guint j = 0; j < sheet->files->len; j++)
        if (!dye_progress (job->reporter, i, map->sheets->len, error)
            || !(sheet->planes->len == 0
                     ? keep_file (job, target, sheet->files->pdata[j], error)
                     : write_image (
                         job, target, sheet->files->pdata[j],
                         dye_index_map_encode_plane (map, sheet->planes->pdata[j], error), error)))
          return FALSE;
    }
  return (map->palette_file == NULL
          || write_image (job, target, map->palette_file, dye_index_map_draw_palette (map, error),
                          error))
         && (map->strip_file == NULL
             || write_image (job, target, map->strip_file, dye_index_map_draw_strips (map, error),
                             error));
}

gboolean
dye_job_write_manifest (DyeJob *job, const DyeMapTarget *target, const DyeIndexMap *map,
                        GError **error)
{
  g_autofree char *path = manifest_path (target);

  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeMapSheet *sheet = map->sheets->pdata[i];

      if (!g_utf8_validate (sheet->files->pdata[0], -1, NULL)
          || !g_utf8_validate (sheet->name, -1, NULL) || !g_utf8_validate (target->name, -1, NULL))
        return dye_fail (error, _ ("A manifest holds only UTF-8, and the name of a file is not. "
                                   "Rename the file."));
    }

  g_autofree char *text = dye_manifest_print (map);
  return dye_outputs_write (job->outputs, path, text, strlen (text), error);
}

GPtrArray *
dye_job_enter_folder (DyeJob *job, const char *folder, GError **error)
{
  return dye_outputs_hold_folder (job->outputs, folder, job->reporter, error)
             ? dye_folder_list_claims (folder)
             : NULL;
}

gboolean
dye_job_check_claims (DyeJob *job, const char *folder, const GPtrArray *claims, const char *own,
                      GError **error)
{
  g_auto (GStrv) changing = dye_outputs_list_changing (job->outputs);

  return dye_folder_check_changes (folder, claims, own, changing, error);
}
