#include "analysis/art.h"
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/finder-private.h"
#include "analysis/parts/labels.h"
#include "base/names.h"

static void
sheet_clear (void *data)
{
  DyeFinderSheet *sheet = data;

  dye_sprite_free (sheet->sprite);
  g_clear_pointer (&sheet->painting, dye_painting_free);
  g_clear_pointer (&sheet->picture, dye_image_unref);
}

guint
dye_sprite_count_canvases (const DyeSprite *sprite)
{
  return sprite->frames->kind == DYE_FRAMES_LAYERS ? sprite->frames->count : 1;
}

void
dye_census_add_ramp_colors (DyeCensus *census, const DyeImage *picture)
{
  const gsize area = (gsize) picture->width * picture->height;
  guint row = 0;

  for (gsize i = 0; i < area && census->length <= DYE_MAX_ENTRIES; i++)
    {
      if (picture->pixels[i].a == 0)
        continue;
      if (i > 0 && dye_color_equal (picture->pixels[i], picture->pixels[i - 1]))
        census->rows[row].pixels.count++;
      else
        row = dye_census_add (census, dye_color_opaque (picture->pixels[i]), 0, 0, 0);
    }
}

static guint
count_colors (const DyeImage *picture)
{
  g_autoptr (DyeCensus) census = dye_census_new ();

  dye_census_add_ramp_colors (census, picture);
  return census->length;
}

/* Whether @picture is one opaque colour, as the bottom layer of a new image is. */
static gboolean
is_blank (const DyeImage *picture)
{
  const gsize area = (gsize) picture->width * picture->height;

  return picture->pixels[0].a == 255
         && memcmp (picture->pixels, picture->pixels + 1, (area - 1) * sizeof (DyeColor)) == 0;
}

/* The frame that @layer belongs to when frames are layers, and else 0. */
static guint
find_frame (const DyeFrames *frames, const DyeLayer *layer)
{
  for (guint i = 0; frames->kind == DYE_FRAMES_LAYERS && i < frames->count; i++)
    if (dye_layer_is_within (layer, dye_frame_layer (&frames->list[i])))
      return i;
  return 0;
}

/* Adds a pane for each of @layers that has art. Hidden layers only matter to layered pixel art,
 * where a variant may show them. */
static gboolean
add_panes (DyeFinder *finder, const DyeSprite *sprite, const GPtrArray *layers, gboolean are_hidden,
           GError **error)
{
  DyeDocument *document = sprite->document;
  const guint first = finder->panes->len;

  for (guint i = 0; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];
      g_autoptr (DyeImage) picture =
          dye_document_read_image (document, layer, &document->canvas, error);

      if (picture == NULL)
        return FALSE;

      const guint n_colors = count_colors (picture);
      const gboolean is_painted = n_colors > DYE_MAX_ENTRIES && finder->kind == DYE_ART_ANY;
      const gboolean is_paper = i == 0 && layers->len > 1 && !are_hidden
                                && sprite->frames->kind != DYE_FRAMES_LAYERS && is_blank (picture);

      finder->has_blank |= is_paper;
      if (n_colors == 0 || (are_hidden && is_painted) || is_paper)
        continue;

      const DyePane pane = { .picture = g_steal_pointer (&picture),
                             .layer = layer,
                             .is_hidden = are_hidden,
                             .sheet = finder->sheets->len - 1,
                             .frames = sprite->frames,
                             .frame = find_frame (sprite->frames, layer) };

      finder->is_painted |= is_painted;
      finder->is_layered |=
          finder->panes->len > first
          && g_array_index (finder->panes, DyePane, finder->panes->len - 1).frame == pane.frame;
      g_array_append_val (finder->panes, pane);
    }
  return TRUE;
}

gboolean
dye_finder_add_sheet (DyeFinder *finder, DyeDocument *document, GError **error)
{
  const DyeFinderSheet sheet = { dye_sprite_new_bare (document, &finder->options, error) };
  const guint n_panes = finder->panes->len;

  if (sheet.sprite == NULL)
    return FALSE;
  g_array_append_val (finder->sheets, sheet);
  g_clear_pointer (&finder->mosaic, dye_mosaic_free);

  g_autoptr (GPtrArray) shown = dye_art_layers (sheet.sprite, FALSE);
  g_autoptr (GPtrArray) hidden = dye_art_layers (sheet.sprite, TRUE);

  if (!add_panes (finder, sheet.sprite, shown, FALSE, error))
    return FALSE;
  if (finder->panes->len == n_panes)
    return dye_fail (error, _ ("\"%s\" is empty, so it has no parts to find."), document->name);
  if (!finder->is_layered || finder->is_painted)
    return TRUE;
  for (guint i = 0; i < shown->len; i++)
    g_ptr_array_remove (hidden, shown->pdata[i]);
  return add_panes (finder, sheet.sprite, hidden, TRUE, error);
}

