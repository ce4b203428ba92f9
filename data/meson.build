# The program describes itself, so this needs a build that can run here.
if not meson.can_run_host_binaries()
  subdir_done()
endif

describe = executable('describe', 'completion.c', 'describe.c', 'manual.c',
  dependencies: command_table)

data_folder = get_option('datadir')
descriptions = {
  'man': ['spritedye.1.in', 'spritedye.1', get_option('mandir') / 'man1'],
  'bash': ['completion.bash', 'spritedye', data_folder / 'bash-completion/completions'],
  'fish': ['completion.fish', 'spritedye.fish', data_folder / 'fish/vendor_completions.d'],
  'zsh': ['completion.zsh', '_spritedye', data_folder / get_option('zsh-completion-dir')],
}
foreach kind, description : descriptions
  custom_target(input: description[0], output: description[1],
    command: [describe, kind, '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: description[2],
  )
endforeach

if plugins.keys().length() > 0
  install_data('org.gimp.GIMP.Plugin.Spritedye.metainfo.xml', install_dir: data_folder / 'metainfo')
endif
