#include "commands/frames.h"

#define GUESS "auto"

static const char *const *
list_frame_words (void)
{
  static const char *const words[] = { GUESS, NULL };

  return words;
}

const DyeOption dye_frame_options[] = {
  { .name = "layers-as-frames",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_OF_IMAGE,
    .label = N_ ("Layers are _frames"),
    .help = N_ ("Treat each top-level layer as a frame of an animation") },
  { .name = "frame",
    .kind = DYE_OPTION_SIZE,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "WxH|" GUESS,
    .label = N_ ("Frame si_ze"),
    .help = N_ ("Cut the sheet into frames of this size; auto finds it from the gaps in the art"),
    .choices = list_frame_words,
    .unset_label = N_ ("The whole image") },
  { .name = "margin",
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "N",
    .label = N_ ("Margin round the sheet"),
    .help = N_ ("How many pixels lie between the edge of the sheet and its frames"),
    .fallback = "0",
    .maximum = DYE_MAX_SIDE },
  { .name = "spacing",
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "N",
    .label = N_ ("Gap between frames"),
    .help = N_ ("How many pixels lie between two frames of the sheet"),
    .fallback = "0",
    .maximum = DYE_MAX_SIDE },
  { .name = "fps",
    .kind = DYE_OPTION_NUMBER,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "N",
    .label = N_ ("Frames a second"),
    .help =
        N_ ("How fast the frames play; without it they keep their own times, and frames that have "
            "none play at 10"),
    .minimum = 0.1,
    .maximum = 240,
    .unset_label = N_ ("As the image says") },
  { .name = "key",
    .kind = DYE_OPTION_COLOR,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "COLOR",
    .label = N_ ("Transparent colour"),
    .help = N_ ("The colour that stands for transparent; it is still that colour in the result"),
    .unset_label = N_ ("None") },
  { NULL },
};

gboolean
dye_arguments_check_frames (const DyeArguments *arguments, GError **error)
{
  const DyeFrameOptions options = dye_arguments_frames (arguments);
  const gboolean has_grid = dye_arguments_has (arguments, "frame");

  if (has_grid && options.from_layers)
    return dye_fail_usage (error, _ ("Give either --frame or --layers-as-frames."));
  if (!has_grid && (options.margin > 0 || options.spacing > 0))
    return dye_fail_usage (error, _ ("--margin and --spacing go with --frame."));
  return TRUE;
}

DyeFrameOptions
dye_arguments_frames (const DyeArguments *arguments)
{
  DyeFrameOptions options = {
    .from_layers = dye_arguments_has (arguments, "layers-as-frames"),
    .as_strip = dye_arguments_has (arguments, "strip"),
    .guess_grid = g_strcmp0 (dye_arguments_text (arguments, "frame"), GUESS) == 0,
    .margin = dye_arguments_integer (arguments, "margin"),
    .spacing = dye_arguments_integer (arguments, "spacing"),
  };

  dye_arguments_size (arguments, "frame", &options.width, &options.height);
  if (dye_arguments_has (arguments, "fps"))
    options.milliseconds = 1000 / dye_arguments_number (arguments, "fps");
  return options;
}

/* The outline command has a --key of its own, which hides the one in the table above. */
static gboolean
has_shared_key (const DyeArguments *arguments)
{
  for (const DyeOption *option = dye_frame_options; option->name != NULL; option++)
    if (option == dye_arguments_find (arguments, "key"))
      return dye_arguments_has (arguments, "key");
  return FALSE;
}

DyeColor
dye_arguments_key (const DyeArguments *arguments)
{
  DyeColor key;

  return has_shared_key (arguments) && dye_color_parse (dye_arguments_text (arguments, "key"), &key)
             ? dye_color_opaque (key)
             : (DyeColor){ 0 };
}
