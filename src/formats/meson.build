# What the formats of pictures and of palettes share.
format_tools_needs = [image, json_glib]
format_tools_library = static_library('dye-format-tools',
  'binary.c',
  'json-text.c',
  'json-write.c',
  dependencies: format_tools_needs,
)
json_text = declare_dependency(link_with: format_tools_library, dependencies: format_tools_needs)

subdir('image')
subdir('palette')

formats = declare_dependency(dependencies: [png, palettes])
