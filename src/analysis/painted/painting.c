#include "analysis/painted/painting.h"

#include "analysis/painted/steps.h"

struct DyePainting
{
  DyeImage *picture;
  DyeStudy *study;
};

DyePainting *
dye_painting_new (DyeImage *picture, GError **error)
{
  if ((gint64) picture->width * picture->height > DYE_MAX_PAINTED_PIXELS)
    return dye_fail_null (error,
                          _ ("Parts are found in paintings of up to %d megapixels. Paint a soft "
                             "mask for this one instead, or work on a smaller copy."),
                          (int) (DYE_MAX_PAINTED_PIXELS >> 20));

  DyePainting *painting = g_new (DyePainting, 1);
  *painting = (DyePainting){ dye_image_ref (picture), dye_study_new (picture) };
  return painting;
}

void
dye_painting_free (DyePainting *painting)
{
  dye_image_unref (painting->picture);
  dye_study_free (painting->study);
  g_free (painting);
}

static gboolean
is_on_art (const DyeImage *picture, DyePoint point)
{
  return point.x >= 0 && point.y >= 0 && point.x < picture->width && point.y < picture->height
         && dye_image_row (picture, point.y)[point.x].a > 0;
}

/* When there are too many clicks for a group each, those that follow each other share one. */
static void
add_seeds (const DyePainting *painting, const GArray *clicks, guint first_group, GArray *seeds)
{
  const DyeStudy *study = painting->study;

  for (guint i = 0; clicks != NULL && i < clicks->len; i++)
    {
      const DyePoint click = g_array_index (clicks, DyePoint, i);

      if (!is_on_art (painting->picture, click))
        continue;

      const DyePatchSeed seed = {
        (gsize) (click.y / study->scale) * study->width + click.x / study->scale,
        first_group + (guint) ((gsize) i * DYE_MAX_GROUPS / clicks->len),
      };
      g_array_append_val (seeds, seed);
    }
}

static DyeVote *
take_votes (const DyePainting *painting, const GArray *picks, const GArray *skips)
{
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (DyePatchSeed));

  add_seeds (painting, picks, 0, seeds);
  add_seeds (painting, skips, DYE_MAX_GROUPS, seeds);
  return dye_study_vote (painting->study, seeds);
}

/* Even a click on a blend puts its pixel mostly on its own side. */
static void
honor_clicks (const DyeImage *picture, const GArray *clicks, gboolean are_picks, DyeImage *mask)
{
  for (guint i = 0; clicks != NULL && i < clicks->len; i++)
    {
      const DyePoint click = g_array_index (clicks, DyePoint, i);

      if (!is_on_art (picture, click))
        continue;

      DyeColor *pixel = &dye_image_row (mask, click.y)[click.x];
      pixel->r = pixel->g = pixel->b = are_picks ? MAX (pixel->r, 128) : MIN (pixel->r, 127);
    }
}

DyeImage *
dye_painting_find_part (const DyePainting *painting, const GArray *picks, const GArray *skips,
                        GError **error)
{
  const DyeImage *picture = painting->picture;
  g_autofree DyeVote *votes = take_votes (painting, picks, skips);
  g_autofree guint8 *sides = dye_study_settle (painting->study, votes);
  DyeImage *mask = dye_image_new (picture->width, picture->height, error);

  if (mask == NULL)
    return NULL;
  dye_study_sink_islands (painting->study, votes, sides);
  dye_study_unmix (painting->study, sides, votes, picture, mask);
  honor_clicks (picture, skips, FALSE, mask);
  honor_clicks (picture, picks, TRUE, mask);
  return mask;
}
