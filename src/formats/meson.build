json_text_library = static_library('dye-json-text', 'json-text.c', dependencies: [image, json_glib])
json_text = declare_dependency(link_with: json_text_library, dependencies: [image, json_glib])

subdir('image')
subdir('palette')

formats = declare_dependency(dependencies: [png, palettes])
