executable('kernels', 'kernels.c', dependencies: recolor)
executable('rewrite', 'rewrite.c', dependencies: png)
executable('hand', 'hand.c', dependencies: ui)

# What any plug-in pays for moving a layer out of GIMP and back.
bench_gimp = dependency('gimp-2.0', required: false)
if bench_gimp.found()
  executable('copy-layer', 'copy-layer.c', dependencies: bench_gimp.as_system())
endif