DyeFinder *
dye_finder_new (DyeDocument *document, const DyeSpriteOptions *options, DyeArtKind kind,
                GError **error)
{
  g_autoptr (DyeFinder) finder = g_new (DyeFinder, 1);

  *finder = (DyeFinder){
    .options = options != NULL ? *options : (DyeSpriteOptions){ 0 },
    .kind = kind,
    .is_painted = kind == DYE_ART_PAINTED,
    .sheets = g_array_new (FALSE, FALSE, sizeof (DyeFinderSheet)),
    .panes = dye_panes_new (),
    .found_masks =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                               (GDestroyNotify) dye_image_unref),
  };
  g_array_set_clear_func (finder->sheets, sheet_clear);
  return dye_finder_add_sheet (finder, document, error) ? g_steal_pointer (&finder) : NULL;
}

void
dye_finder_free (DyeFinder *finder)
{
  g_clear_pointer (&finder->mosaic, dye_mosaic_free);
  g_hash_table_unref (finder->found_masks);
  g_array_unref (finder->panes);
  g_array_unref (finder->sheets);
  g_free (finder);
}

gboolean
dye_finder_is_painted (const DyeFinder *finder)
{
  return finder->is_painted;
}

gboolean
dye_finder_lay_out (DyeFinder *finder, GError **error)
{
  if (finder->mosaic == NULL)
    finder->mosaic = dye_mosaic_new (finder->panes, error);
  return finder->mosaic != NULL;
}

DyeSprite *
dye_finder_tie (const DyeFinder *finder, const DyeRecipe *recipe, GError **error)
{
  g_autoptr (DyeRecipe) parts = dye_recipe_copy (recipe);
  DyeSpriteOptions options = finder->options;

  /* Variants change no pixel's part, and a layer that has gone is no reason to refuse. */
  g_ptr_array_set_size (parts->variants, 0);
  options.is_lenient = TRUE;
  return dye_sprite_new (dye_finder_sheet (finder, 0)->sprite->document, parts, &options, NULL,
                         error);
}

int
dye_recipe_note_pick (DyeRecipe *recipe, const DyePick *pick)
{
  if (pick->part == NULL)
    {
      g_array_append_val (recipe->clicks.skips, pick->point);
      return DYE_NO_PART;
    }
  if (dye_recipe_find_part (recipe, pick->part) < 0)
    dye_recipe_add_empty_part (recipe, pick->part);

  const int part = dye_recipe_find_part (recipe, pick->part);

  g_array_append_val (((DyePart *) recipe->parts->pdata[part])->clicks.picks, pick->point);
  return part;
}

gboolean
dye_fail_on_nothing (GError **error)
{
  return dye_fail (error, _ ("There is no art there."));
}

const DyePane *
dye_finder_locate (const DyeFinder *finder, DyePoint *point)
{
  const DyeRect *canvas = &dye_finder_sheet (finder, 0)->sprite->document->canvas;
  const guint frame = point->x / canvas->width;
  const DyePane *found = NULL;

  if (point->x < 0 || point->y < 0 || point->y >= canvas->height)
    return NULL;
  point->x %= canvas->width;
  for (guint i = 0; i < finder->panes->len; i++)
    {
      const DyePane *pane = &g_array_index (finder->panes, DyePane, i);

      if (pane->sheet == 0 && pane->frame == frame && (found == NULL || !pane->is_hidden)
          && dye_image_row (pane->picture, point->y)[point->x].a > 0)
        found = pane;
    }
  return found;
}

/* Whether @skip keeps its pixel out of the part that @pick puts it in. */
static gboolean
contradicts (const DyePick *skip, const DyePick *pick)
{
  return skip->part == NULL && pick->part != NULL
         && (skip->not_in == NULL || dye_name_equal (skip->not_in, pick->part));
}

