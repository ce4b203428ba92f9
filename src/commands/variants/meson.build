commands += ['recolor', 'bake', 'index-map']
command_sources += files(
  'bake-names.c',
  'bake-reports.c',
  'bake-run.c',
  'bake-sprite.c',
  'bake-write.c',
  'bake.c',
  'contact-sheet.c',
  'index-map.c',
  'live.c',
  'recolor.c',
)
