/* A sketcher draws a session's recipe on a miniature of its document. */
#pragma once

#include "model/scene.h"
#include "model/session.h"

typedef struct DyeSketcher DyeSketcher;

/* Borrows @session. Its sketches have every @stride-th pixel of @area. */
DyeSketcher *dye_sketcher_new (DyeSession *session, const DyeRect *area, int stride);
void dye_sketcher_free (DyeSketcher *sketcher);

/* A scene of the miniature's own size. @pose must have a variant. */
DyeScene *dye_sketcher_draw (DyeSketcher *sketcher, const DyePose *pose, GError **error);