static gboolean
check_pick (const DyeFinder *finder, const GArray *picks, guint index, GError **error)
{
  const DyeSprite *sprite = dye_finder_sheet (finder, 0)->sprite;
  const DyeDocument *document = sprite->document;
  const DyePick *pick = &g_array_index (picks, DyePick, index);
  const int x = pick->point.x, y = pick->point.y;
  const gint64 width = (gint64) document->canvas.width * dye_sprite_count_canvases (sprite);

  if (x < 0 || y < 0 || x >= width || y >= document->canvas.height)
    return dye_fail (error,
                     _ ("%d, %d is outside \"%s\", which is %d x %d pixels. Count from 0 at the "
                        "top left."),
                     x, y, document->name, document->canvas.width, document->canvas.height);
  if (dye_finder_locate (finder, &(DyePoint){ x, y }) == NULL)
    return dye_fail (error, _ ("\"%s\" is empty at %d, %d. Choose a pixel of the art."),
                     document->name, x, y);
  if (pick->not_in != NULL && !finder->is_painted)
    return dye_fail (error,
                     _ ("Only in painted art can a skip name a part. In pixel art, pick %d, %d "
                        "for the part that it belongs to."),
                     x, y);

  g_autoptr (GPtrArray) no_parts = g_ptr_array_new ();
  g_autofree char *name =
      pick->part != NULL ? dye_name_accept (no_parts, NULL, pick->part, error) : NULL;

  if (pick->part != NULL && name == NULL)
    return FALSE;

  for (guint i = 0; i < index; i++)
    {
      const DyePick *earlier = &g_array_index (picks, DyePick, i);

      if (earlier->point.x != x || earlier->point.y != y)
        continue;
      if (contradicts (earlier, pick) || contradicts (pick, earlier))
        return dye_fail (error, _ ("%d, %d is both picked and skipped. Leave one of them out."), x,
                         y);
      if (pick->part != NULL && earlier->part != NULL
          && !dye_name_equal (pick->part, earlier->part))
        return dye_fail (error, _ ("%d, %d is picked for both \"%s\" and \"%s\"."), x, y,
                         earlier->part, pick->part);
    }
  return TRUE;
}

/* In layered art, the first pick on a part names it. Any other is a click that corrects it. */
static gboolean
pick_in_layers (DyeFinder *finder, const GArray *picks, DyeRecipe *recipe, GError **error)
{
  for (guint i = 0; i < picks->len; i++)
    {
      const DyePick *pick = &g_array_index (picks, DyePick, i);
      DyePoint point = pick->point;
      const DyeLayer *layer = dye_finder_locate (finder, &point)->layer;
      g_autoptr (DyeSprite) sprite = dye_finder_tie (finder, recipe, error);

      if (sprite == NULL)
        return FALSE;

      const GArray *on_layer = dye_sprite_parts_on (sprite, layer);
      const guint own = on_layer->len == 1 ? g_array_index (on_layer, guint, 0) : 0;
      DyePart *whole = on_layer->len == 1 ? recipe->parts->pdata[own] : NULL;
      int part = pick->part != NULL ? dye_recipe_find_part (recipe, pick->part) : DYE_NO_PART;
      DyeCorrection correction = { DYE_CORRECTION_GIVE, &pick->point, 1, .name = pick->part };

      if (pick->part != NULL && whole != NULL && whole->clicks.picks->len == 0)
        {
          correction = (DyeCorrection){ DYE_CORRECTION_MERGE, .other = own };
          if (part < 0)
            {
              g_free (whole->name);
              whole->name = g_strdup (pick->part);
              part = (int) own;
            }
        }
      else if (pick->part != NULL && part < 0)
        part = DYE_NEW_PART;
      if (!dye_finder_correct_pixels (finder, recipe, &part, &correction, error))
        return FALSE;
      dye_recipe_note_pick (recipe, pick);
    }
  return TRUE;
}

/* Parts that take all layers would take a blank one too, where it has one of their colours. */
static void
spare_blank_layer (const DyeFinder *finder, const DyeRecipe *recipe)
{
  for (guint i = 0; finder->has_blank && i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      g_clear_pointer (&part->layers, g_strfreev);
      for (guint j = 0; j < finder->panes->len; j++)
        dye_names_add (&part->layers, g_array_index (finder->panes, DyePane, j).layer->name);
    }
}

/* Adds a copy of the last of @recipes, for the next sheet. */
static DyeRecipe *
add_copy (GPtrArray *recipes)
{
  g_ptr_array_add (recipes, dye_recipe_copy (recipes->pdata[recipes->len - 1]));
  return recipes->pdata[recipes->len - 1];
}

static gboolean
find_in_flat (DyeFinder *finder, const GArray *picks, GPtrArray *recipes, GError **error)
{
  if (!dye_finder_lay_out (finder, error))
    return FALSE;

  g_autofree DyeLabel *labels = g_new0 (DyeLabel, finder->mosaic->area);
  int unused = DYE_NO_PART;

  dye_finder_find_in_flat (finder, picks, recipes->pdata[0], labels);
  if (!dye_labels_write (finder->mosaic, labels, NULL, NULL, recipes->pdata[0], error))
    return FALSE;
  spare_blank_layer (finder, recipes->pdata[0]);
  for (guint sheet = 1; sheet < finder->sheets->len; sheet++)
    if (!dye_labels_write_masks (finder->mosaic, labels, sheet, add_copy (recipes), error))
      return FALSE;

  /* Two picks in one dot of enlarged art leave one of their parts empty. */
  for (guint i = 0; i < recipes->len; i++)
    dye_recipe_drop_empty_parts (recipes->pdata[i], &unused);
  return TRUE;
}

