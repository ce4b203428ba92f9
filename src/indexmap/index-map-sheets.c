/* Adding a sprite to an index map: which sheets it needs, and which of them each variant draws. */
#include "base/names.h"
#include "indexmap/index-map-private.h"
#include "recolor/render.h"

typedef struct
{
  DyeIndexMap *map;
  DyeSprite *sprite;
  DyeLayout layout;
  GPtrArray *variants; /* the base first */
  DyePages *pages;     /* NULL for plain sheets */
  GHashTable *taken;   /* the names of all sheets, as a file system would compare them */

  /* The map's sprite that is being made, and the layers that stand side by side in it. */
  DyeMapSprite *made;
  GPtrArray *frames;
} Builder;

/* The base, or a variant that may show other layers than the base. */
typedef struct
{
  const DyeVariant *variant;
  gboolean *shown;
  GStrvBuilder *sheets;
} View;

static void
builder_clear (Builder *builder)
{
  g_ptr_array_unref (builder->variants);
  g_clear_pointer (&builder->pages, dye_pages_free);
  g_hash_table_unref (builder->taken);
  g_ptr_array_unref (builder->frames);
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
take_name (Builder *builder, const char *name)
{
  g_autofree char *safe = dye_name_for_file (name);

  return g_hash_table_add (builder->taken, dye_name_fold (safe));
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

      if (shown[i] && layer->blend == DYE_BLEND_OTHER && !is_flattened)
        return dye_fail (error,
                         _ ("Layer \"%s\" has a blend mode that planes cannot draw. Set it to "
                            "Normal, merge it down or hide it; bake takes any mode."),
                         layer->name);
    }
  return TRUE;
}

static gboolean
draw_plain (const Builder *builder, const gboolean *shown, DyeSheet *sheet, GError **error)
{
  const DyeDocument *document = builder->sprite->document;
  g_autoptr (DyeLook) look = dye_look_new (builder->sprite, NULL, NULL, NULL);
  DyeImage *image = dye_image_new (sheet->width, sheet->height, error);
  DyeRect rect = document->canvas;

  if (image == NULL)
    return FALSE;
  g_ptr_array_add (sheet->planes, image);
  for (guint frame = 0; frame < builder->frames->len; frame++, rect.x += rect.width)
    {
      g_autoptr (DyeSink) sink = dye_sink_new_for_image (image, &rect);

      for (guint i = 1; i < document->layers->len; i++)
        look->shown[i] =
            shown[i]
            && dye_layer_is_within (document->layers->pdata[i], builder->frames->pdata[frame]);
      if (!dye_render (builder->sprite, look, DYE_FORMAT_BYTES, sink, builder->sprite->reporter,
                       error))
        return FALSE;
    }
  return TRUE;
}

/* Returns the sheet's name, which the map owns. */
static const char *
add_sheet (Builder *builder, const char *name, const gboolean *shown, GError **error)
{
  const DyeRect *canvas = &builder->sprite->document->canvas;
  const gint64 width = (gint64) canvas->width * builder->frames->len;

  if (!take_name (builder, name))
    return dye_fail_null (error,
                          _ ("Two sheets would both be called \"%s\". Rename a sprite, layer or "
                             "variant; --renumber forgets the sheets of earlier runs."),
                          name);
  if (!dye_check_size (width, canvas->height, error) || !check_blend (builder, shown, error))
    return NULL;

  DyeSheet *sheet = dye_index_map_add_sheet (builder->map, name, (int) width, canvas->height);
  g_ptr_array_add (builder->made->sheets, g_strdup (name));
  return (builder->pages != NULL ? dye_planes_draw (builder->sprite, builder->pages, shown,
                                                    builder->frames, sheet, error)
                                 : draw_plain (builder, shown, sheet, error))
             ? sheet->name
             : NULL;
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

      const char *sheet = g_hash_table_lookup (by_cut, cut);
      if (sheet == NULL)
        {
          g_autofree char *name = g_strjoin ("-", stem, i > 0 ? view->variant->name : NULL, NULL);

          sheet = add_sheet (builder, name, g_bytes_get_data (cut, NULL), error);
          if (sheet == NULL)
            return FALSE;
          g_hash_table_insert (by_cut, g_steal_pointer (&cut), (char *) sheet);
        }
      if (is_drawn)
        g_strv_builder_add (view->sheets, sheet);
    }
  return TRUE;
}

