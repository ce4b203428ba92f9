# {{signature}} Exporting again replaces this file.
# The script of the exported scenes, which also plays their frames. {{id}}.gd cannot
# have these calls, since it goes on nodes that have a play() and a set_frame() of their own.
extends "{{id}}.gd"

{{doc}} A tag that does not loop has come to its end.
signal animation_finished

var _tag = ""
var _run = null
var _run_time = 0.0
var _frame = -1


{{doc}} Stops all sheets at one frame. They count from 0.
func set_frame(number: int):
	if number < 0 or number >= _dye_data.sprites[sprite].frames.size():
		push_error("There is no frame called \"%d\"." % number)
		return
	_run = null
	_cut_sheets(number)


{{doc}} Plays a tag in all sheets, or without one all frames. What is playing already goes on.
func play(tag: String = ""):
	var found = _dye_data.sprites[sprite]
	if not (is_playing() and _tag == tag) and (tag == "" or _knows(found.tags, tag, "tag")):
		_tag = tag
		_run = found.tags.get(tag, found.all)
		_run_time = 0.0
		_pass_time(0.0)


func is_playing() -> bool:
	return _run != null


{{doc}} Lets time pass, for frames and for colours that cycle. The node does so by itself while it
{{doc}} processes.
func {{update}}(seconds: float):
	_pass_time(seconds)


func _pass_time(seconds: float):
	{{super}}._pass_time(seconds)
	if _run == null:
		return
	_run_time += seconds

	# Sums of fractions may fall just short of the moment that they stand for.
	var time = _run_time + 0.000001
	var is_over = _run.repeats > 0 and time >= _run.repeats * _run.seconds
	var left = INF if is_over else fmod(time, _run.seconds)
	var current = 0
	for number in _run.frames:
		if left >= 0.0:
			current = number
			left -= _dye_data.sprites[sprite].frames[number].seconds
	if current != _frame:
		_cut_sheets(current)
	if is_over:
		_run = null
		emit_signal("animation_finished")


func _cut_sheets(number: int):
	_frame = number
	var found = _dye_data.sprites[sprite].frames[number]
	for sheet in _dye_data.sprites[sprite].sheets:
		var item = get_node_or_null(_dye_data.nodes[sheet])
		if item is {{sprite_class}}:
			item.region_enabled = true
			item.region_rect = Rect2(found.rect[0], found.rect[1], found.rect[2], found.rect[3])
			item.offset = Vector2(found.offset[0], found.offset[1])
{{#godot4}}


func _take_export():
	super()
	var found = _dye_data.sprites[sprite]
	if _run != null:
		_run = found.tags.get(_tag, found.all)
	if maxi(_frame, found.first_frame) >= 0:
		_cut_sheets(clampi(_frame, 0, found.frames.size() - 1))
{{/godot4}}
