# Draws each shot into a viewport, and saves that.
extends SceneTree

const NAMES = {"show": "show_sheet", "set_frame": "show_frame", "play": "play_tag", "update": "advance_time"}


func _initialize():
	var shots = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	await process_frame
	for i in range(shots.size()):
		var viewport = stage(shots[i])
		await process_frame
		await RenderingServer.frame_post_draw
		read(viewport).save_png("res://shot-%d.png" % i)
		viewport.free()
	quit()


func read(viewport):
	var image = viewport.get_texture().get_image()
	if not viewport.use_hdr_2d:
		return image
	var encoded = Image.create(image.get_width(), image.get_height(), false, Image.FORMAT_RGB8)
	for y in range(image.get_height()):
		for x in range(image.get_width()):
			# Godot cuts a channel down to a byte, so half a step is added.
			encoded.set_pixel(x, y, image.get_pixel(x, y).linear_to_srgb() + Color.WHITE / 510)
	return encoded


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

	var scene = load("res://%s/%s_dye.tscn" % [shot.export, shot.sprite if shot.sprite else shot.export])
	var sprite = scene.instantiate()
	sprite.position = Vector2(shot.place, shot.place)
	sprite.scale = Vector2(shot.scale, shot.scale)
	sprite.modulate = Color(shot.tint[0], shot.tint[1], shot.tint[2], shot.tint[3])

	# The first call comes before the node is ready, as a choice in the inspector does.
	for i in range(shot.calls.size()):
		perform(sprite, shot.calls[i])
		if i == 0:
			viewport.add_child(sprite)
	if not shot.calls:
		viewport.add_child(sprite)
	for call in shot.mistakes:
		perform(sprite, call)
	sprite.set_process(false)

	# A second sprite must not disturb the first one's colours.
	var other = scene.instantiate()
	other.visible = false
	viewport.add_child(other)
	other.set_variant("base")
	return viewport


func perform(sprite, words):
	var method = words.pop_front()
	if method == "set_effect" and words.size() == 4:
		words = [words[0], Vector3(words[1], words[2], words[3])]
	elif method == "set_effect" and words.size() == 5:
		words = [words[0], Vector4(words[1], words[2], words[3], words[4])]
	elif method == "set_frame":
		words = [int(words[0])]
	sprite.callv(NAMES.get(method, method), words)
