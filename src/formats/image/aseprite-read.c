/* An Aseprite file as a document. Each of its layers runs through all the frames of the sheet, and
 * is drawn from its cels when it is read. */
#include "formats/image/aseprite-file.h"

/* A place in the order of drawing, for the cels of one layer that have one z-index. A cel with a
 * z-index is drawn among other layers, so it gets a layer of its own there, with the same name. */
typedef struct
{
  int layer;
  int z_index;
  DyeAseCel *cel; /* one of its cels, or NULL for a layer that has none */
} Slot;

gssize
dye_ase_cel_locate (const DyeAseCel *cel, int x, int y)
{
  x -= cel->rect.x;
  y -= cel->rect.y;
  if (cel->tiles == NULL)
    return (gssize) y * cel->rect.width + x;

  const int width = cel->bitmap->tile_width;
  const int height = cel->bitmap->tile_height;
  guint32 tile;
  memcpy (&tile, cel->tiles + sizeof tile * ((gsize) (y / height) * cel->columns + x / width),
          sizeof tile);
  tile = GUINT32_FROM_LE (tile);

  const int across = tile & cel->flip_x ? width - 1 - x % width : x % width;
  const int down = tile & cel->flip_y ? height - 1 - y % height : y % height;
  const int column = tile & cel->flip_diagonal ? down : across;
  const int row = tile & cel->flip_diagonal ? across : down;
  const guint64 at = ((guint64) (tile & cel->number_bits) * height + row) * width + column;
  return column < width && row < height && at < cel->bitmap->area ? (gssize) at : -1;
}

DyeColor
dye_ase_read_pixel (const DyeAseFile *file, const DyeAseLayer *layer, guint frame,
                    const DyeAseBitmap *bitmap, gsize at)
{
  const guint8 *bytes = bitmap->data + at * file->mode;
  const GArray *palette = file->palettes->pdata[frame];

  if (file->mode == DYE_ASE_RGBA)
    return (DyeColor){ bytes[0], bytes[1], bytes[2], bytes[3] };
  if (file->mode == DYE_ASE_GREY)
    return (DyeColor){ bytes[0], bytes[0], bytes[0], bytes[1] };
  if (bytes[0] >= palette->len
      || (bytes[0] == file->clear_index && (layer == NULL || !(layer->flags & DYE_ASE_BACKGROUND))))
    return (DyeColor){ 0 };
  return g_array_index (palette, DyeColor, bytes[0]);
}

gboolean
dye_ase_cel_place (const DyeAseFile *file, const DyeAseCel *cel, DyeRect *place)
{
  const DyeRect *cell = &file->frames->list[cel->frame].rect;
  const DyeRect moved = { cell->x + cel->rect.x, cell->y + cel->rect.y, cel->rect.width,
                          cel->rect.height };

  return dye_rect_intersect (cell, &moved, place);
}

static guint8
opacity_of (const DyeAseFile *file, const DyeAseLayer *layer)
{
  return file->flags & (layer->is_group ? DYE_ASE_GROUPS_BLEND : DYE_ASE_LAYERS_HAVE_OPACITY)
                 && !(layer->flags & DYE_ASE_BACKGROUND)
             ? layer->opacity
             : 255;
}

/* Fills either @pixels or @indices, each of which covers @rect, where @cel lies. */
static void
draw_cel (const DyeAseFile *file, const DyeAseLayer *layer, const DyeAseCel *cel,
          const DyeRect *rect, DyeColor *pixels, guint8 *indices)
{
  const DyeRect *cell = &file->frames->list[cel->frame].rect;
  DyeRect place, area;

  if (!dye_ase_cel_place (file, cel, &place) || !dye_rect_intersect (&place, rect, &area))
    return;

  /* Unless the document's layer has the opacity, it goes into the pixels' alpha. */
  const guint8 opacity =
      cel->shown_on->opacity < 1 ? 255 : dye_byte_multiply (cel->opacity, opacity_of (file, layer));
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const gssize from = dye_ase_cel_locate (cel, x - cell->x, y - cell->y);
        const gsize to = (gsize) (y - rect->y) * rect->width + (x - rect->x);

        if (from >= 0 && indices != NULL)
          indices[to] = cel->bitmap->data[from];
        else if (from >= 0)
          {
            pixels[to] = dye_ase_read_pixel (file, layer, cel->frame, cel->bitmap, from);
            pixels[to].a = dye_byte_multiply (pixels[to].a, opacity);
          }
      }
}

/* The number of the cell in which the point @x, @y of the canvas lies. */
static guint
frame_at (const DyeFrames *frames, int x, int y)
{
  const DyeRect *size = &frames->list[0].rect;

  return y / size->height * (guint) (frames->width / size->width) + x / size->width;
}

