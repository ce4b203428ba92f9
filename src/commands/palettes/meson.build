commands += ['check', 'snap', 'learn', 'palette-import', 'palette-export', 'palette']
command_sources += files(
  'art.c',
  'check.c',
  'findings.c',
  'findings-json.c',
  'findings-select.c',
  'findings-text.c',
  'inspect-colors.c',
  'inspect-image.c',
  'learn.c',
  'learn-store.c',
  'palette-export.c',
  'palette-files.c',
  'palette-import.c',
  'palette.c',
  'snap.c',
)
