#include "formats/image/aseprite-paint.h"

#include "formats/image/entries.h"
#include "image/key.h"

typedef struct
{
  const DyeDocument *document;
  const DyeAseFile *file;
  const DyeRecoloring *recoloring;
  GPtrArray *colors;  /* the new pixels of each bitmap; NULL until a cel has shown it */
  GPtrArray *settled; /* for each of those, a flag for each pixel that has been painted in place */
} Painter;

/* What is stored for a colour that has been @painted: the key stays, and nothing else becomes it.
 */
static DyeColor
respect_key (const Painter *painter, DyeColor before, DyeColor painted)
{
  const DyeColor key = painter->document->key;

  if (key.a > 0 && dye_color_equal (before, key))
    return key;
  if (painted.a > 0)
    dye_key_restore (key, &painted, DYE_FORMAT_BYTES, 1);
  return painted;
}

/* Paints all of @bitmap by colour, for the pixels that no frame shows. @layer may be NULL. */
static gboolean
start_bitmap (Painter *painter, const DyeAseLayer *layer, const DyeLayer *shown_on,
              const DyeAseBitmap *bitmap, GError **error)
{
  if (painter->colors->pdata[bitmap->number] != NULL)
    return TRUE;

  DyeColor *colors = painter->colors->pdata[bitmap->number] = g_try_new (DyeColor, bitmap->area);
  painter->settled->pdata[bitmap->number] = g_try_malloc0 (bitmap->area);
  if (colors == NULL || painter->settled->pdata[bitmap->number] == NULL)
    return dye_fail (error, _ ("There is not enough memory for all the pictures in this file."));
  for (gsize i = 0; i < bitmap->area; i++)
    colors[i] = dye_ase_read_pixel (painter->file, layer, bitmap->frame, bitmap, i);
  painter->recoloring->paint_colors (painter->recoloring->data, shown_on, colors, bitmap->area);

  /* Empty parts of a cel or tile stay as they are, so that Aseprite still takes them for empty. */
  for (gsize i = 0; i < bitmap->area; i++)
    {
      const DyeColor before = dye_ase_read_pixel (painter->file, layer, bitmap->frame, bitmap, i);

      colors[i] = before.a == 0 ? before : respect_key (painter, before, colors[i]);
    }
  return TRUE;
}

/* Paints one @row of the canvas that @cel covers. @scratch has room for it. */
static gboolean
paint_row (Painter *painter, const DyeAseLayer *layer, const DyeAseCel *cel, const DyeRect *row,
           DyeColor *scratch, GError **error)
{
  const DyeRect *cell = &painter->file->frames->list[cel->frame].rect;
  DyeColor *colors = painter->colors->pdata[cel->bitmap->number];
  guint8 *settled = painter->settled->pdata[cel->bitmap->number];

  for (int x = 0; x < row->width; x++)
    {
      const gssize at = dye_ase_cel_locate (cel, row->x + x - cell->x, row->y - cell->y);

      scratch[x] = at >= 0 ? dye_ase_read_pixel (painter->file, layer, cel->frame, cel->bitmap, at)
                           : (DyeColor){ 0 };
    }
  dye_key_remove (painter->document->key, scratch, DYE_FORMAT_BYTES, row->width);
  if (!painter->recoloring->paint (painter->recoloring->data, cel->shown_on, row, scratch, error))
    return FALSE;

  for (int x = 0; x < row->width; x++)
    {
      const gssize at = dye_ase_cel_locate (cel, row->x + x - cell->x, row->y - cell->y);
      const DyeColor before =
          at >= 0 ? dye_ase_read_pixel (painter->file, layer, cel->frame, cel->bitmap, at)
                  : (DyeColor){ 0 };

      if (before.a == 0)
        continue;
      scratch[x] = respect_key (painter, before, scratch[x]);
      if (settled[at] && !dye_color_equal (colors[at], scratch[x]))
        return dye_fail (error,
                         _ ("The layer \"%s\" shares pixels through linked cels or tiles, and they "
                            "would get different colours. Unlink them, or write another format."),
                         layer->name);
      colors[at] = scratch[x];
      settled[at] = TRUE;
    }
  return TRUE;
}

static gboolean
paint_cel (Painter *painter, const DyeAseLayer *layer, const DyeAseCel *cel, GError **error)
{
  const GPtrArray *palettes = painter->file->palettes;
  DyeRect place;

  if (cel->bitmap == NULL)
    return TRUE;
  if (!start_bitmap (painter, layer, cel->shown_on, cel->bitmap, error))
    return FALSE;
  if (painter->recoloring->paint == NULL || !dye_ase_cel_place (painter->file, cel, &place)
      || (painter->file->mode == DYE_ASE_INDEXED
          && palettes->pdata[cel->frame] != palettes->pdata[cel->bitmap->frame]))
    return TRUE;

  g_autofree DyeColor *scratch = g_new (DyeColor, place.width);
  for (int y = place.y; y < place.y + place.height; y++)
    if (!paint_row (painter, layer, cel, &(DyeRect){ place.x, y, place.width, 1 }, scratch, error))
      return FALSE;
  return TRUE;
}

static gboolean
paint_bitmaps (Painter *painter, GError **error)
{
  const DyeAseFile *file = painter->file;

  for (guint i = 0; i < file->layers->len; i++)
    {
      const DyeAseLayer *layer = &g_array_index (file->layers, DyeAseLayer, i);

      for (guint j = 0; j < layer->cels->len; j++)
        if (!paint_cel (painter, layer, &g_array_index (layer->cels, DyeAseCel, j), error))
          return FALSE;
    }

  /* What is left are tilesets that no layer uses. */
  for (guint i = 0; i < file->bitmaps->len; i++)
    if (!start_bitmap (painter, NULL, painter->document->root, file->bitmaps->pdata[i], error))
      return FALSE;
  return TRUE;
}

