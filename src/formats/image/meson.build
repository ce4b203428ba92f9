png_needs = [image, dependency('libpng'), dependency('zlib'), dependency('libdeflate')]
png_library = static_library('dye-png',
  'png-pack.c',
  'png-profile.c',
  'png-read.c',
  'png-unpack.c',
  'png-write.c',
  dependencies: png_needs,
  c_args: vectorize,
)
png = declare_dependency(link_with: png_library, dependencies: png_needs)
