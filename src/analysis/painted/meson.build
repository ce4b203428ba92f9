analysis_sources += files ('flood.c', 'islands.c', 'learn.c', 'overreach.c', 'painting.c',
                           'patches.c', 'settle.c', 'study.c', 'unmix.c', 'votes.c', )
