web_sources = files('atlases.c', 'phaser.c', 'pixi.c', 'web.c', 'webgl.c')
