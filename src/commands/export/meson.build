commands += ['export']
command_sources += files('export-name.c', 'export.c')
