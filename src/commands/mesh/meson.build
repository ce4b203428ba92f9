commands += ['extrude']
command_sources += files(
  'extrude.c',
  'extrusion.c',
  'origin.c',
  'skins.c',
  'texture-source.c',
)
