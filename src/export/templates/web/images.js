// {{signature}}
// A page opened from disk may not hand image files to WebGL, so the example reads them here.
// With `var`, a reload can run this file again.
var images = new Map([
{{#images}}
  [{{=file}}, "data:image/png;base64,{{base64}}"],
{{/images}}
]);
