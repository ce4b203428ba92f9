web_sources = files('webgl.c')
