# {{signature}} Exporting again replaces this file.
extends {{node_class}}
## Colours this node and its children, wherever their material has the shader.

const SHADER = preload("{{id}}.gdshader")
{{#has_parts}}
const DYE_COLORS = preload("{{id}}_colors.gd")
{{/has_parts}}

@export var sprite: String = {{=sample_sprite}}
{{#has_menu}}
@export_enum({{#menu}}{{=.}}{{^@last}}, {{/@last}}{{/menu}})
{{/has_menu}}
{{^has_menu}}
@export
{{/has_menu}}
var variant: String = "base": set = set_variant
{{#shares}}
## Whether the sheets use the one material of all sprites, and so share their draw calls.
## Turn it off to set uniforms of the sheets' materials yourself.
@export var share_material: bool = true

var _look_slot = -1
{{/shares}}
var _dye_shared = preload("{{id}}_shared.tres")

{{>godot/methods.gd}}


## Takes a new export into the running game, when that runs from its project folder.
static func reload():
	var shared = preload("{{id}}_shared.tres")
	shared.reload()


## Reloads if there is a new export, and says whether it did. Call it in a _process(): it looks at
## the files four times a second.
static func reload_if_changed() -> bool:
	var shared = preload("{{id}}_shared.tres")
	return shared.reload_if_changed(DATA)


# Gives this sprite again what the game chose for it, as far as that still exists.
func _take_export():
	var calls = _part_calls
	var shown = _shown.duplicate()
	var usual = _dye_data.sprites[sprite].shown.get(variant, _dye_data.sprites[sprite].shown.base)
	_dye_data = _dye_shared.data
	if not _dye_data.sprites.has(sprite):
		sprite = _dye_data.sprites.keys()[0]
	_page_rows = {}
	_shown = {}
	set_variant(variant if _dye_data.variants.has(variant) else "base")
	for part in calls:
		if _dye_data.parts.has(part):
			callv(calls[part][0], calls[part][1])
	for sheet in shown:
		if _dye_data.nodes.has(sheet) and shown[sheet] != (sheet in usual):
			show_sheet(sheet, shown[sheet])
{{#shares}}
	_share_sheets()
{{/shares}}
{{#shares}}


func _share_sheets():
	for sheet in _dye_data.sprites[sprite].sheets:
		var item = get_node_or_null(_dye_data.nodes[sheet])
		if share_material and _dye_shared.can_draw(item, sheet, _dye_data, SHADER):
			if _look_slot < 0:
				_look_slot = _dye_shared.take_slot(_dye_data)
			item.material = _dye_shared
			item.texture = _dye_shared.cut_out(sheet, _dye_data.sprites[sprite].size, _look_slot)
			if not item.texture_changed.is_connected(_stop_sharing.bind(item)):
				item.texture_changed.connect(_stop_sharing.bind(item))


# A sheet that the game gives another texture needs a material of its own.
func _stop_sharing(item):
	if item.material == _dye_shared and not _dye_shared.holds(item.texture):
		item.material = preload("{{id}}.tres")
		_adopt_children()


func _notification(what):
	if what == NOTIFICATION_PREDELETE and _look_slot >= 0:
		_dye_shared.free_slot(_look_slot)
{{/shares}}


{{^is_control}}
const DATA = {{=data}}
{{/is_control}}
{{#is_control}}
const DATA = preload("{{id}}.gd").DATA
{{/is_control}}
