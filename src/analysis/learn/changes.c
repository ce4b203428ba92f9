#include "analysis/learn/changes.h"

#include "base/names.h"
#include "recolor/render.h"

/* The owner of a pixel in which several layers mix. */
#define MIXED G_MAXUINT

static GPtrArray *
new_changes (guint n_layers)
{
  GPtrArray *changes = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_census_free);

  while (changes->len < n_layers)
    g_ptr_array_add (changes, dye_census_new ());
  return changes;
}

static void
add_change (DyeCensus *census, DyeColor old, DyeColor new, const DyeRect *band, gsize index)
{
  if (old.a > 0 || new.a > 0)
    dye_census_add (census, old.a > 0 ? old : (DyeColor){ 0 }, new.a > 0 ? dye_color_bits (new) : 0,
                    band->x + (int) (index % band->width), band->y + (int) (index / band->width));
}

/* A layer, and how far it lies from the one that it is compared with. */
typedef struct
{
  DyeDocument *document;
  const DyeLayer *layer;
  int x, y;
} Counterpart;

static gboolean
compare_pair (DyeDocument *document, const DyeLayer *layer, const Counterpart *copy,
              DyeCensus *census, GError **error)
{
  const DyeRect *canvas = &document->canvas;
  g_autofree DyeColor *old = g_new (DyeColor, dye_rect_band_area (canvas));
  g_autofree DyeColor *new = g_new (DyeColor, dye_rect_band_area (canvas));

  for (DyeRect band = { 0 }; dye_rect_next_band (canvas, &band);)
    {
      const DyeRect moved = { band.x + copy->x, band.y + copy->y, band.width, band.height };

      if (!dye_document_read (document, layer, &band, DYE_FORMAT_BYTES, old, error)
          || !dye_document_read (copy->document, copy->layer, &moved, DYE_FORMAT_BYTES, new, error))
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        add_change (census, old[i], new[i], &band, i);
    }
  return TRUE;
}

/* Finds which of @layers shows in each pixel of @band, and in what colour. An empty pixel goes to
 * the bottom layer. */
static gboolean
find_owners (DyeDocument *document, const GPtrArray *layers, const DyeRect *band, DyeColor *colors,
             guint *owners, GError **error)
{
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_area (band));

  for (guint i = 0; i < layers->len; i++)
    {
      if (!dye_document_read (document, layers->pdata[i], band, DYE_FORMAT_BYTES, pixels, error))
        return FALSE;
      for (gsize j = 0; j < dye_rect_area (band); j++)
        if (pixels[j].a > 0)
          {
            owners[j] = pixels[j].a == 255 || colors[j].a == 0 ? i : MIXED;
            colors[j] = pixels[j];
          }
    }
  return TRUE;
}

static gboolean
compare_flattened (DyeDocument *document, const GPtrArray *layers, DyeSprite *copy,
                   GPtrArray *changes, GError **error)
{
  g_autoptr (DyeLook) look = dye_look_new (copy, NULL, NULL, NULL);
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (copy, look, DYE_FORMAT_BYTES);

  for (DyeRect band = { 0 }; dye_rect_next_band (&document->canvas, &band);)
    {
      const gsize count = dye_rect_area (&band);
      g_autofree DyeColor *old = g_new0 (DyeColor, count);
      g_autofree DyeColor *new = g_new (DyeColor, count);
      g_autofree guint *owners = g_new0 (guint, count);

      if (!find_owners (document, layers, &band, old, owners, error)
          || !dye_renderer_read (renderer, &band, new, error))
        return FALSE;
      for (gsize i = 0; i < count; i++)
        if (owners[i] != MIXED)
          add_change (changes->pdata[owners[i]], old[i], new[i], &band, i);
    }
  return TRUE;
}

static void
add_shown_layers (const DyeSprite *sprite, const DyeLayer *layer, GPtrArray *layers)
{
  if (layer->children == NULL)
    g_ptr_array_add (layers, (DyeLayer *) layer);
  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    {
      const DyeLayer *child = layer->children->pdata[i];

      if (child->visible && dye_sprite_is_art (sprite, child))
        add_shown_layers (sprite, child, layers);
    }
}

GPtrArray *
dye_list_shown_layers (const DyeSprite *sprite, const DyeLayer *layer)
{
  GPtrArray *layers = g_ptr_array_new ();

  add_shown_layers (sprite, layer, layers);
  return layers;
}

