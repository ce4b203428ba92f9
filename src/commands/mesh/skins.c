#include "commands/mesh/skins.h"

#include "commands/mesh/texture-source.h"
#include "commands/recipe-options.h"
#include "recolor/sheet.h"

typedef struct
{
  DyeSprite *sprite;
  const DyeFrames *frames;
  DyeModel *model;
  const DyeSideShading *shading; /* this and the two below may each be NULL */
  const DyeImage *painted;
  const DyeImage *drawn; /* the art that those sides were painted for */
} Wardrobe;

const DyeSideShading *
dye_job_side_shading (const DyeJob *job)
{
  const char *name = dye_arguments_text (job->arguments, "side-shading");

  for (int i = 0; i < DYE_N_SHADINGS; i++)
    if (g_strcmp0 (name, dye_shadings[i].name) == 0)
      return &dye_shadings[i];
  return NULL;
}

static DyeImage *
recolor_painted (const Wardrobe *wardrobe, const DyeVariant *variant, const DyeImage *picture,
                 GError **error)
{
  g_autoptr (DyeLook) look = dye_look_new (wardrobe->sprite, variant, NULL, error);

  return look != NULL ? dye_sides_recolor (wardrobe->painted, wardrobe->drawn, picture, look, error)
                      : NULL;
}

/* The painted sides over the generated ones, or whichever of the two there is. */
static DyeImage *
make_sides (const Wardrobe *wardrobe, const DyeVariant *variant, const DyeImage *picture,
            GError **error)
{
  if (wardrobe->painted == NULL)
    return dye_sides_generate (picture, wardrobe->shading, error);

  g_autoptr (DyeImage) painted = variant != NULL
                                     ? recolor_painted (wardrobe, variant, picture, error)
                                     : dye_image_ref ((DyeImage *) wardrobe->painted);
  if (painted == NULL || wardrobe->shading == NULL)
    return g_steal_pointer (&painted);

  DyeImage *sides = dye_sides_generate (picture, wardrobe->shading, error);
  if (sides != NULL)
    dye_pixels_over (sides->pixels, painted->pixels, DYE_FORMAT_BYTES,
                     (gsize) sides->width * sides->height);
  return sides;
}

static gboolean
add_skin (const Wardrobe *wardrobe, const DyeVariant *variant, GError **error)
{
  const gboolean has_sides = wardrobe->painted != NULL || wardrobe->shading != NULL;
  g_autoptr (DyeImage) picture =
      dye_render_sheet (wardrobe->sprite, variant, wardrobe->frames, error);
  g_autoptr (DyeImage) sides =
      picture != NULL && has_sides ? make_sides (wardrobe, variant, picture, error) : NULL;

  return picture != NULL && (sides != NULL || !has_sides)
         && dye_model_add_skin (wardrobe->model, variant != NULL ? variant->name : DYE_BASE,
                                picture, sides, error);
}

/* Borrows from @variants the one for each skin, of which NULL is the art as drawn. */
static GPtrArray *
list_skins (const DyeJob *job, const DyeMeshFormat *format, GPtrArray *variants, GError **error)
{
  const guint n_picked = g_strv_length ((char **) dye_arguments_list (job->arguments, "variant"));
  g_autoptr (GPtrArray) skins = g_ptr_array_new ();

  if (n_picked > 1 && !format->has_variants)
    {
      g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE,
                   _ ("A %s file holds one variant. Give --variant once, or write .glb."),
                   format->extension);
      return NULL;
    }
  if (n_picked != 1)
    g_ptr_array_add (skins, NULL);
  if (n_picked == 1 || format->has_variants)
    g_ptr_array_extend (skins, variants, NULL, NULL);
  else if (variants->len > 0)
    dye_note (job->reporter,
              _ ("A %s file holds one variant, so this is the art as drawn. Pick another with "
                 "--variant."),
              format->extension);
  return g_steal_pointer (&skins);
}

/* Every texture is in memory at once. */
static gboolean
check_room (const Wardrobe *wardrobe, guint n_skins, GError **error)
{
  const gboolean has_sides = wardrobe->painted != NULL || wardrobe->shading != NULL;
  const gint64 width = wardrobe->frames->width * (has_sides ? DYE_BLOCK : 1);
  const gint64 height = wardrobe->frames->height * (has_sides ? DYE_BLOCK : 1);

  if (!dye_check_size (width, height, error))
    return dye_error_locate (error, _ ("The side texture"));
  return width * height * n_skins <= DYE_MAX_PIXELS
         || dye_fail (error,
                      _ ("%u textures of %d x %d pixels are past the limit of 268 million pixels. "
                         "Pick fewer variants with --variant."),
                      n_skins, (int) width, (int) height);
}

static gboolean
add_skins (DyeJob *job, Wardrobe *wardrobe, const GPtrArray *skins, GError **error)
{
  const gboolean recolors = skins->pdata[skins->len - 1] != NULL;
  g_autoptr (DyeImage) drawn = NULL;

  if (!check_room (wardrobe, skins->len, error))
    return FALSE;
  if (recolors && wardrobe->painted != NULL)
    {
      wardrobe->drawn = drawn = dye_render_sheet (wardrobe->sprite, NULL, wardrobe->frames, error);
      if (drawn == NULL)
        return FALSE;
    }
  for (guint i = 0; i < skins->len; i++)
    if (!dye_progress (job->reporter, i, skins->len + 1, error)
        || !add_skin (wardrobe, skins->pdata[i], error))
      return FALSE;
  return !recolors || dye_sprite_check_matched (wardrobe->sprite, error);
}

gboolean
dye_job_add_skins (DyeJob *job, const DyeExtrusion *extrusion, const DyeMeshFormat *format,
                   GError **error)
{
  g_autoptr (GPtrArray) variants = dye_job_list_variants (job, extrusion->sprite->recipe, error);
  g_autoptr (GPtrArray) skins = variants != NULL ? list_skins (job, format, variants, error) : NULL;
  g_autoptr (DyeImage) painted = NULL;

  if (skins == NULL || !dye_job_read_sides (job, extrusion->frames, &painted, error))
    return FALSE;

  Wardrobe wardrobe = { extrusion->sprite, extrusion->frames, extrusion->model,
                        dye_job_side_shading (job), painted };
  if (!format->has_sides && (wardrobe.shading != NULL || painted != NULL))
    {
      dye_warn (job->reporter,
                _ ("A voxel in a %s file has one colour, so its sides are left out."),
                format->extension);
      wardrobe.shading = NULL;
      wardrobe.painted = NULL;
    }
  return add_skins (job, &wardrobe, skins, error);
}
