commands += ['check', 'snap', 'learn', 'palette-import', 'palette-export', 'palette']
command_sources += files(
  'art.c',
  'check.c',
  'learn.c',
  'palette-export.c',
  'palette-files.c',
  'palette-import.c',
  'palette.c',
  'snap.c',
)
