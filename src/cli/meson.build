# The plug-in shares these, to run the program's command lines on images that only GIMP opens.
calls_library = static_library('dye-calls',
  'call.c',
  'relay.c',
  dependencies: command_table,
)
calls = declare_dependency(link_with: calls_library, dependencies: command_table)

program = executable('spritedye',
  'gimp-profile.c',
  'gimp-search.c',
  'headless.c',
  'help.c',
  'main.c',
  'piped.c',
  'small-blocks.c',
  'terminal.c',
  'watch.c',
  dependencies: [calls, gio],
  install: true,
)
