if not gegl.found()
  subdir_done()
endif

# The plug-in has the same functions and exports them, so the module keeps its own to itself.
operation = shared_module('spritedye', 'effects.c', 'live.c', 'module.c', 'operations.c',
  'variant.c',
  name_prefix: '',
  dependencies: [effects, recolor, gegl.as_system()],
  link_args: compiler.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  install: true,
  install_dir: gegl_folder,
)
