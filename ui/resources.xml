<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/spritedye">
    <file>dialog.ui</file>
    <file>matrix-dialog.ui</file>
    <file>preview/playback.ui</file>
    <file>preview/preview.ui</file>
    <file>preview/scene.frag</file>
    <file>studio/roster.ui</file>
    <file>studio/studio.ui</file>
    <file>style.css</file>
    <file>widgets/color-editor.ui</file>
    <file>widgets/effect-card.ui</file>
    <file>widgets/effects-editor.ui</file>
  </gresource>
</gresources>