static gboolean
find_in_layers (DyeFinder *finder, const GArray *picks, GPtrArray *recipes, GError **error)
{
  dye_finder_find_in_layers (finder, recipes->pdata[0]);
  if (!pick_in_layers (finder, picks, recipes->pdata[0], error))
    return FALSE;
  while (recipes->len < finder->sheets->len)
    add_copy (recipes);
  return TRUE;
}

static gboolean
note_clicks (DyeRecipe *recipe, const GArray *picks, GError **error)
{
  for (guint i = 0; i < picks->len; i++)
    if (g_array_index (picks, DyePick, i).not_in == NULL)
      dye_recipe_note_pick (recipe, &g_array_index (picks, DyePick, i));

  /* The picks have made all the parts that a skip can name. */
  for (guint i = 0; i < picks->len; i++)
    {
      const DyePick *skip = &g_array_index (picks, DyePick, i);

      if (skip->not_in == NULL)
        continue;

      const int part = dye_recipe_find_part (recipe, skip->not_in);
      if (part < 0)
        return dye_fail (error, _ ("A skip names the part \"%s\", which has no pick."),
                         skip->not_in);
      g_array_append_val (((DyePart *) recipe->parts->pdata[part])->clicks.skips, skip->point);
    }
  return TRUE;
}

static gboolean
find_in_painting (DyeFinder *finder, const GArray *picks, GPtrArray *recipes, GError **error)
{
  if (!note_clicks (recipes->pdata[0], picks, error))
    return FALSE;
  for (guint sheet = 0; sheet < finder->sheets->len; sheet++)
    if (!dye_finder_find_soft (finder, sheet, sheet > 0 ? add_copy (recipes) : recipes->pdata[0],
                               error))
      return FALSE;
  return TRUE;
}

GPtrArray *
dye_finder_find (DyeFinder *finder, const GArray *picks, GError **error)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (DyePick));
  g_autoptr (GPtrArray) recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_recipe_free);
  gboolean is_found;

  picks = picks != NULL ? picks : none;
  for (guint i = 0; i < picks->len; i++)
    if (!check_pick (finder, picks, i, error))
      return NULL;

  g_ptr_array_add (recipes, dye_recipe_new ());
  if (finder->is_painted && (picks->len > 0 || !finder->is_layered))
    is_found = find_in_painting (finder, picks, recipes, error);
  else if (finder->is_layered)
    is_found = find_in_layers (finder, picks, recipes, error);
  else
    is_found = find_in_flat (finder, picks, recipes, error);
  return is_found ? g_steal_pointer (&recipes) : NULL;
}

gboolean
dye_finder_has_one_color (const DyeFinder *finder)
{
  return finder->mosaic != NULL && finder->mosaic->census->length == 2;
}

/* Works on a copy, so that a failure changes nothing. */
static gboolean
correct (DyeFinder *finder, DyeRecipe *recipe, int *part, const DyeCorrection *correction,
         GError **error)
{
  g_autoptr (DyeRecipe) copy = dye_recipe_copy (recipe);
  const gboolean is_soft =
      finder->is_painted || (*part >= 0 && dye_part_is_soft (recipe->parts->pdata[*part]));
  const DyeRecipe before = *recipe;
  int position = *part;

  if (!(is_soft ? dye_finder_correct_soft : dye_finder_correct_pixels) (finder, copy, &position,
                                                                        correction, error))
    return FALSE;
  *recipe = *copy;
  *copy = before;
  *part = position;
  return TRUE;
}

gboolean
dye_finder_give (DyeFinder *finder, DyeRecipe *recipe, int *part, const DyePoint *points,
                 guint n_points, GError **error)
{
  return correct (finder, recipe, part, &(DyeCorrection){ DYE_CORRECTION_GIVE, points, n_points },
                  error);
}

gboolean
dye_finder_take (DyeFinder *finder, DyeRecipe *recipe, int *part, const DyePoint *points,
                 guint n_points, GError **error)
{
  return correct (finder, recipe, part, &(DyeCorrection){ DYE_CORRECTION_TAKE, points, n_points },
                  error);
}

gboolean
dye_finder_give_area (DyeFinder *finder, DyeRecipe *recipe, int *part, const guint8 *coverage,
                      const char *name, GError **error)
{
  return correct (finder, recipe, part,
                  &(DyeCorrection){ DYE_CORRECTION_GIVE_AREA, .coverage = coverage, .name = name },
                  error);
}

gboolean
dye_finder_split (DyeFinder *finder, DyeRecipe *recipe, int *part, GError **error)
{
  return correct (finder, recipe, part, &(DyeCorrection){ DYE_CORRECTION_SPLIT }, error);
}

gboolean
dye_finder_merge (DyeFinder *finder, DyeRecipe *recipe, int *part, guint other, GError **error)
{
  return correct (finder, recipe, part, &(DyeCorrection){ DYE_CORRECTION_MERGE, .other = other },
                  error);
}
