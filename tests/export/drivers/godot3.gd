# Draws each shot into a viewport, and saves that.
extends "godot_stages.gd"


func _initialize():
	names["update"] = "advance"
	var file = File.new()
	file.open("res://shots.json", File.READ)
	var shots = parse_json(file.get_as_text())
	yield(self, "idle_frame")
	for i in range(shots.size()):
		var viewport = Viewport.new()
		viewport.size = Vector2(shots[i].size[0], shots[i].size[1])
		viewport.usage = Viewport.USAGE_2D
		viewport.render_target_v_flip = true
		viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
		stage(viewport, shots[i])
		yield(self, "idle_frame")
		yield(VisualServer, "frame_post_draw")
		viewport.get_texture().get_data().save_png("res://shot-%d.png" % i)
		if shots[i].crowd:
			# The count is that of the frame before, and the background is one of the calls.
			yield(VisualServer, "frame_post_draw")
			print("draw calls: ", VisualServer.get_render_info(VisualServer.INFO_2D_DRAW_CALLS_IN_FRAME) - 1)
		viewport.free()
	quit()


func instantiate(scene, _shot):
	return scene.instance()


func new_animated_sprite(frames):
	var item = AnimatedSprite.new()
	item.frames = frames
	return item


func get_duration(_item, _number):
	return 1.0


func new_vector4(x, y, z, w):
	return Color(x, y, z, w)