static GArray *
list_views (const Builder *builder, GError **error)
{
  const guint n_layers = builder->sprite->document->layers->len;
  g_autoptr (GArray) views = g_array_new (FALSE, FALSE, sizeof (View));

  g_array_set_clear_func (views, view_clear);
  for (guint i = 0; i < builder->variants->len; i++)
    {
      const DyeVariant *variant = builder->variants->pdata[i];

      if (i > 0 && !picks_layers (variant) && !picks_layers (builder->variants->pdata[0]))
        continue;

      const View view = { variant, g_new0 (gboolean, n_layers), g_strv_builder_new () };
      g_array_append_val (views, view);
      for (guint frame = 0; frame < builder->frames->len; frame++)
        {
          g_autoptr (DyeLook) look =
              dye_look_new (builder->sprite, variant, builder->frames->pdata[frame], error);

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

/* Adds one sprite of the map, made of the builder's frames, and a sheet for each of @pieces. */
static gboolean
add_sprite (Builder *builder, const char *name, const GPtrArray *pieces, GError **error)
{
  g_autoptr (GArray) views = list_views (builder, error);

  if (views == NULL)
    return FALSE;
  builder->made = dye_index_map_add_sprite (builder->map, name, builder->sprite->document->name);
  for (guint i = 0; i < builder->frames->len; i++)
    {
      const DyeLayer *frame = builder->frames->pdata[i];

      g_array_append_val (builder->made->layers, frame->index);
      if (frame->parent != NULL)
        g_ptr_array_add (builder->made->frames, g_strdup (frame->name));
    }
  for (guint i = 0; i < pieces->len; i++)
    if (!add_piece (builder, pieces->pdata[i], views, error))
      return FALSE;
  record_shown (builder->made, views);
  return TRUE;
}

static gboolean
add_sprites (Builder *builder, GError **error)
{
  const DyeDocument *document = builder->sprite->document;
  g_autoptr (GPtrArray) tops = dye_sprite_top_layers (builder->sprite);
  g_autoptr (GPtrArray) whole = g_ptr_array_new ();
  const int digits = tops->len > 9999 ? 5 : tops->len > 999 ? 4 : 3;

  if (tops->len == 0)
    return dye_fail (error, _ ("\"%s\" has no layers of art."), document->name);
  g_ptr_array_add (whole, document->root);
  if (builder->layout != DYE_LAYOUT_FRAMES)
    {
      g_ptr_array_extend (builder->frames, builder->layout == DYE_LAYOUT_STRIP ? tops : whole, NULL,
                          NULL);
      return add_sprite (builder, document->name,
                         builder->layout == DYE_LAYOUT_SPLIT ? tops : whole, error);
    }

  g_ptr_array_set_size (builder->frames, 1);
  for (guint i = 0; i < tops->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s-%0*u", document->name, digits, i + 1);

      builder->frames->pdata[0] = tops->pdata[i];
      if (!add_sprite (builder, name, whole, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_rows (const Builder *builder, guint first_sprite, GError **error)
{
  const GPtrArray *sprites = builder->map->sprites;
  g_autoptr (GPtrArray) sets =
      dye_rows_fill (builder->sprite, builder->pages, builder->variants, error);

  for (guint i = first_sprite; sets != NULL && i < sprites->len; i++)
    if (!dye_effects_check_exact (builder->sprite, builder->pages, sprites->pdata[i],
                                  builder->variants, sets, error))
      return FALSE;
  return sets != NULL;
}

/* Variants of plain sheets have no rows, and are only there to pick sheets by. */
static void
add_variant_names (const Builder *builder)
{
  GPtrArray *sets = builder->map->variants;
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < sets->len; i++)
    g_hash_table_add (known, ((DyeRowSet *) sets->pdata[i])->name);
  for (guint i = 0; i < builder->variants->len; i++)
    {
      const DyeVariant *variant = builder->variants->pdata[i];

      if (!g_hash_table_contains (known, variant->name))
        dye_row_sets_add (sets, variant->name);
    }
}

static gboolean
check_name_is_free (const DyeIndexMap *map, const char *name, GError **error)
{
  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *other = map->sprites->pdata[i];

      if (dye_name_equal (other->source, name) || dye_name_equal (other->name, name))
        return dye_fail (error, _ ("Two sprites are called \"%s\". Name one with NAME=PATH."),
                         name);
    }
  return TRUE;
}

gboolean
dye_index_map_add (DyeIndexMap *map, DyeSprite *sprite, const GPtrArray *variants, DyeLayout layout,
                   GError **error)
{
  g_auto (Builder) builder = {
    .map = map,
    .sprite = sprite,
    .layout = layout,
    .variants = dye_index_map_list_variants (map, variants),
    .taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .frames = g_ptr_array_new (),
  };

  dye_index_map_forget (map, sprite->document->name);
  if (!check_name_is_free (map, sprite->document->name, error))
    return FALSE;
  for (guint i = 0; i < map->sheets->len; i++)
    take_name (&builder, ((const DyeSheet *) map->sheets->pdata[i])->name);

  if (map->encoding == DYE_ENCODING_PLAIN)
    {
      add_variant_names (&builder);
      return add_sprites (&builder, error);
    }

  const guint first_sprite = map->sprites->len;
  builder.pages = dye_pages_new (map, sprite->recipe, error);
  return builder.pages != NULL && add_sprites (&builder, error)
         && add_rows (&builder, first_sprite, error);
}
