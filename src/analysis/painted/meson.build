analysis_sources += files(
  'flood.c',
  'learn.c',
  'painting.c',
  'patches.c',
  'settle.c',
  'study.c',
  'unmix.c',
  'votes.c',
)
