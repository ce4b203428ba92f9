{{#indexed}}

{{>common/lookup.glsl}}
{{/indexed}}
{{#effect_functions}}

{{effect_functions}}
{{/effect_functions}}
{{#soft}}

{{>common/soft.glsl}}
{{/soft}}
