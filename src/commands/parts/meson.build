commands += ['parts']
command_sources += files('parts.c')
