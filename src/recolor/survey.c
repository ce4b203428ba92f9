/* Telling the user how well a recipe has fitted the art. */
#include "image/census.h"
#include "recolor/sprite-private.h"

/* Where no mask applies, all pixels of one index mean the same. So only the rows in which an index
 * is new are matched. */
static gboolean
survey_indexed (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect, GError **error)
{
  const DyeRamp *table = sprite->document->table;
  g_autofree guint8 *indices = g_malloc (rect->width);
  g_autofree DyeColor *pixels = g_new (DyeColor, rect->width);
  g_autofree DyeMatch *matches = g_new (DyeMatch, rect->width);
  guint8 is_known[DYE_MAX_ENTRIES] = { 0 };

  for (DyeRect row = { rect->x, rect->y, rect->width, 1 }; row.y < rect->y + rect->height; row.y++)
    {
      guint8 are_all_known = TRUE;

      dye_document_read_indices (sprite->document, layer, &row, indices);
      for (int x = 0; x < rect->width; x++)
        are_all_known &= is_known[indices[x]];
      if (are_all_known)
        continue;
      if (!dye_document_read (sprite->document, layer, &row, DYE_FORMAT_BYTES, pixels, error)
          || !dye_sprite_match (sprite, layer, &row, pixels, matches, error))
        return FALSE;

      /* Where a layer has no art, it reads as transparent whatever index stands there. */
      for (int x = 0; x < rect->width; x++)
        is_known[indices[x]] |=
            indices[x] < table->length && pixels[x].a == table->entries[indices[x]].color.a;
    }
  return TRUE;
}

gboolean
dye_sprite_survey (DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  const GArray *parts = dye_sprite_parts_on (sprite, layer);
  DyeRect rect;

  if (parts->len == 0 || !dye_rect_intersect (&layer->rect, &sprite->document->canvas, &rect))
    return TRUE;
  if (sprite->document->table != NULL && sprite->document->origin != NULL
      && dye_sprite_layer_state (sprite, layer)->mask_kinds == 0)
    return survey_indexed (sprite, layer, &rect, error);

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&rect));
  g_autofree DyeMatch *matches = g_new (DyeMatch, dye_rect_band_area (&rect));
  g_autofree float *weights = g_new (float, dye_rect_band_area (&rect));
  for (DyeRect band = { 0 }; dye_rect_next_band (&rect, &band);)
    {
      if (!dye_document_read (sprite->document, layer, &band, DYE_FORMAT_BYTES, pixels, error)
          || !dye_sprite_match (sprite, layer, &band, pixels, matches, error))
        return FALSE;
      for (guint i = 0; i < parts->len; i++)
        {
          const guint part = g_array_index (parts, guint, i);

          if (dye_part_is_soft (dye_sprite_part (sprite, part))
              && !dye_sprite_weigh (sprite, layer, part, &band, pixels, weights, matches, error))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
any_variant_picks_layers (const DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeVariant *variant = recipe->variants->pdata[i];

      if (variant->show != NULL || variant->hide != NULL)
        return TRUE;
    }
  return FALSE;
}

static gboolean
was_read (const DyeSprite *sprite, guint part)
{
  const GPtrArray *layers = sprite->matching->parts[part].layers;

  for (guint i = 0; i < layers->len; i++)
    if (dye_sprite_layer_state (sprite, layers->pdata[i])->was_read)
      return TRUE;
  return FALSE;
}

/* Whether the table has the length of the base of @part but other colours, so that most pixels of
 * its layers are left out. Such sprites are drawn for a palette that the game loads by index. */
static gboolean
is_meant_by_index (DyeSprite *sprite, guint part)
{
  const DyeRamp *table = sprite->document->table;
  const DyeRamp *base = dye_sprite_part (sprite, part)->base;
  const GPtrArray *layers = sprite->matching->parts[part].layers;
  g_autoptr (DyeCensus) census = NULL;
  guint n_unlisted = 0;
  gint64 balance = 0;

  if (table == NULL || base == NULL || table->length != base->length || sprite->options.by_index)
    return FALSE;
  for (guint i = 0; i < table->length; i++)
    n_unlisted += dye_ramp_find (base, dye_color_opaque (table->entries[i].color)) < 0
                  && table->entries[i].color.a > 0;

  for (guint i = 0; n_unlisted > 0 && i < layers->len; i++)
    {
      g_clear_pointer (&census, dye_census_free);
      census = dye_census_new ();
      dye_census_add_layer (census, sprite->document, layers->pdata[i], FALSE, NULL);
      for (const DyeCensusRow *row = census->rows; row < census->rows + census->length; row++)
        {
          DyeMatch match;

          dye_sprite_match_colors (sprite, layers->pdata[i], &row->color, FALSE, &match, 1);
          balance += (match == DYE_MATCH_FIXED && dye_ramp_find (base, row->color) < 0 ? 1 : -1)
                     * (gint64) row->pixels.count;
        }
    }
  return balance > 0;
}

static void
warn_of_method (DyeSprite *sprite)
{
  const char *name = sprite->document->name;
  gboolean suggests_index = FALSE;

  for (guint i = 0; i < sprite->recipe->parts->len && !suggests_index; i++)
    suggests_index = is_meant_by_index (sprite, i);
  if (suggests_index)
    dye_warn (sprite->reporter,
              _ ("Most of \"%s\" is in colours that the base does not have, but its colour table "
                 "is as long as the base. To recolour it by position, use --by-index."),
              name);
  if (g_hash_table_size (sprite->matching->log.near_colors) > DYE_MAX_ENTRIES)
    dye_warn (sprite->reporter,
              _ ("\"%s\" looks painted, and --tolerance flattens its shading onto a ramp. Pick its "
                 "parts with the parts command or in the studio, and dye them."),
              name);
  if (sprite->matching->n_guessed > 0)
    dye_note (sprite->reporter,
              _ ("Where no mask of \"%s\" settles a colour that parts share, its surroundings "
                 "decide (pixels: %lu)."),
              name, (unsigned long) sprite->matching->n_guessed);
}

gboolean
dye_sprite_check_matched (DyeSprite *sprite, GError **error)
{
  const GPtrArray *parts = sprite->recipe->parts;
  const gboolean *matched = sprite->matching->log.matched;
  const gboolean layers_vary = any_variant_picks_layers (sprite->recipe);
  gboolean any = parts->len == 0;

  warn_of_method (sprite);

  /* A part whose layers the variant hides has had no chance to match. */
  for (guint i = 0; i < parts->len; i++)
    any |= matched[i]
           || (layers_vary && !was_read (sprite, i) && !sprite->matching->parts[i].is_absent);
  if (!any)
    {
      g_set_error (error, DYE_ERROR, DYE_ERROR_UNMATCHED,
                   _ ("No part matches any pixel of \"%s\". A base must hold the colours that "
                      "its layers are drawn in; --tolerance takes near ones too."),
                   sprite->document->name);
      return FALSE;
    }

  for (guint i = 0; i < parts->len; i++)
    if (!matched[i] && !sprite->matching->parts[i].is_absent
        && (!layers_vary || was_read (sprite, i)))
      dye_warn (sprite->reporter, _ ("Part \"%s\" matches no visible pixel of \"%s\"."),
                dye_sprite_part (sprite, i)->name, sprite->document->name);
  return TRUE;
}
