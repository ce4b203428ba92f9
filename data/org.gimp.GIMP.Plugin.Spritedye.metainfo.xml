<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Spritedye</id>
  <extends>org.gimp.GIMP</extends>
  <name>Spritedye</name>
  <summary>Make the colour variants of sprites</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Bring a sprite, flat or layered, pixel art or painted, still or animated, and Spritedye makes
      every colour variant of it: as new layers, as picture files, or as an index map with palettes
      and a shader that shows the same pixels in a game engine.
    </p>
    <p>
      Its commands are under Filters &gt; Spritedye, and in a program for the command line. Its
      effects are also a GEGL operation, which GIMP 3 can keep as a non-destructive filter.
    </p>
  </description>
  <keywords>
    <keyword>sprite</keyword>
    <keyword>palette</keyword>
    <keyword>recolor</keyword>
    <keyword>pixel art</keyword>
  </keywords>
  <provides>
    <binary>spritedye</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