/* How many of @cels are in frames before @frame. */
static guint
count_earlier (const GPtrArray *cels, guint frame)
{
  guint low = 0;

  for (guint high = cels->len; low < high;)
    if (((const DyeAseCel *) cels->pdata[(low + high) / 2])->frame < frame)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static void
draw_layer (const DyeDocument *document, const DyeLayer *shown_on, const DyeRect *rect,
            DyeColor *pixels, guint8 *indices)
{
  const DyeAseFile *file = ((const DyeAseDocument *) document)->file;
  const GPtrArray *cels = ((const DyeAseDocument *) document)->cels->pdata[shown_on->index];
  const DyeAseLayer *layer = &g_array_index (file->layers, DyeAseLayer, shown_on->id);
  const guint last = frame_at (file->frames, rect->x + rect->width - 1, rect->y + rect->height - 1);
  const guint end = count_earlier (cels, last + 1);

  for (guint i = count_earlier (cels, frame_at (file->frames, rect->x, rect->y)); i < end; i++)
    draw_cel (file, layer, cels->pdata[i], rect, pixels, indices);
}

static gboolean
read_pixels (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
             void *pixels, G_GNUC_UNUSED GError **error)
{
  const gsize area = dye_rect_area (rect);
  g_autofree DyeColor *narrow = format != DYE_FORMAT_BYTES ? g_new (DyeColor, area) : NULL;

  draw_layer (document, layer, rect,
              memset (narrow != NULL ? narrow : pixels, 0, area * sizeof *narrow), NULL);
  if (narrow != NULL)
    dye_pixels_convert (pixels, format, narrow, DYE_FORMAT_BYTES, area);
  return TRUE;
}

static void
read_indices (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, guint8 *indices)
{
  memset (indices, ((DyeAseDocument *) document)->file->clear_index, dye_rect_area (rect));
  draw_layer (document, layer, rect, NULL, indices);
}

static void
document_free (DyeDocument *document)
{
  g_ptr_array_unref (((DyeAseDocument *) document)->cels);
  dye_ase_file_free (((DyeAseDocument *) document)->file);
}

/* Aseprite draws by a layer's number plus the z-index, and settles a tie by the z-index. */
static int
compare_slots (const void *first, const void *second)
{
  const Slot *a = first, *b = second;
  const int order = (a->layer + a->z_index) - (b->layer + b->z_index);

  return order != 0 ? order : a->z_index - b->z_index;
}

/* One for each cel, in the order of drawing. The sort is stable, so frames keep their order. */
static GArray *
list_slots (const DyeAseFile *file)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));

  for (guint i = 0; i < file->layers->len; i++)
    {
      const GArray *cels = g_array_index (file->layers, DyeAseLayer, i).cels;

      if (cels->len == 0)
        g_array_append_val (slots, ((Slot){ (int) i, 0 }));
      for (guint j = 0; j < cels->len; j++)
        {
          DyeAseCel *cel = &g_array_index (cels, DyeAseCel, j);

          g_array_append_val (slots, ((Slot){ (int) i, cel->z_index, cel }));
        }
    }
  g_array_sort (slots, compare_slots);
  return slots;
}

static DyeBlend
blend_of (const DyeAseFile *file, const DyeAseLayer *layer)
{
  const DyeBlend blend = DYE_BLEND_ASEPRITE_NORMAL + layer->blend;

  if (layer->is_group && !(file->flags & DYE_ASE_GROUPS_BLEND))
    return DYE_BLEND_PASS_THROUGH;
  if (layer->flags & DYE_ASE_BACKGROUND)
    return DYE_BLEND_ASEPRITE_NORMAL;
  if (file->is_old && (blend == DYE_BLEND_HUE || blend == DYE_BLEND_SATURATION))
    return blend == DYE_BLEND_HUE ? DYE_BLEND_OLD_HUE : DYE_BLEND_OLD_SATURATION;
  return blend;
}

/* Adds layer number @number on top of the document. A group that is on top already is not added
 * again; one that a z-index has cut in two is. */
static DyeLayer *
add_on_top (DyeAseDocument *self, int number)
{
  DyeDocument *document = &self->parent;

  if (number < 0)
    return document->root;

  const DyeAseLayer *stored = &g_array_index (self->file->layers, DyeAseLayer, number);
  DyeLayer *parent = add_on_top (self, stored->parent);
  DyeLayer *top =
      parent->children->len > 0 ? parent->children->pdata[parent->children->len - 1] : NULL;
  if (stored->is_group && top != NULL && top->id == number)
    return top;

  DyeLayer *layer =
      dye_document_add_layer (document, parent, stored->name, &document->canvas, stored->is_group);
  g_ptr_array_add (self->cels, g_ptr_array_new ());
  layer->id = number;
  layer->blend = blend_of (self->file, stored);
  layer->opacity = opacity_of (self->file, stored) / 255.0;

  /* A reference layer is a picture to draw from, which Aseprite never exports. */
  layer->visible = (stored->flags & (DYE_ASE_VISIBLE | DYE_ASE_REFERENCE)) == DYE_ASE_VISIBLE;
  return layer;
}

