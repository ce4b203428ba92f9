# Draws each shot into a viewport, and saves that.
extends SceneTree

const NAMES = {"show": "show_sheet"}


func _initialize():
	var shots = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	await process_frame
	for i in range(shots.size()):
		var viewport = stage(shots[i])
		await process_frame
		await RenderingServer.frame_post_draw
		if shots[i].command:
			await export_again(shots[i])
		if shots[i].crowd:
			# The background is one of the calls.
			var calls = viewport.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
			print("draw calls: ", calls - 1)
		save(viewport.get_texture().get_image(), "res://shot-%d.png" % i)
		viewport.free()
	quit()


# An HDR picture is saved as its bare floats.
func save(image, path):
	if "hdr" in OS.get_cmdline_user_args():
		image.convert(Image.FORMAT_RGBF)
		FileAccess.open(path, FileAccess.WRITE).store_buffer(image.get_data())
	else:
		image.save_png(path)


func export_again(shot):
	var helper = load("res://%s/%s.gd" % [shot.export, shot.id])
	var answers = [helper.reload_if_changed()]
	OS.execute(shot.command[0], shot.command.slice(1))
	for _look in range(2):
		OS.delay_msec(300)
		answers.append(helper.reload_if_changed())
	if answers != [false, true, false]:
		push_error("reload_if_changed gave %s" % [answers])
	await process_frame
	await RenderingServer.frame_post_draw


func stage(shot):
	var viewport = SubViewport.new()
	viewport.size = Vector2i(shot.size[0], shot.size[1])
	viewport.use_hdr_2d = "hdr" in OS.get_cmdline_user_args()
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)

	var background = ColorRect.new()
	background.color = Color(0.2, 0.4, 0.6)
	background.size = viewport.size
	viewport.add_child(background)

	var holder = Node2D.new()
	holder.position = Vector2(shot.place, shot.place)
	holder.scale = Vector2(shot.scale, shot.scale)
	holder.modulate = Color(shot.tint[0], shot.tint[1], shot.tint[2], shot.tint[3])
	viewport.add_child(holder)
	call("stage_" + (shot.stage if shot.stage else "scene"), shot, holder)
	return viewport


func stage_scene(shot, parent):
	var scene = load("res://%s/%s_dye.tscn" % [shot.export, shot.sprite if shot.sprite else shot.export])
	for member in shot.crowd if shot.crowd else [[0, 0, shot.calls]]:
		var sprite = scene.instantiate()
		sprite.position = Vector2(member[0], member[1])
		if shot.stage == "unshared":
			sprite.share_material = false

		# The first call comes before the node is ready, as a choice in the inspector does.
		for i in range(member[2].size()):
			perform(sprite, member[2][i])
			if i == 0:
				parent.add_child(sprite)
		if not member[2]:
			parent.add_child(sprite)
		for words in shot.mistakes:
			perform(sprite, words)
		sprite.set_process(false)

	# A second sprite must not disturb the first one's colours.
	var other = scene.instantiate()
	other.visible = false
	parent.add_child(other)
	other.set_variant("base")


# Gives one of the game's own nodes the material and a script, as the README says.
func adopt(item, shot, parent, script = ".gd"):
	item.material = load("res://%s/%s.tres" % [shot.export, shot.id])
	item.set_script(load("res://%s/%s%s" % [shot.export, shot.id, script]))
	parent.add_child(item)
	item.set_variant(shot.calls[0][1])


func load_sheet(shot):
	return load("res://%s/%s.index.png" % [shot.export, shot.export])


func stage_control(shot, parent):
	var item = TextureRect.new()
	item.texture = load_sheet(shot)
	adopt(item, shot, parent, "_control.gd")


# The calls are a variant, and then an animation with the seconds that it has run.
func stage_animated(shot, parent):
	var item = AnimatedSprite2D.new()
	item.sprite_frames = load("res://%s/%s_frames.tres" % [shot.export, shot.id])
	item.position = Vector2(6, 10)
	adopt(item, shot, parent)
	item.play(shot.calls[1][0])
	item.stop()

	var frames = item.sprite_frames
	var left = shot.calls[1][1] * frames.get_animation_speed(item.animation)
	var number = 0
	while left >= frames.get_frame_duration(item.animation, number):
		left -= frames.get_frame_duration(item.animation, number)
		number += 1
	item.frame = number


func stage_unshared(shot, parent):
	stage_scene(shot, parent)


func stage_late_child(shot, parent):
	parent.set_script(load("res://%s/%s.gd" % [shot.export, shot.id]))
	parent.request_ready()
	var viewport = parent.get_parent()
	viewport.remove_child(parent)
	viewport.add_child(parent)
	parent.set_variant(shot.calls[0][1])

	var item = Sprite2D.new()
	parent.add_child(item)
	item.texture = load_sheet(shot)
	item.centered = false
	item.material = load("res://%s/%s.tres" % [shot.export, shot.id])


# Each pixel of the sheet is a tile, and the tile set has its usual settings.
func stage_tiles(shot, parent):
	var source = TileSetAtlasSource.new()
	source.texture = load_sheet(shot)
	source.texture_region_size = Vector2i.ONE
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i.ONE
	var number = layer.tile_set.add_source(source)
	for y in range(source.texture.get_height()):
		for x in range(source.texture.get_width()):
			source.create_tile(Vector2i(x, y))
			layer.set_cell(Vector2i(x, y), number, Vector2i(x, y))
	adopt(layer, shot, parent)


func perform(sprite, words):
	var method = words.pop_front()
	if method == "set_effect" and words.size() == 4:
		words = [words[0], Vector3(words[1], words[2], words[3])]
	elif method == "set_effect" and words.size() == 5:
		words = [words[0], Vector4(words[1], words[2], words[3], words[4])]
	elif method == "set_frame":
		words = [int(words[0])]
	sprite.callv(NAMES.get(method, method), words)
