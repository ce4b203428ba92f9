plugins += {'3': executable('spritedye', 'entry.c', 'host.c', plugin_sources,
  dependencies: [gimps['3']['library'].as_system(), plugin_needs],
  win_subsystem: 'windows',
  install: true,
  install_dir: gimps['3']['folder'],
)}
