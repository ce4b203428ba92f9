/* The different piles of a sprite, as a tree. A node is a pixel of one layer, and its parent is
 * the translucent pixel that lies above it, or node 0 when there is none. A pile is the path from
 * node 0 to one node. Only piles.c needs this. */
#pragma once

#include "recolor/look.h"

#define DYE_MOST_PILE_NODES 65535

typedef struct
{
  DyeColor color;
  DyeMatch match;
  guint16 parent;
  guint16 pile;       /* its number, or 0 while no pixel has ended here */
  gboolean is_opaque; /* in every look, so that nothing under it matters */
} DyePileNode;

typedef struct
{
  DyePileNode *nodes; /* moves as the tree grows */
  guint count;
  guint16 *slots; /* a hash table of the nodes */
  guint slot_bits;
} DyePileTree;

DyePileTree *dye_pile_tree_new (void);
void dye_pile_tree_free (DyePileTree *tree);

/* The node under @parent for a pixel of @sprite, added if it is new; 0 when the tree is full. */
guint16 dye_pile_tree_find (DyePileTree *tree, const DyeSprite *sprite, guint16 parent,
                            DyeColor color, DyeMatch match);

/* Sets the entry of @palette for each node that has a pile number. */
void dye_pile_tree_paint (const DyePileTree *tree, const DyeLook *look, DyeColor *palette);
