/* A game may still ask for a variant that the recipe has lost or renamed. Its rows stay by
 * themselves. If it showed sheets of its own, they are read back and carried over here. */
#include "base/names.h"
#include "formats/image/png-file.h"
#include "indexmap/grey-map.h"
#include "indexmap/index-map-private.h"

typedef struct
{
  DyeIndexMap *map;
  const DyeMapSprite *old;
  DyeMapSprite *made;
  GHashTable *carried; /* the new name of each old sheet that has been read back */
} Heir;

static gboolean
is_own_sheet (const DyeMapSprite *sprite, const char *name, guint *position)
{
  return g_ptr_array_find_with_equal_func (sprite->sheets, name, g_str_equal, position);
}

/* A sheet that is named after a variant holds what that variant shows, which may have changed. */
static gboolean
is_named_after_variant (const DyeMapSprite *sprite, const char *sheet)
{
  for (const char *dash = strchr (sheet, '-'); dash != NULL; dash = strchr (dash + 1, '-'))
    if (g_hash_table_contains (sprite->shown, dash + 1))
      return !g_strv_contains (dye_map_sprite_shown (sprite, DYE_BASE), sheet);
  return FALSE;
}

static gboolean
names_only_known_cells (const DyeIndexMap *map, const DyeImage *plane)
{
  for (gsize i = 0; i < (gsize) plane->width * plane->height; i++)
    {
      const DyeColor pixel = plane->pixels[i];

      if (pixel.a > 0
          && (pixel.g >= map->pages->len
              || pixel.r >= ((const DyeRamp *) map->pages->pdata[pixel.g])->length))
        return FALSE;
    }
  return TRUE;
}

/* Gives the @old sheet its planes again. FALSE when they are missing or do not fit the sprite. */
static gboolean
read_planes (const Heir *heir, const DyeMapSheet *old)
{
  const DyeIndexMap *map = heir->map;
  const DyeMapSheet *like = dye_index_map_find_sheet (map, heir->made->sheets->pdata[0]);
  const gboolean has_palette = dye_encoding_has_palette (map->encoding);

  if (map->folder == NULL || has_palette != dye_encoding_has_palette (map->former->encoding))
    return FALSE;
  while (old->planes->len < old->files->len)
    {
      g_autofree char *path =
          g_build_filename (map->folder, old->files->pdata[old->planes->len], NULL);
      g_autoptr (DyeImage) plane = dye_png_read (path, NULL);

      if (plane == NULL || plane->width != like->width || plane->height != like->height)
        return FALSE;
      if (map->former->encoding == DYE_ENCODING_GREY)
        dye_grey_map_pack_plane (map, plane);
      if (has_palette && !names_only_known_cells (map, plane))
        return FALSE;
      g_ptr_array_add (old->planes, g_steal_pointer (&plane));
    }
  return TRUE;
}

/* Whether this run has drawn the old sheet @name anew, with the same meaning. */
static gboolean
is_redrawn (const Heir *heir, const char *name)
{
  return is_own_sheet (heir->made, name, NULL) && !is_named_after_variant (heir->old, name);
}

/* Makes the @old sheet one of the new sprite, at @position in the drawing order. Returns its new
 * name. */
static const char *
carry_over (const Heir *heir, const DyeMapSheet *old, const char *variant, guint position)
{
  g_autoptr (GString) name = g_string_new (old->name);

  /* The input may have been given in another letter case. */
  if (!g_str_has_prefix (old->name, heir->made->name))
    g_string_printf (name, "%s-%s", heir->made->name, variant);
  while (dye_index_map_find_like_sheet (heir->map, name->str) != NULL)
    g_string_append_printf (name, "-%s", variant);

  const DyeImage *first = old->planes->pdata[0];
  DyeMapSheet *sheet = dye_index_map_add_sheet (heir->map, name->str, first->width, first->height);
  for (guint i = 0; i < old->planes->len; i++)
    g_ptr_array_add (sheet->planes, dye_image_ref (old->planes->pdata[i]));
  g_ptr_array_insert (heir->made->sheets, (int) position, g_strdup (sheet->name));
  g_hash_table_insert (heir->carried, old->name, sheet->name);
  return sheet->name;
}

static gboolean
keep_variant (const Heir *heir, const char *variant)
{
  const char *const *old = dye_map_sprite_shown (heir->old, variant);
  const guint count = g_strv_length ((GStrv) old);
  guint position = heir->made->sheets->len;

  for (guint i = 0; i < count; i++)
    if (!is_redrawn (heir, old[i])
        && !read_planes (heir, dye_index_map_find_sheet (heir->map->former, old[i])))
      return FALSE;

  /* From the top down, so that a sheet that is carried over goes just under the one after it. */
  GStrv shown = g_new0 (char *, count + 1);
  for (guint i = count; i-- > 0;)
    {
      const char *name = g_hash_table_lookup (heir->carried, old[i]);

      if (name == NULL)
        name = is_redrawn (heir, old[i])
                   ? old[i]
                   : carry_over (heir, dye_index_map_find_sheet (heir->map->former, old[i]),
                                 variant, position);
      is_own_sheet (heir->made, name, &position);
      shown[i] = g_strdup (name);
    }
  g_hash_table_insert (heir->made->shown, g_strdup (variant), shown);
  return TRUE;
}

void
dye_index_map_keep_former_variants (DyeIndexMap *map, DyeMapSprite *made, const GPtrArray *variants,
                                    DyeReporter *reporter)
{
  const DyeMapSprite *old =
      map->former != NULL ? g_hash_table_lookup (map->former->sprites_by_name, made->name) : NULL;

  if (old == NULL || g_hash_table_size (old->shown) == 1)
    return;

  g_autoptr (GHashTable) current = dye_name_table_new (NULL);
  g_autoptr (GHashTable) carried = g_hash_table_new (g_str_hash, g_str_equal);
  const Heir heir = { map, old, made, carried };
  for (guint i = 0; i < variants->len; i++)
    g_hash_table_add (current, g_strdup (((const DyeVariant *) variants->pdata[i])->name));
  for (guint i = 0; i < map->variants->len; i++)
    {
      const char *variant = ((const DyeRowSet *) map->variants->pdata[i])->name;

      if (!g_hash_table_contains (current, variant)
          && !g_strv_equal (dye_map_sprite_shown (old, variant),
                            dye_map_sprite_shown (old, DYE_BASE))
          && !keep_variant (&heir, variant))
        dye_warn (reporter,
                  _ ("Variant \"%s\" is no longer in the recipe, and its old sheets are missing or "
                     "do not fit \"%s\" any more. It now shows the layers of the base."),
                  variant, made->name);
    }
}