/* Shrinks @layer to what its @cels cover, so that the rest costs no time, and settles where its
 * opacity goes. */
static void
fit_to_cels (const DyeAseFile *file, DyeLayer *layer, const GPtrArray *cels)
{
  int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;

  for (guint i = 0; i < cels->len; i++)
    {
      DyeAseCel *cel = cels->pdata[i];
      DyeRect place;

      cel->shown_on = layer;
      if (cel->opacity < 255)
        layer->opacity = 1;
      if (!dye_ase_cel_place (file, cel, &place))
        continue;
      left = MIN (left, place.x);
      top = MIN (top, place.y);
      right = MAX (right, place.x + place.width);
      bottom = MAX (bottom, place.y + place.height);
    }
  if (layer->children == NULL)
    layer->rect =
        right > 0 ? (DyeRect){ left, top, right - left, bottom - top } : (DyeRect){ 0, 0, 1, 1 };
}

static void
add_layers (DyeAseDocument *self)
{
  g_autoptr (GArray) slots = list_slots (self->file);
  const DyeLayer *layer = NULL;

  self->cels = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_ptr_array_add (self->cels, g_ptr_array_new ());
  for (guint i = 0; i < slots->len; i++)
    {
      const Slot *slot = &g_array_index (slots, Slot, i);

      if (i == 0 || compare_slots (slot - 1, slot) != 0)
        layer = add_on_top (self, slot->layer);
      if (slot->cel != NULL)
        g_ptr_array_add (self->cels->pdata[layer->index], slot->cel);
    }
  for (guint i = 1; i < self->cels->len; i++)
    fit_to_cels (self->file, self->parent.layers->pdata[i], self->cels->pdata[i]);
}

/* NULL unless the file is indexed, with one palette for all frames. */
static DyeRamp *
find_table (const DyeAseFile *file)
{
  const GArray *palette = file->palettes->pdata[0];

  if (file->mode != DYE_ASE_INDEXED || palette->len == 0
      || file->palettes->pdata[file->palettes->len - 1] != palette)
    return NULL;

  /* Only a background layer, which is the lowest, shows the colour of the transparent entry. */
  DyeRamp *table =
      dye_table_new (&g_array_index (palette, DyeColor, 0), MIN (palette->len, DYE_MAX_ENTRIES));
  if (file->clear_index < table->length
      && !(g_array_index (file->layers, DyeAseLayer, 0).flags & DYE_ASE_BACKGROUND))
    table->entries[file->clear_index].color.a = 0;
  return table;
}

DyeRamp *
dye_aseprite_palette (const DyeDocument *document)
{
  const GArray *palette = ((const DyeAseDocument *) document)->file->palettes->pdata[0];

  return dye_table_new ((const DyeColor *) (const void *) palette->data, palette->len);
}

static DyeDocument *
read_aseprite (GBytes *bytes, const char *name, GError **error)
{
  static const DyeDocumentClass host = { .read = read_pixels,
                                         .read_indices = read_indices,
                                         .free = document_free };
  g_autoptr (DyeAseFile) file = dye_ase_file_parse (bytes, error);

  if (file == NULL)
    return NULL;
  if (file->layers->len == 0)
    return dye_fail_null (error, _ ("There is no layer of art to work on."));

  DyeAseDocument *self = dye_document_new (&host, sizeof *self, name, (int) file->frames->width,
                                           (int) file->frames->height);
  self->parent.frames = dye_frames_ref (file->frames);
  self->parent.table = find_table (file);
  self->file = g_steal_pointer (&file);
  add_layers (self);
  dye_document_keep_file (&self->parent, &dye_image_aseprite, bytes)->is_all_tables = FALSE;
  return &self->parent;
}

/* Adobe's swatch files, which are also called .ase, start with "ASEF" and then a version. */
static gboolean
recognizes (const guint8 *data, gsize size)
{
  return size >= 6 && (data[4] | data[5] << 8) == DYE_ASE_MAGIC;
}

const DyeImageFormat dye_image_aseprite = {
  .name = "aseprite",
  .extensions = { ".aseprite", ".ase" },
  .holds_frames = TRUE,
  .recognizes = recognizes,
  .read = read_aseprite,
  .write = dye_aseprite_write,
  .paint_layers = dye_aseprite_paint_layers,
};
