/* What stands round a matrixcolor expression in a line of a Ren'Py script:
 *
 *   ease 0.25 zoom 0.9 matrixcolor BrightnessMatrix(-0.2) xpos 0.5
 *   hover Transform("door.png", matrixcolor=TintMatrix("#8cf"), zoom=2)
 *
 * None of it is understood, only passed over, and a matrix is never passed over. */
#pragma once

#include "effects/cursor.h"

/* Passes a start such as "define night =" or "$ night =", if there is one. */
void dye_script_line_pass_assignment (DyeCursor *cursor);

/* Moves to the word "matrixcolor", if that comes before any matrix. */
gboolean dye_script_line_find_matrixcolor (DyeCursor *cursor);

/* After the expression: moves on to the next matrix or "matrixcolor", or to the end, if what comes
 * next is another property or the end of a call. */
void dye_script_line_pass_rest (DyeCursor *cursor);

/* The one of dye_warpers that the line @text starts with, or NULL. */
const char *dye_script_line_warper (const char *text);
