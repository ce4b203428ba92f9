# giflib has no file for pkg-config.
giflib = compiler.find_library('gif', has_headers: 'gif_lib.h')
image_file_needs = [json_text, giflib, dependency('libpng'), dependency('zlib'),
  dependency('libdeflate')]
image_file_library = static_library('dye-image-files',
  'apng.c',
  'aseprite-paint.c',
  'aseprite-parse.c',
  'aseprite-read.c',
  'aseprite-write.c',
  'atlas.c',
  'entries.c',
  'format.c',
  'gif-read.c',
  'gif-write.c',
  'hidden-colors.c',
  'image-file.c',
  'picture-file.c',
  'player.c',
  'png-chunks.c',
  'png-pack.c',
  'png-profile.c',
  'png-read.c',
  'png-write.c',
  dependencies: image_file_needs,
  c_args: vectorize,
)
png = declare_dependency(link_with: image_file_library, dependencies: image_file_needs)
