# {{signature}} Exporting again replaces this file.
# The arithmetic of {{id}}.gd. Here a colour is an array of four bytes.
extends {{counted}}


# Takes a Color, or text such as "#3366cc". Gives null for anything else.
static func parse(color):
	if color is Color:
		return [color.r8, color.g8, color.b8, color.a8]
	var given = color.trim_prefix("#") if color is String else ""
	var digits = ""
	for digit in given:
		if not digit.is_valid_hex_number():
			return null
		digits += digit + digit if given.length() <= 4 and given != color else digit
	if digits.length() != 6 and digits.length() != 8:
		return null
	var bytes = []
	for i in range(4):
		bytes.append(("0x" + (digits + "ff").substr(2 * i, 2)).hex_to_int())
	return bytes


static func oklab(color):
	var red = color[0]
	var green = color[1]
	var blue = color[2]
	{{%common/oklab.formula}}
	return {"l": lab_l, "a": lab_a, "b": lab_b}


# The nearest of the project's colours, if it has any.
static func confine(color, project_colors):
	var lab = oklab(color)
	var least = INF
	var nearest = color
	for text in project_colors:
		var other = oklab(parse(text))
		var tint = pow(lab.a - other.a, 2) + pow(lab.b - other.b, 2)
		var apart = pow(lab.l - other.l, 2) + {{tint_weight}} * tint
		if apart < least:
			least = apart
			nearest = parse(text)
	return [nearest[0], nearest[1], nearest[2], color[3]]
{{#indexed}}


# What the recipe's dye makes of one colour of the art.
static func dye(color, anchor, target, folds, project_colors):
	var lab = oklab(color)
	var base = oklab(anchor)
	var goal = oklab(confine(target, project_colors) if folds else target)
	{{%common/dye.formula}}
	var dyed = [int(red), int(green), int(blue), int(round(color[3] * target[3] / 255.0))]
	return dyed if folds else confine(dyed, project_colors)


# A look is all the colours that a sprite has now, as bytes.
static func work_out_look(data, rows, own_colors, seconds):
	var look = {{byte_array}}()
	for page in range(data.starts.size()):
		var pair = rows.get(page, Vector3(data.variants.base[page], 0, 0))
		var colors = Marshalls.base64_to_raw(data.colors[int(pair.x)])
		if pair.z != 0:
			var second = Marshalls.base64_to_raw(data.colors[int(pair.y)])
			for i in range(colors.size()):
				colors[i] = int(clamp(round(colors[i] + (second[i] - colors[i]) * pair.z), 0, 255))
		look.append_array(colors)
	for part in own_colors:
		var cells = data.parts[part].cells
		for i in range(4 * cells.size()):
			look[4 * cells[i >> 2] + i % 4] = own_colors[part][i >> 2][i % 4]
	for cycle in data.cycles:
		var before = Array(look)
		var step = count_steps(cycle, seconds)
		for i in range(4 * cycle.cells.size()):
			var next = cycle.cells[((i >> 2) + step) % cycle.cells.size()]
			look[4 * next + i % 4] = before[4 * cycle.cells[i >> 2] + i % 4]
	return look


# Sums of fractions may fall just short of the moment that they stand for.
static func count_steps(cycle, seconds):
	return int((seconds + 0.000001) / cycle.seconds)


# Looks, end to end, as an image whose height is a power of two.
static func to_image(looks):
	var height = nearest_po2(int(ceil(looks.size() / (4.0 * {{look_width}}))))
	looks.resize(4 * {{look_width}} * height)
{{#godot4}}
	return Image.create_from_data({{look_width}}, height, false, Image.FORMAT_RGBA8, looks)
{{/godot4}}
{{^godot4}}
	var image = Image.new()
	image.create_from_data({{look_width}}, height, false, Image.FORMAT_RGBA8, looks)
	return image
{{/godot4}}
{{/indexed}}
