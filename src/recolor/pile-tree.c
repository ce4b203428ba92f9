#include "recolor/pile-tree.h"

#define FIRST_SLOT_BITS 9

/* The slot that holds the node, or the free one where it belongs. */
static guint16 *
find_slot (const DyePileTree *tree, guint16 parent, DyeColor color, DyeMatch match)
{
  const guint32 hash =
      (dye_color_bits (color) ^ (match << 16 ^ parent) * 0x85ebca6bU) * 0x9e3779b1U;

  for (guint at = hash >> (32 - tree->slot_bits);; at = (at + 1) % (1U << tree->slot_bits))
    {
      const DyePileNode *node = &tree->nodes[tree->slots[at]];

      if (tree->slots[at] == 0
          || (dye_color_equal (node->color, color) && node->match == match
              && node->parent == parent))
        return &tree->slots[at];
    }
}

/* At most half of the slots are ever taken. */
static guint
room_for_nodes (const DyePileTree *tree)
{
  return 1U << (tree->slot_bits - 1);
}

static void
resize (DyePileTree *tree, guint slot_bits)
{
  g_free (tree->slots);
  tree->slot_bits = slot_bits;
  tree->slots = g_new0 (guint16, 1U << slot_bits);
  tree->nodes = g_renew (DyePileNode, tree->nodes, room_for_nodes (tree));
  for (guint i = 1; i < tree->count; i++)
    *find_slot (tree, tree->nodes[i].parent, tree->nodes[i].color, tree->nodes[i].match) = i;
}

DyePileTree *
dye_pile_tree_new (void)
{
  DyePileTree *tree = g_new0 (DyePileTree, 1);

  resize (tree, FIRST_SLOT_BITS);
  tree->nodes[tree->count++] = (DyePileNode){ .match = DYE_MATCH_FIXED };
  return tree;
}

void
dye_pile_tree_free (DyePileTree *tree)
{
  g_free (tree->nodes);
  g_free (tree->slots);
  g_free (tree);
}

guint16
dye_pile_tree_find (DyePileTree *tree, const DyeSprite *sprite, guint16 parent, DyeColor color,
                    DyeMatch match)
{
  guint16 *slot = find_slot (tree, parent, color, match);

  if (*slot != 0 || tree->count == DYE_MOST_PILE_NODES)
    return *slot;

  const guint16 added = *slot = tree->count++;
  tree->nodes[added] = (DyePileNode){
    .color = color,
    .match = match,
    .parent = parent,
    .is_opaque = color.a == 255 && !dye_sprite_may_fade (sprite, match, color),
  };
  if (tree->count == room_for_nodes (tree))
    resize (tree, tree->slot_bits + 1);
  return added;
}

void
dye_pile_tree_paint (const DyePileTree *tree, const DyeLook *look, DyeColor *palette)
{
  const DyePileNode *nodes = tree->nodes;
  g_autofree DyeColor *colors = g_new (DyeColor, tree->count);
  g_autofree DyeMatch *matches = g_new (DyeMatch, tree->count);

  for (guint i = 0; i < tree->count; i++)
    {
      colors[i] = nodes[i].color;
      matches[i] = nodes[i].match;
    }
  dye_look_paint (look, matches, colors, DYE_FORMAT_BYTES, tree->count);

  for (guint i = 1; i < tree->count; i++)
    if (nodes[i].pile != 0)
      {
        palette[nodes[i].pile] = colors[i];
        for (guint above = nodes[i].parent; above != 0; above = nodes[above].parent)
          dye_pixels_over (&palette[nodes[i].pile], &colors[above], DYE_FORMAT_BYTES, 1);
      }
}
