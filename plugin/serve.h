/* The plug-in's side of a GIMP that the program started. */
#pragma once

/* The body of DYE_RELAY_PROCEDURE, which only such a GIMP is offered. */
void dye_serve (const char *order);
