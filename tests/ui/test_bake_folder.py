"""The Bake dialog runs the recipe of the open image over a folder."""

import shutil

from pictures import assert_same, draw, save


def test_a_folder_gets_the_recipe_of_the_open_image(live, tmp_path):
    hero = save(tmp_path / "hero.png", draw("e04040"))
    (tmp_path / "art/knight").mkdir(parents=True)
    shutil.copy(hero, tmp_path / "art/knight/front.png")
    live.open(hero)
    live.ask('(store-recipe image "[part all]\\nlayers=*\\nbase=#e04040\\nramp.green=#40e040\\n")')

    dialog = live.dialog("bake", "Bake", '""')
    dialog.fill("Save in folder", "out")
    dialog.fill("Recolour a whole folder", "art")
    dialog.click("OK")
    dialog.wait_for_text("Wrote 1 file.")
    dialog.close("Close")
    live.finish()

    assert [path.name for path in (tmp_path / "out").rglob("*.png")] == ["front-green.png"]
    assert_same(tmp_path / "out/knight/front-green.png", draw("40e040"))
