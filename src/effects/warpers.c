#include "effects/warpers.h"

#include "base/error.h"

#include <math.h>

/* Each curve starts slowly, which is what Ren'Py calls "easeout". "easein" runs it backwards, and
 * "ease" does one after the other. */
#define EASINGS(curve) "ease" curve, "easein" curve, "easeout" curve

#define BACK_OVERSHOOT 1.7015
#define ELASTIC_PERIOD 0.3
#define BOUNCE_PACE 2.75

const char *const *
dye_warpers (void)
{
  static const char *const names[] = {
    "linear",           EASINGS (""),         EASINGS ("_quad"),   EASINGS ("_cubic"),
    EASINGS ("_quart"), EASINGS ("_quint"),   EASINGS ("_expo"),   EASINGS ("_circ"),
    EASINGS ("_back"),  EASINGS ("_elastic"), EASINGS ("_bounce"), NULL,
  };

  return names;
}

const char *const *
dye_warper_labels (void)
{
  static const char *const labels[] = { N_ ("Even"), N_ ("Slow at both ends"),
                                        N_ ("Slow at the end"), N_ ("Slow at the start"), NULL };

  return labels;
}

/* The height of a ball that drops, and then bounces ever lower. Each arc has the time of its peak,
 * and half its length. */
static double
bounce (double done)
{
  static const double arcs[][2] = { { 0, 1 }, { 1.5, 0.5 }, { 2.25, 0.25 }, { 2.625, 0.125 } };
  const double time = done * BOUNCE_PACE;
  const double *arc = arcs[(time >= 1) + (time >= 2) + (time >= 2.5)];

  return arc[1] * arc[1] - (time - arc[0]) * (time - arc[0]);
}

/* @curve is what follows the underscore in a warper's name. */
static double
start_slowly (const char *curve, double time)
{
  static const char *const powers[] = { "quad", "cubic", "quart", "quint" };

  for (guint i = 0; i < G_N_ELEMENTS (powers); i++)
    if (g_str_equal (curve, powers[i]))
      return pow (time, i + 2);
  if (g_str_equal (curve, "expo"))
    return pow (2, 10 * (time - 1));
  if (g_str_equal (curve, "circ"))
    return 1 - sqrt (1 - time * time);
  if (g_str_equal (curve, "back"))
    return time * time * ((BACK_OVERSHOOT + 1) * time - BACK_OVERSHOOT);
  if (g_str_equal (curve, "elastic"))
    return pow (2, 10 * (time - 1)) * cos ((1 - time) * 2 * G_PI / ELASTIC_PERIOD);
  if (g_str_equal (curve, "bounce"))
    return bounce (1 - time);
  return 1 - cos (G_PI * time / 2);
}

double
dye_warp (const char *warper, double time)
{
  const char *underscore = strchr (warper, '_');
  const char *curve = underscore != NULL ? underscore + 1 : "";

  if (g_str_equal (warper, "linear"))
    return time;
  if (g_str_equal (warper, "ease"))
    return (1 - cos (G_PI * time)) / 2;
  if (g_str_has_prefix (warper, "easeout"))
    return start_slowly (curve, time);
  if (g_str_has_prefix (warper, "easein"))
    return 1 - start_slowly (curve, 1 - time);
  return time < 0.5 ? start_slowly (curve, 2 * time) / 2
                    : 1 - start_slowly (curve, 2 - 2 * time) / 2;
}
