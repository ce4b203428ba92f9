commands += ['check', 'snap', 'fit', 'learn', 'palette-import', 'palette-export', 'palette']
command_sources += files(
  'check.c',
  'fit.c',
  'learn.c',
  'mend.c',
  'palette-export.c',
  'palette-files.c',
  'palette-import.c',
  'palette.c',
  'snap.c',
  'strays.c',
)
