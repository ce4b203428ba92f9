# Draws each shot into a viewport, and saves that.
extends "godot_stages.gd"


func _initialize():
	var shots = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	await process_frame
	for i in range(shots.size()):
		var viewport = SubViewport.new()
		viewport.size = Vector2i(shots[i].size[0], shots[i].size[1])
		viewport.use_hdr_2d = "hdr" in OS.get_cmdline_user_args()
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		stage(viewport, shots[i])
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


func instantiate(scene, shot):
	var sprite = scene.instantiate()
	if shot.stage == "unshared":
		sprite.share_material = false
	return sprite


func new_animated_sprite(frames):
	var item = AnimatedSprite2D.new()
	item.sprite_frames = frames
	return item


func get_duration(item, number):
	return item.sprite_frames.get_frame_duration(item.animation, number)


func new_vector4(x, y, z, w):
	return Vector4(x, y, z, w)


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
