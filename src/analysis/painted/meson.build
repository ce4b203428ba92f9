analysis_sources += files(
  'flood.c',
  'learn.c',
  'painting.c',
  'settle.c',
  'study.c',
  'unmix.c',
  'votes.c',
)
