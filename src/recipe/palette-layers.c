#include "recipe/palette-layers.h"

#include "base/name-list.h"
#include "base/names.h"
#include "image/grid.h"

#define KEYWORD "palette"

/* What GIMP adds to the name of a duplicated layer. */
#define DUPLICATE_PATTERN "( #[0-9]+| copy)$"

/* What follows the keyword in the name of a palette layer, or NULL for any other layer. */
static const char *
after_keyword (const DyeLayer *layer)
{
  const char *name = layer->name + strspn (layer->name, " \t");

  if (layer->children != NULL || layer->is_result
      || g_ascii_strncasecmp (name, KEYWORD, strlen (KEYWORD)) != 0)
    return NULL;

  const char *rest = name + strlen (KEYWORD);
  const char *mark = rest + strspn (rest, " \t");
  if (*mark == ':')
    return mark + 1;
  if (*mark == '\0' || *mark == '('
      || g_regex_match_simple ("^( #[0-9]+| copy)+$", rest, G_REGEX_CASELESS, 0))
    return rest;
  return NULL;
}

gboolean
dye_layer_is_palette (const DyeLayer *layer)
{
  return after_keyword (layer) != NULL;
}

/* Splits "PART (NAME, NAME)". @names stays NULL when there is no list. */
static DyePart *
new_part_from_name (const char *text, GStrv *names)
{
  g_autofree char *head = g_strstrip (g_strdup (text));
  char *open = (char *) dye_list_find (head, "(");

  if (open != NULL && g_str_has_suffix (open, ")"))
    {
      open[strlen (open) - 1] = '\0';
      *open = '\0';
      *names = dye_list_split (open + 1, ",;");
    }

  g_autofree char *name = dye_list_unquote (head);
  return dye_part_new (name[0] != '\0' ? name : DYE_DEFAULT_PART);
}

static gboolean
check_grid (const GPtrArray *rows, GStrv names, GError **error)
{
  const DyeRamp *base = rows->pdata[0];
  g_autofree char *grid = dye_grid_describe (rows);

  for (guint i = 0; i < base->length; i++)
    if (base->entries[i].keep)
      return dye_fail (error,
                       _ ("The base has a hole at cell %u. Fill it, or remove what lies in line "
                          "with it. The grid was read as:%s"),
                       i + 1, grid);
  if (names != NULL && g_strv_length (names) != rows->len - 1)
    return dye_fail (error,
                     _ ("The list names %u of the ramps, but the layer has %u besides the base. "
                        "The grid was read as:%s"),
                     g_strv_length (names), rows->len - 1, grid);
  return TRUE;
}

static gboolean
add_part (DyeRecipe *recipe, GHashTable *taken, DyeDocument *document, const DyeLayer *layer,
          gboolean columns, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autoptr (DyePart) part = new_part_from_name (after_keyword (layer), &names);

  if (g_regex_match_simple (DUPLICATE_PATTERN, layer->name, G_REGEX_CASELESS, 0))
    return dye_fail (error, _ ("This looks like a duplicate of a palette layer. Rename it for a "
                               "part of its own, or delete it."));
  if (!g_hash_table_add (taken, dye_name_fold (part->name)))
    return dye_fail (error, _ ("Part \"%s\" already has a palette layer. Merge the two."),
                     part->name);

  g_autoptr (DyeImage) image = dye_document_read_image (document, layer, &layer->rect, error);
  g_autoptr (GPtrArray) rows = image != NULL ? dye_grid_read (image, columns, error) : NULL;
  if (rows == NULL || !check_grid (rows, names, error))
    return FALSE;

  part->base = dye_ramp_copy (rows->pdata[0], DYE_BASE);
  for (guint i = 1; i < rows->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);

      g_ptr_array_add (part->ramps,
                       dye_ramp_copy (rows->pdata[i], names != NULL ? names[i - 1] : number));
    }
  part->palette_layer = g_strdup (layer->name);
  part->n_layer_ramps = part->ramps->len;
  part->where = g_strdup_printf (_ ("Layer \"%s\""), layer->name);
  g_ptr_array_add (recipe->parts, g_steal_pointer (&part));
  return TRUE;
}

DyeRecipe *
dye_palette_layers_read (DyeDocument *document, gboolean columns, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      if (dye_layer_is_palette (layer)
          && !add_part (recipe, taken, document, layer, columns, error))
        {
          g_autofree char *where = g_strdup_printf (_ ("Layer \"%s\""), layer->name);

          dye_error_locate (error, where);
          return NULL;
        }
    }
  return g_steal_pointer (&recipe);
}

static char *
name_layer (const DyePart *part)
{
  GString *name = g_string_new (KEYWORD);

  if (!g_str_equal (part->name, DYE_DEFAULT_PART))
    {
      g_string_append (name, ": ");
      dye_list_append_name (name, part->name);
    }
  g_string_append (name, " (");
  for (guint i = 0; i < part->ramps->len; i++)
    {
      g_string_append (name, i > 0 ? ", " : "");
      dye_list_append_name (name, ((const DyeRamp *) part->ramps->pdata[i])->name);
    }
  g_string_append_c (name, ')');
  if (part->ramps->len == 0 && !g_regex_match_simple (DUPLICATE_PATTERN, part->name, 0, 0))
    g_string_truncate (name, name->len - strlen (" ()"));
  return g_string_free (name, FALSE);
}

static DyeImage *
draw_part (const DyePart *part, gboolean columns, GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  g_ptr_array_add (rows, part->base);
  g_ptr_array_extend (rows, part->ramps, NULL, NULL);

  g_autoptr (DyeImage) image = dye_grid_draw (rows, error);
  return image != NULL && columns ? dye_grid_transpose (image, error) : g_steal_pointer (&image);
}

gboolean
dye_palette_layer_write (DyeDocument *document, const DyePart *part, gboolean columns,
                         GError **error)
{
  g_autoptr (DyeImage) image = draw_part (part, columns, error);
  g_autofree char *name = name_layer (part);
  DyePictureRequest picture = { .name = name, .place = DYE_PLACE_PALETTE };

  if (image == NULL)
    return FALSE;
  picture.rect = dye_image_rect (image);
  if (part->palette_layer != NULL)
    picture.source = dye_document_find_layer (document, part->palette_layer, NULL);
  if (picture.source != NULL)
    {
      picture.rect.x = picture.source->rect.x;
      picture.rect.y = picture.source->rect.y;
    }

  g_autoptr (DyeSink) sink = document->host->add_picture (document, &picture, error);
  return sink != NULL && dye_sink_write (sink, image->pixels, image->height, error);
}
