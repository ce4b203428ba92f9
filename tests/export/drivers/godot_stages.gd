# Sets up shots in both versions of Godot. What they spell differently, it calls by name.
extends SceneTree

# The helper's methods that the gallery calls otherwise.
var names = {"show": "show_sheet"}


func stage(viewport, shot):
	root.add_child(viewport)
	var background = ColorRect.new()
	background.color = Color(0.2, 0.4, 0.6)
	background.set_size(viewport.size)
	viewport.add_child(background)

	var holder = Node2D.new()
	holder.position = Vector2(shot.place, shot.place)
	holder.scale = Vector2(shot.scale, shot.scale)
	holder.modulate = Color(shot.tint[0], shot.tint[1], shot.tint[2], shot.tint[3])
	viewport.add_child(holder)
	call("stage_" + (shot.stage if shot.stage else "scene"), shot, holder)


func stage_scene(shot, parent):
	var scene = load("res://%s/%s_dye.tscn" % [shot.export, shot.sprite if shot.sprite else shot.export])
	for member in shot.crowd if shot.crowd else [[0, 0, shot.calls]]:
		var sprite = call("instantiate", scene, shot)
		sprite.position = Vector2(member[0], member[1])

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
	var other = call("instantiate", scene, shot)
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
	var frames = load("res://%s/%s_frames.tres" % [shot.export, shot.id])
	var item = call("new_animated_sprite", frames)
	item.position = Vector2(6, 10)
	adopt(item, shot, parent)
	item.play(shot.calls[1][0])
	item.stop()

	var left = shot.calls[1][1] * frames.get_animation_speed(item.animation)
	var number = 0
	while left >= call("get_duration", item, number):
		left -= call("get_duration", item, number)
		number += 1
	item.frame = number


func perform(sprite, words):
	var method = words.pop_front()
	if method == "set_effect" and words.size() == 4:
		words = [words[0], Vector3(words[1], words[2], words[3])]
	elif method == "set_effect" and words.size() == 5:
		words = [words[0], call("new_vector4", words[1], words[2], words[3], words[4])]
	elif method == "set_frame":
		words = [int(words[0])]
	sprite.callv(names.get(method, method), words)
