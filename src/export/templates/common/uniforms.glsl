{{#has_parts}}
{{#batch}}
uniform {{sampler_type}} palette; // the looks of all sprites, end to end
uniform float looks_height;
{{/batch}}
{{^batch}}
{{#indexed}}
uniform {{sampler_type}} palette;
{{/indexed}}
// For each page: two {{#indexed}}rows of the palette{{/indexed}}{{#soft}}paints{{/soft}}, and how far to fade from the first to the second.
uniform {{rows_type}} rows{{^lone_row}}[{{page_count}}]{{/lone_row}};
{{/batch}}
{{#soft}}
uniform vec2 sheet_size; // in pixels, of the whole texture that the sheet is in
{{/soft}}
{{#planes}}
uniform {{sampler_type}} plane{{plane}};
{{/planes}}
{{/has_parts}}
{{#uniforms}}
uniform {{type}} {{name}};
{{/uniforms}}
