/* The findings about a whole image: where a game will not show what GIMP shows. */
#include "analysis/check/inspection.h"
#include "indexmap/index-map.h"
#include "recipe/variants.h"

static void
add_detail (DyeInspection *inspection, DyeFindingKind kind, char *detail)
{
  dye_inspection_add (inspection, kind, (DyeFinding){ .detail = detail });
}

static void
inspect_encoding (DyeInspection *inspection)
{
  const DyeDocument *document = inspection->sprite->document;

  if (document->profile != NULL)
    add_detail (inspection, DYE_FINDING_PROFILE,
                g_strdup_printf (_ ("The image has the colour profile \"%s\". Games ignore it and "
                                    "show the numbers as sRGB. Convert the image to sRGB to see "
                                    "what they will show."),
                                 document->profile));
  if (document->is_linear)
    add_detail (inspection, DYE_FINDING_PRECISION,
                g_strdup (_ ("The image stores linear light, and games take gamma-encoded values, "
                             "so colours are converted and may shift by a step or more. In Image > "
                             "Precision, choose 8-bit integer and perceptual gamma.")));
  else if (document->format == DYE_FORMAT_DEEP)
    add_detail (inspection, DYE_FINDING_PRECISION,
                g_strdup (_ ("The image has more than 8 bits a channel. Ramps, index maps and most "
                             "games see it rounded to 8.")));
}

/* Art that no index map can draw still bakes, so that is no failure of the check. */
static gboolean
inspect_index_map (DyeInspection *inspection, GError **error)
{
  DyeSprite *sprite = inspection->sprite;
  g_autoptr (GPtrArray) variants = dye_variants_list (sprite->recipe, error);
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();
  g_autoptr (GError) refusal = NULL;
  DyeFinding finding = { .difference = -1 };

  if (variants == NULL)
    return FALSE;
  if (dye_index_map_add (map, sprite, variants,
                         sprite->frames->kind == DYE_FRAMES_LAYERS ? DYE_LAYOUT_FRAMES
                                                                   : DYE_LAYOUT_WHOLE,
                         &refusal))
    {
      if (!dye_index_map_compare (map, sprite, variants, &finding.difference, &finding.detail,
                                  error))
        return FALSE;
    }
  else if (g_error_matches (refusal, DYE_ERROR, DYE_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  else
    finding.detail = g_strdup (refusal->message);
  dye_inspection_add (inspection, DYE_FINDING_INDEX_MAP, finding);
  return TRUE;
}

gboolean
dye_inspect_image (DyeInspection *inspection, GError **error)
{
  inspect_encoding (inspection);
  return inspection->sprite->recipe->parts->len == 0 || inspect_index_map (inspection, error);
}
