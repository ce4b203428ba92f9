/* Adding a sprite to an index map: which sheets it needs, and which of them each variant draws. */
#include "base/names.h"
#include "indexmap/index-map-private.h"
#include "indexmap/timeline.h"

typedef struct
{
  DyeIndexMap *map;
  DyeSprite *sprite;
  DyeLayout layout;
  GPtrArray *variants; /* the base first */
  DyePages *pages;     /* NULL unless the map has a palette */
  DyeMapSprite *made;  /* the map's sprite that is being made */
} Builder;

/* The base, or a variant that may need other sheets than the base. */
typedef struct
{
  const DyeVariant *variant;
  gboolean is_baked; /* its sheets are drawn in its own colours */
  gboolean *shown;
  GStrvBuilder *sheets;
} View;

static void
builder_clear (Builder *builder)
{
  g_ptr_array_unref (builder->variants);
  g_clear_pointer (&builder->pages, dye_pages_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static void
view_clear (void *data)
{
  View *view = data;

  g_free (view->shown);
  g_strv_builder_unref (view->sheets);
}

static gboolean
picks_layers (const DyeVariant *variant)
{
  return variant->show != NULL || variant->hide != NULL;
}

GPtrArray *
dye_index_map_list_variants (const DyeIndexMap *map, const GPtrArray *variants)
{
  const gboolean is_plain = map->encoding == DYE_ENCODING_PLAIN;
  GPtrArray *listed = dye_variants_new ();

  g_ptr_array_add (listed, dye_variant_new (DYE_BASE));
  for (guint i = 0; i < variants->len; i++)
    {
      if (is_plain && !picks_layers (variants->pdata[i]))
        continue;

      DyeVariant *variant = dye_variant_copy (variants->pdata[i]);
      if (is_plain)
        {
          g_ptr_array_set_size (variant->choices, 0);
          g_clear_pointer (&variant->effects, dye_filter_unref);
        }
      g_ptr_array_add (listed, variant);

      /* A recipe may say what its base is; removing the first puts the last in its place. */
      if (dye_name_equal (variant->name, DYE_BASE))
        {
          memcpy (variant->name, DYE_BASE, sizeof DYE_BASE);
          g_ptr_array_remove_index_fast (listed, 0);
        }
    }
  return listed;
}

GPtrArray *
dye_index_map_list_planes (const DyeIndexMap *map, const DyeMapSprite *drawn, const char *variant)
{
  GPtrArray *planes = g_ptr_array_new ();

  for (const char *const *name = dye_map_sprite_shown (drawn, variant); *name != NULL; name++)
    g_ptr_array_extend (planes, dye_index_map_find_sheet (map, *name)->planes, NULL, NULL);
  return planes;
}

static gboolean
check_blend (const Builder *builder, const gboolean *shown, GError **error)
{
  const DyeDocument *document = builder->sprite->document;

  for (guint i = 0; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];
      const gboolean is_flattened =
          builder->pages == NULL
          && (builder->layout != DYE_LAYOUT_SPLIT || layer->parent != document->root);

      if (shown[i] && !dye_layer_blends_normally (layer) && !is_flattened)
        return dye_fail (error,
                         _ ("Layer \"%s\" has a blend mode that planes cannot draw. Set it to "
                            "Normal, merge it down or hide it; bake takes any mode."),
                         layer->name);
    }
  return TRUE;
}

/* Returns the sheet's name, which the map owns. */
static const char *
add_sheet (Builder *builder, const char *name, const gboolean *shown, const View *view,
           GError **error)
{
  const DyeSheetArt art = { builder->sprite, builder->made->drawn, shown };
  const DyeRect *last = &g_array_index (art.frames, DyeFrame, art.frames->len - 1).cell;

  if (dye_index_map_find_like_sheet (builder->map, name) != NULL)
    return dye_fail_null (error,
                          _ ("Two sheets would both be called \"%s\". Rename a sprite, layer or "
                             "variant; --renumber forgets the sheets of earlier runs."),
                          name);
  if (!check_blend (builder, shown, error))
    return NULL;

  DyeMapSheet *sheet =
      dye_index_map_add_sheet (builder->map, name, last->x + last->width, last->height);
  g_ptr_array_add (builder->made->sheets, g_strdup (name));

  const gboolean is_drawn =
      builder->pages != NULL
          ? dye_sheet_art_draw_planes (&art, builder->pages, sheet, error)
          : dye_sheet_art_draw_picture (&art, builder->map, view->is_baked ? view->variant : NULL,
                                        sheet, error);
  return is_drawn ? sheet->name : NULL;
}

/* What is @shown inside @piece, as an array of gboolean by layer index. */
static GBytes *
cut_out (const DyeDocument *document, const gboolean *shown, const DyeLayer *piece)
{
  const GPtrArray *layers = document->layers;
  gboolean *cut = g_new0 (gboolean, layers->len);

  /* A group counts only for the layers that it shows, so that equal pictures are equal arrays. */
  for (guint i = layers->len - 1; i > 0; i--)
    {
      const DyeLayer *layer = layers->pdata[i];

      cut[i] |= shown[i] && layer->children == NULL && dye_layer_is_within (layer, piece);
      cut[layer->parent->index] |= cut[i];
    }
  return g_bytes_new_take (cut, layers->len * sizeof *cut);
}

/* Adds the sheets of @piece: the root, or a top-level layer of a split sprite. */
static gboolean
add_piece (Builder *builder, const DyeLayer *piece, const GArray *views, GError **error)
{
  const DyeDocument *document = builder->sprite->document;
  const gboolean is_whole = piece == document->root;
  g_autofree char *stem = g_strjoin ("-", builder->made->name, is_whole ? NULL : piece->name, NULL);
  g_autoptr (GHashTable) by_cut =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (guint i = 0; i < views->len; i++)
    {
      const View *view = &g_array_index (views, View, i);
      g_autoptr (GBytes) cut = cut_out (document, view->shown, piece);
      const gboolean is_drawn = is_whole || *(const gboolean *) g_bytes_get_data (cut, NULL);

      if (!is_drawn && i > 0)
        continue;
      if (!is_drawn)
        {
          g_autoptr (DyeLook) alone = dye_look_new (builder->sprite, view->variant, piece, NULL);

          g_bytes_unref (cut);
          cut = cut_out (document, alone->shown, piece);
        }

      const char *sheet = view->is_baked ? NULL : g_hash_table_lookup (by_cut, cut);
      if (sheet == NULL)
        {
          g_autofree char *name = g_strjoin ("-", stem, i > 0 ? view->variant->name : NULL, NULL);

          sheet = add_sheet (builder, name, g_bytes_get_data (cut, NULL), view, error);
          if (sheet == NULL)
            return FALSE;
          if (!view->is_baked)
            g_hash_table_insert (by_cut, g_steal_pointer (&cut), (char *) sheet);
        }
      if (is_drawn)
        g_strv_builder_add (view->sheets, sheet);
    }
  return TRUE;
}

static gboolean
is_baked (const Builder *builder, const DyeVariant *variant)
{
  return builder->map->encoding == DYE_ENCODING_SOFT
         && !dye_variant_is_live (variant, builder->sprite->recipe);
}

static gboolean
has_own_view (const Builder *builder, const DyeVariant *variant)
{
  return picks_layers (variant) || is_baked (builder, variant);
}

static GArray *
list_views (const Builder *builder, GError **error)
{
  const guint n_layers = builder->sprite->document->layers->len;
  const GArray *frames = builder->made->drawn;
  const gboolean base_differs = has_own_view (builder, builder->variants->pdata[0]);
  g_autoptr (GArray) views = g_array_new (FALSE, FALSE, sizeof (View));

  g_array_set_clear_func (views, view_clear);
  for (guint i = 0; i < builder->variants->len; i++)
    {
      const DyeVariant *variant = builder->variants->pdata[i];

      if (i > 0 && !base_differs && !has_own_view (builder, variant))
        continue;

      const View view = { variant, is_baked (builder, variant), g_new0 (gboolean, n_layers),
                          g_strv_builder_new () };
      g_array_append_val (views, view);
      for (guint frame = 0; frame < frames->len; frame++)
        {
          const DyeLookOptions options = { .frame = &g_array_index (frames, DyeFrame, frame),
                                           .skips_hidden_parts = TRUE };
          g_autoptr (DyeLook) look = dye_look_new_with (builder->sprite, variant, &options, error);

          if (look == NULL)
            return NULL;
          for (guint j = 0; j < n_layers; j++)
            view.shown[j] |= look->shown[j];
        }
    }
  return g_steal_pointer (&views);
}

static void
record_shown (DyeMapSprite *made, const GArray *views)
{
  for (guint i = 0; i < views->len; i++)
    {
      const View *view = &g_array_index (views, View, i);
      g_auto (GStrv) sheets = g_strv_builder_end (view->sheets);

      if (i == 0
          || !g_strv_equal ((const char *const *) sheets, dye_map_sprite_shown (made, DYE_BASE)))
        g_hash_table_insert (made->shown, g_strdup (view->variant->name),
                             g_steal_pointer (&sheets));
    }
}

/* Draws the sprite that is being made, with a sheet for each top-level layer if it is split. */
static gboolean
draw_sprite (Builder *builder, GError **error)
{
  g_autoptr (GPtrArray) tops =
      builder->layout == DYE_LAYOUT_SPLIT ? dye_sprite_top_layers (builder->sprite) : NULL;
  g_autoptr (GArray) views = list_views (builder, error);

  if (views == NULL)
    return FALSE;
  if (tops == NULL && !add_piece (builder, builder->sprite->document->root, views, error))
    return FALSE;
  for (guint i = 0; tops != NULL && i < tops->len; i++)
    if (!add_piece (builder, tops->pdata[i], views, error))
      return FALSE;
  record_shown (builder->made, views);
  return TRUE;
}

static void
start_sprite (Builder *builder, const char *name)
{
  builder->made = dye_index_map_add_sprite (builder->map, name, builder->sprite->document->name);
}

/* Puts frame @number at the right end of the sprite's sheets. A frame without a layer of its own
 * is named as GIMP would name that. */
static void
line_up_frame (const Builder *builder, guint number)
{
  DyeMapSprite *made = builder->made;
  DyeFrame frame = builder->sprite->frames->list[number];
  const DyeLayer *layer = dye_frame_layer (&frame);

  frame.cell = (DyeRect){ (int) made->drawn->len * frame.rect.width, 0, frame.rect.width,
                          frame.rect.height };
  g_array_append_val (made->drawn, frame);
  g_ptr_array_add (made->frames, layer != NULL ? g_strdup (layer->name)
                                               : g_strdup_printf ("Frame %u (%.0fms)", number + 1,
                                                                  frame.milliseconds));
}

static gboolean
add_numbered_sprites (Builder *builder, GError **error)
{
  const guint count = builder->sprite->frames->count;
  const int digits = count > 9999 ? 5 : count > 999 ? 4 : 3;

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("%s-%0*u", builder->sprite->document->name, digits, i + 1);

      start_sprite (builder, name);
      line_up_frame (builder, i);
      if (!draw_sprite (builder, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_strip (Builder *builder, GError **error)
{
  const DyeFrames *frames = builder->sprite->frames;
  const DyeRect *size = &frames->list[0].rect;

  if (!dye_check_size ((gint64) size->width * frames->count, size->height, error))
    return FALSE;

  g_autoptr (DyeFrames) strip = dye_frames_line_up (frames, G_MAXINT);
  start_sprite (builder, builder->sprite->document->name);
  for (guint i = 0; i < frames->count; i++)
    line_up_frame (builder, i);
  dye_map_sprite_copy_frames (builder->made, strip);
  return draw_sprite (builder, error);
}

static gboolean
add_sprites (Builder *builder, GError **error)
{
  const DyeDocument *document = builder->sprite->document;
  g_autoptr (GPtrArray) tops = dye_sprite_top_layers (builder->sprite);
  const DyeFrame canvas = { .rect = document->canvas, .cell = document->canvas };

  if (tops->len == 0)
    return dye_fail (error, _ ("\"%s\" has no layers of art."), document->name);
  if (builder->layout == DYE_LAYOUT_FRAMES)
    return add_numbered_sprites (builder, error);
  if (builder->layout == DYE_LAYOUT_STRIP)
    return add_strip (builder, error);

  start_sprite (builder, document->name);
  g_array_append_val (builder->made->drawn, canvas);
  if (builder->sprite->frames->count > 1)
    dye_map_sprite_copy_frames (builder->made, builder->sprite->frames);
  return draw_sprite (builder, error);
}

static gboolean
add_indexed (Builder *builder, GError **error)
{
  const DyeSprite *sprite = builder->sprite;

  if (dye_sprite_has_soft_parts (sprite, NULL))
    return dye_fail (error,
                     _ ("\"%s\" has soft parts, which an index map cannot hold. Export it to an "
                        "engine, apart from sprites without them, or bake its variants."),
                     sprite->document->name);
  builder->pages = dye_pages_new (builder->map, sprite->recipe, error);
  if (builder->pages == NULL || !add_sprites (builder, error))
    return FALSE;
  dye_index_map_describe_parts (builder->map, sprite, builder->pages);

  const GPtrArray *made = dye_index_map_find_source (builder->map, sprite->document->name);
  g_autoptr (GPtrArray) sets =
      dye_index_map_fill_rows (sprite, builder->pages, builder->variants, error);
  for (guint i = 0; sets != NULL && i < made->len; i++)
    if (!dye_index_map_check_effects (sprite, builder->pages, made->pdata[i], builder->variants,
                                      sets, error))
      return FALSE;
  return sets != NULL;
}

/* Variants of ordinary pictures have no rows. */
static gboolean
add_pictures (Builder *builder, GError **error)
{
  DyeIndexMap *map = builder->map;
  const gboolean is_soft = map->encoding == DYE_ENCODING_SOFT;

  if (is_soft && !dye_index_map_add_soft_parts (map, builder->sprite, builder->variants, error))
    return FALSE;
  g_ptr_array_unref (dye_index_map_name_variants (map, builder->variants));
  if (!add_sprites (builder, error))
    return FALSE;
  if (is_soft)
    dye_index_map_describe_parts (map, builder->sprite, NULL);
  return TRUE;
}

static gboolean
make_room (DyeIndexMap *map, const char *name, GError **error)
{
  if (dye_index_map_find_source (map, name) != NULL)
    {
      g_autoptr (GHashTable) sources = dye_name_table_new (NULL);

      g_hash_table_add (sources, g_strdup (name));
      dye_index_map_set_aside (map, sources);
    }
  return (dye_index_map_find_source (map, name) == NULL
          && !g_hash_table_contains (map->sprites_by_name, name))
         || dye_fail (error, _ ("Two sprites are called \"%s\". Name one with NAME=PATH."), name);
}

gboolean
dye_index_map_add (DyeIndexMap *map, DyeSprite *sprite, const GPtrArray *variants, DyeLayout layout,
                   GError **error)
{
  const char *name = sprite->document->name;
  g_auto (Builder) builder = { map, sprite, layout, dye_index_map_list_variants (map, variants) };

  if (!make_room (map, name, error)
      || !(dye_encoding_has_palette (map->encoding) ? add_indexed : add_pictures) (&builder, error))
    return FALSE;

  const GPtrArray *made = dye_index_map_find_source (map, name);
  for (guint i = 0; i < made->len; i++)
    dye_index_map_keep_former_variants (map, made->pdata[i], variants, sprite->reporter);
  return TRUE;
}
