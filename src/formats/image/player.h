/* Plays a GIF or APNG, whose frames may hold only what has changed, into a sheet of whole frames.
 */
#pragma once

#include "image/document.h"

/* What happens to a patch when its time is up. */
typedef enum
{
  DYE_DISPOSE_KEEP,
  DYE_DISPOSE_CLEAR,
  DYE_DISPOSE_UNDO,
} DyeDisposal;

/* A frame as its file stores it. */
typedef struct
{
  DyeRect rect; /* on the screen, which it may overhang */
  const DyeColor *pixels;
  const guint8 *indices; /* of the same pixels, if the player has a table */
  gboolean replaces;     /* its transparent pixels make holes, instead of showing what is there */
  DyeDisposal disposal;
  double milliseconds;
} DyeFramePatch;

typedef struct DyePlayer DyePlayer;

/* A screen of that size, for @n_frames patches. @table, which is copied, is the one table that they
 * all use; @table_length is 0 when there is none. */
DyePlayer *dye_player_new (int width, int height, guint n_frames, const DyeColor *table,
                           guint table_length, GError **error);
void dye_player_free (DyePlayer *player);

void dye_player_show (DyePlayer *player, const DyeFramePatch *patch);

/* After the last patch: a document of one layer. @plays is 0 for an endless loop. */
DyeDocument *dye_player_finish (DyePlayer *player, const char *name, guint plays);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePlayer, dye_player_free)
