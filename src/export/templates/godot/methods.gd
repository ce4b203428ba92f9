# The names and numbers in force, which are DATA until the game reloads them.
var _dye_data = DATA

# What was asked for, kept for children that are not there yet.
var _values = {}
var _shown = {}
var _page_rows = {}
var _own_colors = {}
var _part_calls = {}
var _cycle_clock = 0.0

var _materials = []
var _look_texture = null
var _is_look_stale = false


func _ready():
{{#godot4}}
	child_entered_tree.connect(_adopt_soon)
	_dye_shared.reloaded.connect(_take_export)
	if _dye_shared.data != null:
		_take_export()
{{/godot4}}
{{^godot4}}
	if has_signal("child_entered_tree"):
		var _error = connect("child_entered_tree", self, "_adopt_soon")
{{/godot4}}
	_adopt_children()
	for sheet in _shown:
		show_sheet(sheet, _shown[sheet])
{{#is_timed}}


func _process(delta):
	_pass_time(delta)
{{/is_timed}}


{{doc}} Picks every part's colours, and the sheets that the variant shows.
func set_variant(new_variant: String):
	if not _knows(_dye_data.variants, new_variant, "variant"):
		return
	variant = new_variant
	_own_colors = {}
	_part_calls = {}
	var rows = _dye_data.variants[variant]
	for page in range(rows.size()):
		_set_rows(page, rows[page], rows[page], 0.0)
	var shown = _dye_data.sprites[sprite].shown
	for sheet in _dye_data.sprites[sprite].sheets:
		show_sheet(sheet, sheet in shown.get(variant, shown.base))
{{#has_parts}}


{{doc}} Gives one part another ramp.
func set_ramp(part: String, ramp: String):
	fade(part, ramp, ramp, 0.0)


{{doc}} Mixes two ramps of a part. The amount runs from 0 to 1.
func fade(part: String, from: String, to: String, amount: float):
	if not _knows(_dye_data.parts, part, "part"):
		return
	var pages = _dye_data.parts[part].pages
	var ramps = _dye_data.parts[part].ramps
	if _knows(ramps, from, "ramp") and _knows(ramps, to, "ramp"):
		_own_colors.erase(part)
		_part_calls[part] = ["fade", [part, from, to, amount]]
		for i in range(pages.size()):
			_set_rows(pages[i], ramps[from][i], ramps[to][i], amount)


{{doc}} Goes round a list of ramps, one further for each whole step. Fractions fade.
func cycle(part: String, ramps: Array, step: float):
	var index = posmod(int(floor(step)), ramps.size())
	fade(part, ramps[index], ramps[(index + 1) % ramps.size()], step - floor(step))


{{doc}} Gives a part any colours, each a Color or text such as "#3366cc". It takes one for each
{{doc}} entry of {{#indexed}}DATA.parts[part].base{{/indexed}}{{#soft}}the part, and a painted part has one{{/soft}}.
func set_colors(part: String, colors: Array):
	if not _knows(_dye_data.parts, part, "part"):
		return
	var count = {{#indexed}}_dye_data.parts[part].base.size(){{/indexed}}{{#soft}}1{{/soft}}
	if colors.size() != count:
		var wanted = "1 colour" if count == 1 else "%d colours" % count
		push_error("Part \"%s\" takes %s, not %d." % [part, wanted, colors.size()])
		return
{{#soft}}
	dye(part, colors[0])
{{/soft}}
{{#indexed}}
	var parsed = []
	for color in colors:
		parsed.append(_parse_color(color))
	if not parsed.has(null):
		_own_colors[part] = parsed
		_part_calls[part] = ["set_colors", [part, colors.duplicate()]]
		_change_look()
{{/indexed}}


{{doc}} Turns a part into one colour, and keeps its shading.
func dye(part: String, color):
	var target = _parse_color(color)
	if target == null or not _knows(_dye_data.parts, part, "part"):
		return
	var found = _dye_data.parts[part]
	_part_calls[part] = ["dye", [part, color]]
{{#soft}}
	target = DYE_COLORS.confine(target, _dye_data.project_colors)
	var paint = target[0] * 65536 + target[1] * 256 + target[2]
	_set_rows(found.pages[0], paint, paint, 0.0)
{{/soft}}
{{#indexed}}
	var anchor = DYE_COLORS.parse(_dye_data.sprites[sprite].anchors.get(part, found.anchor))
	var dyed = []
	for old in found.base:
		dyed.append(DYE_COLORS.dye(DYE_COLORS.parse(old), anchor, target, found.folds, _dye_data.project_colors))
	_own_colors[part] = dyed
	_change_look()
{{/indexed}}
{{/has_parts}}


{{doc}} Shows or hides one sheet, such as a hat.
func show_sheet(sheet: String, is_shown: bool):
	if not _knows(_dye_data.nodes, sheet, "sheet"):
		return
	_shown[sheet] = is_shown
	if has_node(_dye_data.nodes[sheet]):
		get_node(_dye_data.nodes[sheet]).visible = is_shown
{{#has_effects}}


{{doc}} Sets a live effect's value: a float, a Vector3 or a {{vector4}}.
func set_effect(key: String, value):
	if _knows(_dye_data.effects, key, "effect value"):
		_send(key, value)
{{/has_effects}}


func _pass_time(seconds: float):
{{#has_cycles}}
	for each in _dye_data.cycles:
		if DYE_COLORS.count_steps(each, _cycle_clock) != DYE_COLORS.count_steps(each, _cycle_clock + seconds):
			_change_look()
{{/has_cycles}}
	_cycle_clock += seconds


# A child's material is often set just after it is added.
func _adopt_soon(_child):
	call_deferred("_adopt_children")


func _adopt_children():
{{#shares}}
	_share_sheets()
{{/shares}}
	for item in [self] + get_children():
		if item is CanvasItem and item.material is ShaderMaterial and item.material.shader == SHADER:
			if not item.material in _materials:
				# A material of its own gives each sprite its own colours. Textures stay shared.
				item.material = item.material.duplicate()
{{#godot4}}
{{#has_planes}}
				_dye_shared.remove_padding(item)
{{/has_planes}}
{{/godot4}}
				for key in _values:
					item.material.{{set_parameter}}(key, _values[key])
				_materials.append(item.material)
{{#indexed}}
	_change_look()
{{/indexed}}


func _set_rows(page: int, first: int, second: int, amount: float):
{{#soft}}
	_send("page%d" % page, {{vector4}}(first, second, amount, _dye_data.sprites[sprite].page_anchors[page]))
{{/soft}}
{{^soft}}
	_page_rows[page] = Vector3(first, second, amount)
	if _look_texture == null:
		_send("page%d" % page, _page_rows[page])
{{/soft}}
{{#indexed}}
	_change_look()


# Many calls may come in one frame, so the look is worked out after them.
func _change_look():
	if not _is_look_stale:
		_is_look_stale = true
		call_deferred("_present_look")


func _present_look():
	_is_look_stale = false
	var is_bound = _look_texture != null or _own_colors or _dye_data.cycles
	if not is_bound{{#shares}} and _look_slot < 0{{/shares}}:
		return
	var look = DYE_COLORS.work_out_look(_dye_data, _page_rows, _own_colors, _cycle_clock)
{{#shares}}
	if _look_slot >= 0:
		_dye_shared.set_look(_look_slot, look.duplicate())
{{/shares}}
	if is_bound and _materials:
{{#godot4}}
		_look_texture = ImageTexture.create_from_image(DYE_COLORS.to_image(look))
{{/godot4}}
{{^godot4}}
		_look_texture = ImageTexture.new()
		_look_texture.create_from_image(DYE_COLORS.to_image(look), 0)
{{/godot4}}
		_send("palette", _look_texture)
		# A row of -1 tells the shader that the palette is a look.
		for page in range(_dye_data.starts.size()):
			_send("page%d" % page, Vector3(-1, _dye_data.starts[page], _look_texture.get_height()))
{{/indexed}}


func _send(key: String, value):
	_values[key] = value
	for each in _materials:
		each.{{set_parameter}}(key, value)
{{#has_parts}}


func _parse_color(color):
	var parsed = DYE_COLORS.parse(color)
	if parsed == null:
		push_error("\"%s\" is not a colour such as \"#3366cc\"." % [color])
	return parsed
{{/has_parts}}


func _knows(table: Dictionary, key: String, kind: String) -> bool:
	if not table.has(key):
		push_error("There is no %s called \"%s\"." % [kind, key])
	return table.has(key)
