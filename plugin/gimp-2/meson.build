plugins += {'2': executable('spritedye', 'entry.c', 'host.c', plugin_sources,
  dependencies: [gimps['2']['library'].as_system(), plugin_needs],
  win_subsystem: 'windows',
  install: true,
  install_dir: gimps['2']['folder'],
)}
