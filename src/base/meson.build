base_needs = [declare_dependency(include_directories: includes), glib, maths]
if host_machine.system() == 'windows'
  # See app-list.c.
  base_needs += declare_dependency(link_args: '-Wl,--wrap=gio_win32_appinfo_init')
endif
base_library = static_library('dye-base',
  'app-list.c',
  'depfile.c',
  'draft.c',
  'error.c',
  'heap.c',
  'input.c',
  'lock.c',
  'name-list.c',
  'names.c',
  'outputs.c',
  'parallel.c',
  'reporter.c',
  'scratch.c',
  dependencies: base_needs,
)
base = declare_dependency(link_with: base_library, dependencies: base_needs)