static DyeColor *
paint_entries (const Painter *painter, const GArray *palette, const DyeLayer *layer)
{
  const DyeRecoloring *recoloring = painter->recoloring;
  DyeColor *colors = g_memdup2 (palette->data, palette->len * sizeof *colors);

  if (painter->document->table != NULL && recoloring->paint_table != NULL)
    recoloring->paint_table (recoloring->data, layer, colors, painter->document->table->length);
  else
    recoloring->paint_colors (recoloring->data, layer, colors, palette->len);
  for (guint i = 0; i < palette->len; i++)
    colors[i] = respect_key (painter, g_array_index (palette, DyeColor, i), colors[i]);
  return colors;
}

/* A palette serves all layers. Each entry becomes what the topmost layer whose parts change it
 * makes of it. */
static GArray *
paint_palette (const Painter *painter, const GArray *palette)
{
  const GPtrArray *layers = painter->document->layers;
  g_autofree DyeColor *partless = paint_entries (painter, palette, painter->document->root);
  GArray *painted =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (DyeColor)), partless, palette->len);

  for (guint i = 1; i < layers->len; i++)
    {
      g_autofree DyeColor *colors = paint_entries (painter, palette, layers->pdata[i]);

      for (guint entry = 0; entry < palette->len; entry++)
        if (!dye_color_equal (colors[entry], partless[entry]))
          g_array_index (painted, DyeColor, entry) = colors[entry];
    }
  return painted;
}

static GPtrArray *
paint_palettes (const Painter *painter)
{
  const GPtrArray *before = painter->file->palettes;
  GPtrArray *after = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < before->len; i++)
    g_ptr_array_add (after, i > 0 && before->pdata[i] == before->pdata[i - 1]
                                ? g_array_ref (after->pdata[i - 1])
                                : paint_palette (painter, before->pdata[i]));
  return after;
}

/* @settled, unless it is NULL, marks the pixels that a frame shows. The others keep their index. */
static gboolean
store_indices (const DyeAseFile *file, const DyeAseBitmap *bitmap, const DyeColor *colors,
               const guint8 *settled, DyeTableEntries *entries, guint8 *to)
{
  for (gsize i = 0; i < bitmap->area; i++)
    {
      const guint own = bitmap->data[i];
      const gboolean was_clear = dye_ase_read_pixel (file, NULL, bitmap->frame, bitmap, i).a == 0;
      const gboolean stays = (was_clear && colors[i].a == 0) || (settled != NULL && !settled[i]);
      const int entry = stays ? (int) own : dye_table_entries_find (entries, own, colors[i]);

      /* The transparent index shows its colour only on a background, and is not given away. */
      if (entry < 0 || (entry == file->clear_index && own != file->clear_index))
        return FALSE;
      to[i] = entry;
    }
  return TRUE;
}

static gboolean
store_greys (const DyeColor *colors, gsize count, guint8 *to)
{
  for (gsize i = 0; i < count; i++)
    {
      if (colors[i].r != colors[i].g || colors[i].g != colors[i].b)
        return FALSE;
      to[2 * i] = colors[i].r;
      to[2 * i + 1] = colors[i].a;
    }
  return TRUE;
}

/* The bitmaps in the file's own mode, or NULL when that cannot hold their colours. */
static GPtrArray *
store_in_own_mode (const Painter *painter, const GPtrArray *palettes)
{
  const DyeAseFile *file = painter->file;
  g_autoptr (GPtrArray) stored = g_ptr_array_new_with_free_func (g_free);
  DyeTableEntries entries = { NULL };

  for (guint i = 0; i < file->bitmaps->len; i++)
    {
      const DyeAseBitmap *bitmap = file->bitmaps->pdata[i];
      const DyeColor *colors = painter->colors->pdata[i];
      const guint8 *settled =
          painter->recoloring->paint != NULL ? painter->settled->pdata[i] : NULL;
      guint8 *bytes = g_try_malloc (bitmap->area * file->mode);

      g_ptr_array_add (stored, bytes);
      if (entries.colors != palettes->pdata[bitmap->frame])
        entries = (DyeTableEntries){ palettes->pdata[bitmap->frame] };
      if (bytes == NULL
          || !(file->mode == DYE_ASE_GREY
                   ? store_greys (colors, bitmap->area, bytes)
                   : store_indices (file, bitmap, colors, settled, &entries, bytes)))
        return NULL;
    }
  return g_steal_pointer (&stored);
}

gboolean
dye_ase_paint (const DyeAseDocument *document, const DyeRecoloring *recoloring,
               DyeAsePainting *painting, GError **error)
{
  const DyeAseFile *file = document->file;
  g_autoptr (GPtrArray) colors = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) settled = g_ptr_array_new_with_free_func (g_free);
  Painter painter = { &document->parent, file, recoloring, colors, settled };

  g_ptr_array_set_size (colors, (int) file->bitmaps->len);
  g_ptr_array_set_size (settled, (int) file->bitmaps->len);
  if (!paint_bitmaps (&painter, error))
    return FALSE;

  painting->palettes = paint_palettes (&painter);
  painting->bitmaps =
      file->mode != DYE_ASE_RGBA ? store_in_own_mode (&painter, painting->palettes) : NULL;
  painting->mode = painting->bitmaps != NULL ? file->mode : DYE_ASE_RGBA;
  if (painting->bitmaps == NULL)
    painting->bitmaps = g_steal_pointer (&colors);
  return TRUE;
}

void
dye_ase_painting_clear (DyeAsePainting *painting)
{
  g_clear_pointer (&painting->bitmaps, g_ptr_array_unref);
  g_clear_pointer (&painting->palettes, g_ptr_array_unref);
}
