#include "formats/image/player.h"

#include "formats/image/format.h"

struct DyePlayer
{
  DyeFrames *frames;
  guint n_shown;
  DyeImage *sheet;
  guint8 *indices; /* of the sheet, or NULL */
  DyeColor table[DYE_MAX_ENTRIES];
  guint table_length;
  guint8 clear_index;
};

DyePlayer *
dye_player_new (int width, int height, guint n_frames, const DyeColor *table, guint table_length,
                GError **error)
{
  g_autoptr (DyePlayer) player = g_new0 (DyePlayer, 1);

  player->frames = dye_frames_new_for_file (width, height, n_frames, error);
  if (player->frames != NULL)
    player->sheet = dye_image_new (player->frames->width, player->frames->height, error);
  if (player->sheet == NULL)
    return NULL;
  if (table_length == 0)
    return g_steal_pointer (&player);

  player->table_length = table_length;
  for (guint i = table_length; i-- > 0;)
    {
      player->table[i] = table[i];
      if (table[i].a == 0)
        player->clear_index = i;
    }
  player->indices = dye_allocate_pixels (player->sheet->width, player->sheet->height, 1, error);
  if (player->indices == NULL)
    return NULL;
  memset (player->indices, player->clear_index,
          (gsize) player->sheet->width * player->sheet->height);
  return g_steal_pointer (&player);
}

void
dye_player_free (DyePlayer *player)
{
  g_clear_pointer (&player->frames, dye_frames_unref);
  g_clear_pointer (&player->sheet, dye_image_unref);
  g_free (player->indices);
  g_free (player);
}

/* Where the point @x, @y of the screen lies in the sheet, for frame number @frame. */
static gsize
locate (const DyePlayer *player, guint frame, int x, int y)
{
  const DyeRect *cell = &player->frames->list[frame].cell;

  return (gsize) (cell->y + y) * player->sheet->width + cell->x + x;
}

/* Hands @area of the screen on from the current frame to the next, or clears it there. */
static void
pass_on (DyePlayer *player, const DyeRect *area, gboolean is_cleared)
{
  DyeColor *pixels = player->sheet->pixels;

  for (int y = area->y; y < area->y + area->height && player->n_shown + 1 < player->frames->count;
       y++)
    {
      const gsize from = locate (player, player->n_shown, area->x, y);
      const gsize to = locate (player, player->n_shown + 1, area->x, y);

      if (is_cleared)
        memset (pixels + to, 0, area->width * sizeof *pixels);
      else
        memcpy (pixels + to, pixels + from, area->width * sizeof *pixels);
      if (player->indices != NULL && is_cleared)
        memset (player->indices + to, player->clear_index, area->width);
      else if (player->indices != NULL)
        memcpy (player->indices + to, player->indices + from, area->width);
    }
}

static void
draw (DyePlayer *player, const DyeFramePatch *patch, const DyeRect *area)
{
  for (int y = area->y; y < area->y + area->height; y++)
    {
      const gsize from = (gsize) (y - patch->rect.y) * patch->rect.width;
      const gsize to = locate (player, player->n_shown, area->x, y);

      if (patch->replaces)
        memcpy (player->sheet->pixels + to, patch->pixels + from, area->width * sizeof (DyeColor));
      else
        dye_pixels_over (player->sheet->pixels + to, patch->pixels + from, DYE_FORMAT_BYTES,
                         area->width);
      for (int x = 0; player->indices != NULL && x < area->width; x++)
        if (patch->replaces || patch->pixels[from + x].a > 0)
          player->indices[to + x] = patch->indices[from + x];
    }
}

void
dye_player_show (DyePlayer *player, const DyeFramePatch *patch)
{
  DyeFrame *frame = &player->frames->list[player->n_shown];
  const DyeRect screen = { 0, 0, frame->cell.width, frame->cell.height };
  DyeRect area;

  if (!dye_rect_intersect (&screen, &patch->rect, &area))
    area = (DyeRect){ 0 };
  if (patch->disposal == DYE_DISPOSE_UNDO)
    pass_on (player, &screen, FALSE);
  draw (player, patch, &area);
  if (patch->disposal != DYE_DISPOSE_UNDO)
    pass_on (player, &screen, FALSE);
  if (patch->disposal == DYE_DISPOSE_CLEAR)
    pass_on (player, &area, TRUE);

  /* Browsers too give a frame that has no duration a tenth of a second. */
  frame->milliseconds = patch->milliseconds > 0 ? patch->milliseconds : DYE_FRAME_MILLISECONDS;
  player->n_shown++;
}

/* Not so where pixels have mixed, or where the screen is clear and no entry is. */
static gboolean
are_all_pixels_entries (const DyePlayer *player)
{
  const DyeRect *size = &player->frames->list[0].cell;

  for (guint frame = 0; frame < player->frames->count; frame++)
    for (int y = 0; y < size->height; y++)
      for (gsize i = locate (player, frame, 0, y), end = i + size->width; i < end; i++)
        {
          const DyeColor entry = player->table[player->indices[i]];
          const DyeColor pixel = player->sheet->pixels[i];

          if (player->indices[i] >= player->table_length
              || (!dye_color_equal (entry, pixel) && (entry.a | pixel.a) != 0))
            return FALSE;
        }
  return TRUE;
}

DyeDocument *
dye_player_finish (DyePlayer *player, const char *name, guint plays)
{
  DyeImage *sheet = player->sheet;
  DyeDocument *document = player->indices != NULL && are_all_pixels_entries (player)
                              ? dye_indexed_document_new (name, sheet->width, sheet->height,
                                                          g_steal_pointer (&player->indices),
                                                          player->table, player->table_length)
                              : dye_flat_document_new (name, sheet);

  player->frames->plays = plays;
  if (player->frames->count > 1)
    document->frames = dye_frames_ref (player->frames);
  return document;
}
