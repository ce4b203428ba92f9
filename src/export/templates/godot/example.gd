# {{signature}}
# A small character creator, above a crowd.
extends Node2D

const SPRITE = preload("{{sample_id}}.tscn")
const FIELD = Rect2(660, 200, 600, 110)

var variant = 0
{{#swap}}
var swapped = false
{{/swap}}
var part = ""
var crowd = []
var seconds = 0.0


func _ready():
	var data = $Left.DATA
	{{server}}.set_default_clear_color(Color(0.2, 0.2, 0.25))
	$Left.play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}})
{{#swap}}
	add_buttons(56, "Wear", data.sprites[$Left.sprite].sheets, "toggle_sheet", null)
{{/swap}}
{{#sample_part}}
	part = data.part_names[0]
	add_buttons(132, "Dye", data.part_names, "pick_part", ButtonGroup.new())
{{/sample_part}}

	# Each of the crowd is one of the variants, with one part in a colour of its own.
	for _i in range(48):
		var sprite = SPRITE.{{instantiate}}()
		sprite.scale = Vector2({{crowd_zoom}}, {{crowd_zoom}})
		sprite.set_variant(data.variant_names[randi() % data.variant_names.size()])
{{#sample_part}}
		sprite.dye({{=sample_part}}, field_color(Vector2(randf(), 0.3 + 0.4 * randf())))
{{/sample_part}}
		sprite.play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}})
		sprite.{{update}}(randf())
		add_child(sprite)
		crowd.append(sprite)


func add_buttons(top, caption, names, method, group):
	var label = Label.new()
	label.text = caption
	add_child(label)
	label.set_position(Vector2(605, top + 4))
	for i in range(min(names.size(), 12)):
		var button = Button.new()
		button.text = names[i].trim_prefix($Left.sprite + "-")
		button.clip_text = true
		button.focus_mode = Control.FOCUS_NONE
		button.toggle_mode = group != null
{{#godot4}}
		button.button_group = group
		button.button_pressed = i == 0
		button.pressed.connect(Callable(self, method).bind(names[i]))
{{/godot4}}
{{^godot4}}
		button.group = group
		button.pressed = i == 0
		button.connect("pressed", self, method, [names[i]])
{{/godot4}}
		add_child(button)
		button.set_position(Vector2(660 + i % 6 * 101, top + floor(i / 6.0) * 33))
		button.set_size(Vector2(95, 28))


func toggle_sheet(sheet):
	$Left.show_sheet(sheet, not $Left.get_node($Left.DATA.nodes[sheet]).visible)


func pick_part(picked):
	part = picked


# Hues run across the field and lightness down it.
func field_color(place):
	if place.x < 0.05:
		return Color(1.0 - place.y, 1.0 - place.y, 1.0 - place.y)
	var saturation = 0.8 * min(2.0 * place.y, 1.0)
	return Color{{^godot4}}(){{/godot4}}.from_hsv(place.x, saturation, min(2.0 - 2.0 * place.y, 1.0))


func _process(delta):
{{#godot4}}
	$Left.reload_if_changed()
{{/godot4}}
	seconds += delta
	for i in range(crowd.size()):
		var hop = 6.0 * abs(sin(3.0 * seconds + i))
		crowd[i].position = Vector2(650 + i % 8 * 74, floor(330 + (i >> 3) * 56 - hop))
{{#sample_part}}


func _draw():
	for x in range(0, FIELD.size.x, 10):
		for y in range(0, FIELD.size.y, 10):
			var color = field_color(Vector2(x + 5, y + 5) / FIELD.size)
			draw_rect(Rect2(FIELD.position + Vector2(x, y), Vector2(10, 10)), color)


func _unhandled_input(event):
	var is_click = event is InputEventMouseButton and event.pressed
	var is_drag = event is InputEventMouseMotion and event.button_mask != 0
	if (is_click or is_drag) and FIELD.has_point(event.position):
		$Left.dye(part, field_color((event.position - FIELD.position) / FIELD.size))
{{/sample_part}}


func _unhandled_key_input(event):
	if not event.is_pressed() or event.is_echo():
		return
	if event.is_action("ui_select"):
		var names = $Left.DATA.variant_names
		variant = (variant + 1) % names.size()
		$Left.set_variant(names[variant])
{{#swap}}
	elif event.as_text() == "H":
		swapped = not swapped
		$Left.show_sheet({{=worn}}, not swapped)
		$Left.show_sheet({{=spare}}, swapped)
{{/swap}}
