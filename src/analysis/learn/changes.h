/* Laying a recoloured copy beside its original. The *changes* of a layer are a DyeCensus whose rows
 * have the original's colour, and as their tag the bits of the colour that it became. Transparent
 * pixels count as all zeros. */
#pragma once

#include "image/census.h"
#include "recolor/sprite.h"

/* The changes of each of the @layers of @original in another image. Layers are paired by name. When
 * @copy lacks one, its flattened picture is used, and a pixel belongs to the layer that shows. */
GPtrArray *dye_changes_in_sprite (const DyeSprite *original, const GPtrArray *layers,
                                  DyeSprite *copy, GError **error);

/* @layer itself, or the layers of art that show in a group, bottom first. */
GPtrArray *dye_list_shown_layers (const DyeSprite *sprite, const DyeLayer *layer);

/* The changes of each of those of @original in another layer or group of the same image. */
GPtrArray *dye_changes_in_layer (const DyeSprite *sprite, const DyeLayer *original,
                                 const DyeLayer *copy, GError **error);

/* Counts the pixels where @variant of @sprite is not the picture of @copy. */
gboolean dye_count_differences (DyeSprite *sprite, const DyeVariant *variant, DyeSprite *copy,
                                DyeCount *differences, GError **error);
