# {{signature}} Exporting again replaces this file.
# Colours this node and its children, wherever their material has the shader.
extends {{node_class}}

const SHADER = preload("{{id}}.shader")
{{#has_parts}}
const DYE_COLORS = preload("{{id}}_colors.gd")
{{/has_parts}}

export(String) var sprite = {{=sample_sprite}}
export(String{{#menu}}, {{=.}}{{/menu}}) var variant = "base" setget set_variant

{{>godot/methods.gd}}


{{^is_control}}
const DATA = {{=data}}
{{/is_control}}
{{#is_control}}
const DATA = preload("{{id}}.gd").DATA
{{/is_control}}