/* The layer of @copy for each of @layers, or NULL unless all have one. */
static GPtrArray *
pair_by_name (const GPtrArray *layers, const DyeSprite *copy)
{
  g_autoptr (GPtrArray) others = dye_list_shown_layers (copy, copy->document->root);
  g_autoptr (GPtrArray) paired = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    for (guint j = 0; j < others->len && paired->len == i; j++)
      if ((layers->len == 1 && others->len == 1)
          || dye_name_equal (((const DyeLayer *) layers->pdata[i])->name,
                             ((const DyeLayer *) others->pdata[j])->name))
        g_ptr_array_add (paired, others->pdata[j]);
  return paired->len == layers->len ? g_steal_pointer (&paired) : NULL;
}

GPtrArray *
dye_changes_in_sprite (const DyeSprite *original, const GPtrArray *layers, DyeSprite *copy,
                       GError **error)
{
  DyeDocument *document = original->document;
  const DyeRect *size = &copy->document->canvas;
  g_autoptr (GPtrArray) paired = pair_by_name (layers, copy);
  g_autoptr (GPtrArray) changes = new_changes (layers->len);

  if (size->width != document->canvas.width || size->height != document->canvas.height)
    return dye_fail_null (error,
                          _ ("\"%s\" is %d x %d pixels, but \"%s\" is %d x %d. A recoloured copy "
                             "has the size of its original."),
                          copy->document->name, size->width, size->height, document->name,
                          document->canvas.width, document->canvas.height);
  if (paired == NULL && !compare_flattened (document, layers, copy, changes, error))
    return NULL;
  for (guint i = 0; paired != NULL && i < layers->len; i++)
    if (!compare_pair (document, layers->pdata[i],
                       &(Counterpart){ copy->document, paired->pdata[i] }, changes->pdata[i],
                       error))
      return NULL;
  return g_steal_pointer (&changes);
}

GPtrArray *
dye_changes_in_layer (const DyeSprite *sprite, const DyeLayer *original, const DyeLayer *copy,
                      GError **error)
{
  g_autoptr (GPtrArray) layers = dye_list_shown_layers (sprite, original);
  g_autoptr (GPtrArray) others = dye_list_shown_layers (sprite, copy);
  g_autoptr (GPtrArray) changes = new_changes (layers->len);
  Counterpart counterpart = { sprite->document };

  if (dye_layer_is_within (copy, original) || dye_layer_is_within (original, copy))
    return dye_fail_null (error,
                          _ ("\"%s\" cannot be a copy of \"%s\". Make the original the active "
                             "layer, and choose another layer as its recoloured copy."),
                          copy->name, original->name);
  if (layers->len != others->len)
    return dye_fail_null (error,
                          _ ("The number of visible layers is %u in \"%s\", but %u in \"%s\". A "
                             "recoloured copy has the layers of its original, in the same order."),
                          others->len, copy->name, layers->len, original->name);

  /* A copy of the same size may have been moved aside. */
  if (copy->rect.width == original->rect.width && copy->rect.height == original->rect.height)
    {
      counterpart.x = copy->rect.x - original->rect.x;
      counterpart.y = copy->rect.y - original->rect.y;
    }
  for (guint i = 0; i < layers->len; i++)
    {
      counterpart.layer = others->pdata[i];
      if (!compare_pair (sprite->document, layers->pdata[i], &counterpart, changes->pdata[i],
                         error))
        return NULL;
    }
  return g_steal_pointer (&changes);
}

gboolean
dye_count_differences (DyeSprite *sprite, const DyeVariant *variant, DyeSprite *copy,
                       DyeCount *differences, GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autoptr (DyeLook) look = dye_look_new (sprite, variant, NULL, error);

  if (look == NULL)
    return FALSE;

  g_autoptr (DyeLook) as_drawn = dye_look_new (copy, NULL, NULL, NULL);
  g_autoptr (DyeRenderer) ours = dye_renderer_new (sprite, look, DYE_FORMAT_BYTES);
  g_autoptr (DyeRenderer) theirs = dye_renderer_new (copy, as_drawn, DYE_FORMAT_BYTES);
  g_autofree DyeColor *baked = g_new (DyeColor, dye_rect_band_area (canvas));
  g_autofree DyeColor *wanted = g_new (DyeColor, dye_rect_band_area (canvas));

  for (DyeRect band = { 0 }; dye_rect_next_band (canvas, &band);)
    {
      if (!dye_renderer_read (ours, &band, baked, error)
          || !dye_renderer_read (theirs, &band, wanted, error))
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        if (!dye_color_equal (baked[i], wanted[i]))
          dye_count_add (differences, (int) (i % band.width), band.y + (int) (i / band.width));
    }
  return TRUE;
}
