# Each folder adds the names of its commands, in the order of the menu, and its sources.
commands = []
command_sources = []

subdir('variants')
subdir('parts')
subdir('effects')
subdir('export')
subdir('palettes')
subdir('mesh')

command_calls = []
foreach name : commands
  command_calls += 'X (@0@)'.format(name.underscorify())
endforeach
configure_file(input: 'command-list.h.in', output: 'command-list.h',
  configuration: {'COMMANDS': ' '.join(command_calls)})

commands_needs = [analysis, mesh, export]
commands_library = static_library('dye-commands',
  'command.c',
  'frames.c',
  'index-maps.c',
  'inputs/file-input.c',
  'inputs/folder.c',
  'inputs/inputs.c',
  'inputs/operands.c',
  'job.c',
  'language.c',
  'option.c',
  'pictures.c',
  'recipe-options.c',
  command_sources,
  dependencies: commands_needs,
)
command_table = declare_dependency(link_with: commands_library, dependencies: commands_needs)
