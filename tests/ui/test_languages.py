"""The German and Spanish translations."""

import gettext
import subprocess

import pytest

from places import BUILD, ROOT, WITCH


def test_the_german_studio_fits_and_works(live_in_german):
    live = live_in_german
    live.open(WITCH / "witch.xcf")
    studio = live.dialog("recolor", "Farbstudio", '""')
    studio.wait_for_rows("Varianten", ["Elfenbein", "Karmin", "Gold"])
    left, top, width, height = studio.root.extents
    assert left >= 0 and top >= 0 and left + width <= 1366 and top + height <= 768
    studio.close("OK")
    live.finish()
    assert live.tree()[0] == ["Spritedye", True, [["Elfenbein", True]]]


@pytest.mark.parametrize("language", ["de", "es"])
def test_the_labels_that_order_the_menu_sort_as_they_must(language):
    """GIMP sorts by them. See plugin/menu.c and each version's entry.c."""
    catalog = gettext.translation("spritedye", BUILD / "po", [language])
    groups = ["_Effects", "For the _Game", "_Palettes", "Parts and _Ramps"]
    bake, studio, *groups = (
        catalog.gettext(label).replace("_", "")
        for label in ["_Bake Variants...", "Colour _Studio...", *groups]
    )
    assert bake < "Menus" and studio < min(groups)


@pytest.mark.posix
def test_the_program_speaks_spanish(spritedye, german):
    env = german | {"LANGUAGE": "es", "SPRITEDYE_LOCALE_DIR": str(BUILD / "po")}
    assert "Ejemplos:" in spritedye("bake", "--help", env=env).stdout


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    """A template of all the source's text, whether or not po/POTFILES lists its file."""
    sources = [
        path
        for folder in ["src", "ui", "plugin", "gegl"]
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".c", ".h", ".ui")
    ]
    template = tmp_path_factory.mktemp("po") / "all.pot"
    keywords = ["-k_", "-kN_", "-kg_dngettext:2,3"]
    subprocess.run(
        ["xgettext", "--from-code=UTF-8", *keywords, "-o", template, *sources], check=True
    )
    return template


@pytest.mark.parametrize("name", ["spritedye.pot", "de.po", "es.po"])
def test_every_message_is_there(messages, name):
    options = ["--use-untranslated"] if name.endswith(".pot") else []
    done = subprocess.run(
        ["msgcmp", *options, ROOT / "po" / name, messages], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
