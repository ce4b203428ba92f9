commands += ['recolor', 'bake', 'index-map']
command_sources += files('bake-sprite.c', 'bake-write.c', 'bake.c', 'index-map.c', 'live.c', 'recolor.c')
