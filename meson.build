project('spritedye', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

compiler = meson.get_compiler('c')
gnome = import('gnome')

add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wformat-security', '-Wvla', '-Wno-missing-field-initializers', language: 'c')

# Fusing a multiplication and an addition rounds differently, and every processor must give the same
# bytes.
add_project_arguments('-ffp-contract=off', language: 'c')
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

glib = dependency('glib-2.0', version: '>= 2.74')
gio = dependency('gio-2.0')
json_glib = dependency('json-glib-1.0')
maths = compiler.find_library('m', required: false)

config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('DYE_VERSION', meson.project_version())
config.set_quoted('DYE_LOCALE_DIR', get_option('prefix') / get_option('localedir'))

# Each GIMP that is found gets a plug-in, in a folder of its own name in that GIMP's place under
# our prefix. So does GEGL, for the operation.
gimps = {}
foreach major : ['2', '3']
  library = dependency('gimp-@0@.0'.format(major), required: false, method: 'pkg-config')
  folder = get_option('gimp@0@-plugin-dir'.format(major))
  if folder == '' and library.found()
    folder = library.get_variable('gimplibdir').replace(library.get_variable('prefix'),
      get_option('prefix')) / 'plug-ins'
  endif
  folder = get_option('prefix') / folder / 'spritedye'
  config.set_quoted('DYE_GIMP@0@_PLUGIN_DIR'.format(major), folder)
  if library.found()
    gimps += {major: {'library': library, 'folder': folder}}
  endif
endforeach

gegl = dependency('gegl-0.4', required: get_option('gegl'))
gegl_folder = get_option('gegl-module-dir')
if gegl_folder == '' and gegl.found()
  gegl_folder = gegl.get_variable('pluginsdir').replace(gegl.get_variable('prefix'),
    get_option('prefix'))
endif
config.set_quoted('DYE_OPERATION_NAME', 'spritedye:effects')
config.set_quoted('DYE_LIVE_OPERATION_NAME', 'spritedye:variant')
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', 'src')

# Loops over pixels are plain C that relies on the compiler to use vectors.
vectorize = compiler.get_supported_arguments('-ftree-vectorize', '-fvect-cost-model=dynamic')

# Each folder may depend only on those before it.
subdir('src/base')
subdir('src/image')
subdir('src/effects')
subdir('src/formats')
subdir('src/recipe')
subdir('src/recolor')
subdir('src/indexmap')
subdir('src/analysis')
subdir('src/mesh')
subdir('src/export')
subdir('src/commands')
subdir('src/cli')
subdir('ui')
subdir('plugin')
subdir('gegl')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
if get_option('tests') and not meson.is_cross_build()
  subdir('bench')
endif
