# Compiled once for each GIMP, beside the host in that version's folder. Each file uses only those
# before it.
plugin_sources = files(
  'parasites.c',
  'pixels.c',
  'renames.c',
  'animation.c',
  'image.c',
  'flatten.c',
  'results.c',
  'new-image.c',
  'placing.c',
  'edits.c',
  'document.c',
  'last-values.c',
  'load.c',
  'menu.c',
  'procedures.c',
  'serve.c',
)
plugin_needs = [calls, ui, gio, dependency('libdeflate')]
plugins = {}

if get_option('plugin').enabled() and gimps.keys().length() == 0
  error('The plug-in needs the development files of GIMP 2.10 or 3.')
endif
if get_option('plugin').allowed() and gtk.found()
  foreach major : gimps.keys()
    subdir('gimp-' + major)
  endforeach
endif
