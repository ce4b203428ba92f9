# What the dialogs know and do apart from GTK, so that it is tested without a display.
ui_includes = include_directories('.')
ui_model_needs = [command_table]
ui_model_library = static_library('dye-ui-model',
  'model/compare.c',
  'model/easel.c',
  'model/edit-palette.c',
  'model/edit-parts.c',
  'model/edit-pixels.c',
  'model/edit-ramps.c',
  'model/edit-variants.c',
  'model/miniature.c',
  'model/rehearsal.c',
  'model/scene.c',
  'model/session.c',
  'model/session-sprite.c',
  'model/shelf.c',
  'model/sketcher.c',
  'model/store.c',
  'model/timeline.c',
  'model/viewport.c',
  dependencies: ui_model_needs,
)
ui_model = declare_dependency(link_with: ui_model_library, include_directories: ui_includes,
  dependencies: ui_model_needs)

gtk = dependency('gtk+-3.0', version: '>= 3.24', required: get_option('plugin'))
if not gtk.found()
  ui = disabler()
  subdir_done()
endif

ui_needs = [ui_model, gtk]
ui_defines = []
ui_sources = files(
  'dialog.c',
  'field.c',
  'form-dialog.c',
  'form.c',
  'matrix-dialog.c',
  'preview/canvas.c',
  'preview/effects.c',
  'preview/paint-cpu.c',
  'preview/playback.c',
  'preview/preview.c',
  'preview/result.c',
  'preview/stroke.c',
  'preview/variants.c',
  'showcase.c',
  'studio/brush.c',
  'studio/colors.c',
  'studio/cycle.c',
  'studio/effects.c',
  'studio/gallery.c',
  'studio/layers.c',
  'studio/options.c',
  'studio/outputs.c',
  'studio/palette.c',
  'studio/parts.c',
  'studio/ramp-menu.c',
  'studio/ramps.c',
  'studio/roster.c',
  'studio/stage.c',
  'studio/studio.c',
  'suggestions.c',
  'ui.c',
  'widgets/color-button.c',
  'widgets/color-editor.c',
  'widgets/controls.c',
  'widgets/drawing.c',
  'widgets/effects-editor.c',
  'widgets/menu.c',
  'widgets/painted-cell.c',
  'widgets/parameter-rows.c',
  'widgets/questions.c',
  'widgets/ramp-table.c',
  'widgets/swatch-lists.c',
  'widgets/swatches.c',
  'wording.c',
)
ui_sources += gnome.compile_resources('resources', 'resources.xml', c_name: 'dye_ui',
  extra_args: '--manual-register')

epoxy = dependency('epoxy', required: get_option('gl'))
if epoxy.found()
  ui_needs += epoxy
  ui_defines += '-DHAVE_GL'
  ui_sources += files('preview/paint-gl.c')
endif

subdir('mesh')

ui_library = static_library('dye-ui', ui_sources, c_args: ui_defines, dependencies: ui_needs)
ui = declare_dependency(link_with: ui_library, include_directories: ui_includes,
  dependencies: ui_needs)
