subdir('web')

export_needs = [indexmap, effects, png, gio, json_text]
export_library = static_library('dye-export',
  'context-atlas.c',
  'context-colors.c',
  'context-example.c',
  'context-frames.c',
  'context-paints.c',
  'context.c',
  'defold.c',
  'export.c',
  'gamemaker.c',
  'glsl.c',
  'godot.c',
  'literal.c',
  'love.c',
  'renpy.c',
  'strip.c',
  'swap-table.c',
  'swap.c',
  'template.c',
  web_sources,
  gnome.compile_resources('export-resources', 'export.gresource.xml', source_dir: 'templates',
    c_name: 'dye_export'),
  dependencies: export_needs,
)
export = declare_dependency(link_with: export_library, dependencies: export_needs)
