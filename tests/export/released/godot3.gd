# A game written against the first release. It must never be edited: it shows that such games run.
extends SceneTree

var screen = Viewport.new()


# The game's own script, which extends the helper and has its own uses for common names.
class Walker:
	extends "res://art/wardrobe_dye.gd"

	func play(steps, stride):
		position.x += steps * stride


func place(node, x):
	node.position = Vector2(x, 0)
	screen.add_child(node)
	return node


func witch(x):
	var sprite = load("res://art/wardrobe_dye.tscn").instance()
	sprite.variant = sprite.DATA.variant_names[1]
	return place(sprite, x)


func hat():
	var sprite = Sprite.new()
	sprite.texture = load("res://art/wardrobe-hat.index.png")
	sprite.material = load("res://art/wardrobe_dye.tres")
	sprite.centered = false
	return sprite


func _initialize():
	yield(self, "idle_frame")
	screen.size = Vector2(440, 23)
	screen.usage = Viewport.USAGE_2D
	screen.render_target_v_flip = true
	screen.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(screen)
	VisualServer.set_default_clear_color(Color(0.2, 0.4, 0.6))

	var rows = witch(0).DATA.variants.witch
	place(load("res://art/wardrobe_dye.tscn").instance(), 40).show_sheet("wardrobe-hat", false)
	witch(80).fade("hat", "base", "green", 0.25)
	witch(120).cycle("hat", ["base", "green"], 1.75)
	witch(160).set_ramp("hat", "base")

	# The game's own node, with the material and the script.
	var own = hat()
	own.set_script(load("res://art/wardrobe_dye.gd"))
	place(own, 200).set_variant("witch")

	# The material and its uniforms, without the script.
	var bare = place(hat(), 240)
	bare.material = bare.material.duplicate()
	for page in range(rows.size()):
		bare.material.set_shader_param("page%d" % page, Vector3(rows[page], rows[page], 0))

	var walker = Walker.new()
	walker.add_child(hat())
	place(walker, 0).play(10, 40)
	walker.set_variant("witch")

	place(load("res://tinted/tinted_dye.tscn").instance(), 280).set_effect("colorize_hue", 100.0)
	place(load("res://strip/strip_dye.tscn").instance(), 320)

	yield(VisualServer, "frame_post_draw")
	screen.get_texture().get_data().save_png("res://shot.png")
	quit()
