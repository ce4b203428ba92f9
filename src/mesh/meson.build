mesh_needs = [recolor, png, gio, json_text]
mesh_library = static_library('dye-mesh',
  'format.c',
  'glb-file.c',
  'glb.c',
  'model.c',
  'obj.c',
  'shape.c',
  'sides-recolor.c',
  'sides.c',
  'vbuff.c',
  'vertices.c',
  'vox.c',
  gnome.compile_resources('mesh-resources', 'mesh.gresource.xml', c_name: 'dye_mesh'),
  dependencies: mesh_needs,
)
mesh = declare_dependency(link_with: mesh_library, dependencies: mesh_needs)
