{{page_type}} dye_rows(float page) {
{{#pages}}
{{^@last}}
    if (page < {{page}}.5) { return page{{page}}.xyz{{#soft}}w{{/soft}}; }
{{/@last}}
{{#@last}}
    return page{{page}}.xyz{{#soft}}w{{/soft}};
{{/@last}}
{{/pages}}
}
