# {{signature}} Exporting again replaces this file.
extends ShaderMaterial
## What all sprites of {{id}}.gd have in common.
{{#shares}}
##
## It is also their one material. All sheets lie in one atlas and all sprites' looks in one texture,
## so Godot finds nothing that would end a batch.
{{/shares}}

signal reloaded
{{#shares}}

const DYE_COLORS = preload("{{id}}_colors.gd")
{{/shares}}

## The names and numbers of the last reload, or null.
var data = null

# Godot would load the imported images again if it let go of these.
var _replaced = []
var _stamp = null
var _next_look = 0
{{#shares}}

var _atlas = ImageTexture.new()
var _layout = null
var _looks = []
var _free_slots = []
var _is_stale = false
{{/shares}}


func reload_if_changed(first_data) -> bool:
	if Time.get_ticks_msec() < _next_look:
		return false
	_next_look = Time.get_ticks_msec() + 250
	var before = _stamp
	_stamp = _take_stamp(first_data if data == null else data)
	if before == null or before == _stamp:
		return false
	reload()
	return true


# A number that changes whenever one of the export's files does.
func _take_stamp(from) -> int:
	var sum = 0
	for file in _list_images(from) + ["{{id}}.gd", "{{id}}.gdshader"]:
		if FileAccess.file_exists(_beside(file)):
			sum += FileAccess.get_modified_time(_beside(file))
	return sum


func _list_images(from) -> Array:
	var images = [{{#indexed}}from.palette{{/indexed}}]
	for files in from.sheets.values():
		images.append_array(files)
	return images


func reload():
	var source = FileAccess.get_file_as_string(_beside("{{id}}.gd"))
	data = str_to_var(source.get_slice("\nconst DATA = ", 1))
	for file in ["{{id}}.gdshader"{{#shares}}, "{{id}}_shared.gdshader"{{/shares}}]:
		load(_beside(file)).code = FileAccess.get_file_as_string(_beside(file))

	var textures = []
	for file in _list_images(data):
		if ResourceLoader.exists(_beside(file)):
			textures.append(load(_beside(file)))
			var fresh = RenderingServer.texture_2d_create(_read(file))
			RenderingServer.texture_replace(textures.back().get_rid(), fresh)
	_stamp = _take_stamp(data)
	_replaced = textures
{{#shares}}
	_fill_atlas(data)
{{/shares}}
	reloaded.emit()
{{#has_planes}}


## The padding that a tile set adds would move a sheet against its further planes.
func remove_padding(item):
	if "tile_set" in item and item.tile_set != null:
		for i in range(item.tile_set.get_source_count()):
			item.tile_set.get_source(item.tile_set.get_source_id(i)).set("use_texture_padding", false)
{{/has_planes}}
{{#shares}}


## Whether a node shows a sheet as the exported scene does.
func can_draw(item, sheet, from, own_shader) -> bool:
	if not item is Sprite2D or item.texture == null or not item.material is ShaderMaterial:
		return false
	var is_sheet = item.texture.resource_path.get_file() == from.sheets[sheet][0]
	return item.material == self or (is_sheet and item.material.shader == own_shader)


func holds(texture) -> bool:
	return texture is AtlasTexture and texture.atlas == _atlas


func take_slot(from) -> int:
	if _layout == null:
		_fill_atlas(from)
	if _free_slots:
		return _free_slots.pop_back()
	_looks.append(PackedByteArray())
	return _looks.size() - 1


func free_slot(slot):
	_free_slots.append(slot)


## A sheet's part of the atlas. The shader reads the slot from how far away that region lies.
func cut_out(sheet, size, slot) -> AtlasTexture:
	var place = _layout.atlas.places[sheet]
	var away = 2 * Vector2(slot & 127, slot >> 7) * _atlas.get_size()
	var texture = AtlasTexture.new()
	texture.atlas = _atlas
	texture.region = Rect2(away + Vector2(place[0], place[1]), Vector2(size[0], size[1]))
	return texture


func set_look(slot, look):
	_looks[slot] = look
	if not _is_stale:
		_is_stale = true
		_upload.call_deferred()


func _upload():
	_is_stale = false
	var all = PackedByteArray()
	for look in _looks:
		look.resize(4 * _layout.cells)
		all.append_array(look)
	var image = DYE_COLORS.to_image(all)
	set_shader_parameter("palette", ImageTexture.create_from_image(image))
	set_shader_parameter("looks_height", float(image.get_height()))


func _fill_atlas(from):
	_layout = from
	_atlas.set_image(_paste_plane(0))
	for index in range(1, from.sheets.values().map(func(files): return files.size()).max()):
		set_shader_parameter("plane%d" % (index + 1), ImageTexture.create_from_image(_paste_plane(index)))


func _paste_plane(index) -> Image:
	var all = Image.create(_layout.atlas.size[0], _layout.atlas.size[1], false, Image.FORMAT_RGBA8)
	for sheet in _layout.sheets:
		if index < _layout.sheets[sheet].size():
			var file = _layout.sheets[sheet][index]
			var image = load(_beside(file)).get_image() if data == null else _read(file)
			var place = _layout.atlas.places[sheet]
			image.convert(Image.FORMAT_RGBA8)
			all.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), Vector2i(place[0], place[1]))
	return all
{{/shares}}


func _beside(file) -> String:
	return resource_path.get_base_dir().path_join(file)


func _read(file) -> Image:
	var image = Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(_beside(file)))
	return image
