takeExport({
  shader: `
{{#in_web_batch}}
    {{>web/pixel.glsl}}
{{/in_web_batch}}
  `,
  data: {{=data}},
});
return module;
