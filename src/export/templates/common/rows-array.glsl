{{page_type}} dye_rows(float page) {
    // GLSL ES 1.00 can index an array by a loop's counter only.
    {{page_type}} found = {{page_type}}(0.0);
    for (int i = 0; i < {{page_count}}; i++) {
        if (float(i) == page) found = {{page_type}}(rows[i]);
    }
    return found;
}
