"""A variant live on the canvas: the GEGL operation, and recolor --as-filter in GIMP 3."""

import numpy as np
import pytest

from gimp_runner import MAJOR, quote
from pictures import assert_same, draw, load, save
from places import WITCH

needs_gimp_3 = pytest.mark.skipif(MAJOR == "2", reason="only GIMP 3 has this: ./dev test --gimp3")

# Red becomes green and green blue, which filters that ran one after the other would get wrong.
CHAIN = """# A value that starts with a bracket means something else to the gegl program.
[part a]\nlayers=*\nbase=#ff0000\nramp.x=#00ff00\nramp.y=#ffff00
[part b]\nlayers=*\nbase=#00ff00\nramp.x=#0000ff"""
COUNT_FILTERS = "(vector-length (car (gimp-drawable-get-filters (top image))))"


def test_the_operation_shows_a_recipes_first_variant(gegl, tmp_path):
    art = save(tmp_path / "art.png", draw("ff0000 00ff00 808080 -"))
    made, _ = gegl(art, "spritedye:variant", recipe=CHAIN)
    assert_same(made, draw("00ff00 0000ff 808080 -"))

    made, said = gegl(art, "spritedye:variant", recipe=CHAIN.replace("base", "bsae"))
    assert "bsae" in said
    assert_same(made, art)


@pytest.mark.skipif(MAJOR == "3", reason="only GIMP 2.10 lacks filters")
def test_gimp_2_refuses_a_live_variant(spritedye):
    words = [WITCH / "witch.xcf", "-r", WITCH / "witch.dye", "--as-filter", "-o", "out.xcf"]
    assert "needs GIMP 3" in spritedye("recolor", *words, status=2).stderr


@needs_gimp_3
def test_the_artist_paints_in_base_colours_and_baking_sees_through(
    gimp, real_gimp, spritedye, tmp_path
):
    save(tmp_path / "art.png", draw("ff0000 00ff00 808080"))
    said = gimp(
        f"""(define image (load-image "art.png"))
        (store-recipe image {quote(CHAIN)})
        (define (show variant) (dye "recolor" image (top image) variant "--as-filter"))
        (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 2 0 1 1)
        (show "y") (show "x")
        (say "filters" {COUNT_FILTERS})
        (gimp-context-set-foreground '(255 0 0))
        (gimp-drawable-edit-fill (top image) FILL-FOREGROUND)
        (save-visible image "painted.png")
        (gimp-layer-set-opacity (top image) 50)
        (save-xcf image "live.xcf")
        (gimp-layer-set-opacity (top image) 100)
        (show "base")
        (say "left" {COUNT_FILTERS})
        (save-visible image "base.png")"""
    )
    assert said == {"filters": 1, "left": 0}
    assert_same(tmp_path / "painted.png", draw("00ff00 0000ff 00ff00"))
    assert_same(tmp_path / "base.png", draw("ff0000 00ff00 ff0000"))

    words = ["bake", "live.xcf", "--variant", "y", "-o", "out"]
    assert "spritedye:variant" in spritedye(*words, status=1).stderr
    spritedye(*words, env={"XDG_DATA_HOME": real_gimp.environment()["XDG_DATA_HOME"]})
    assert_same(tmp_path / "out/live-y.png", draw("ffff0080 00ff0080 ffff0080"), within=1)


@needs_gimp_3
@pytest.mark.parametrize("key", ["mask", "soft-mask", "shared-mask"])
def test_masks_and_dye_look_as_they_bake_on_a_layer_with_offsets(gimp, tmp_path, key):
    random = np.random.default_rng(5)
    shades = draw("503020 805030 b08050")[0]
    canvas = shades[random.integers(0, 3, (150, 300))]
    save(tmp_path / "art.png", canvas[10:, 20:])
    is_in = random.integers(0, 2, (150, 300, 1))
    grey = random.integers(0, 256, (150, 300, 1)) if key == "soft-mask" else 255 * is_in
    opaque_grey = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
    save(tmp_path / "a.png", canvas * is_in if key == "shared-mask" else opaque_grey)
    save(tmp_path / "b.png", canvas * (1 - is_in))

    part = "layers=*\nbase=#503020 #805030 #b08050\n"
    rival = f"[part b]\n{part}shared-mask=@b.png\n" if key == "shared-mask" else ""
    (tmp_path / "r.dye").write_text(
        f'[part a]\n{part}{key}=@a.png\n{rival}[variant v]\npart.a=dye("#2040c0")\n'
    )
    gimp(
        """(define image (new-image 300 150))
        (define art (add-layer image "art.png" "art"))
        (gimp-layer-set-offsets art 20 10)
        (dye "bake" image art "out" "--recipe r.dye --name art")
        (dye "recolor" image art "v" "--recipe r.dye --as-filter")
        (save-xcf image "live.xcf")
        (save-visible (load-image "live.xcf") "shown.png")"""
    )
    baked = load(tmp_path / "out/art-v.png")
    assert (baked[10:, 20:] != canvas[10:, 20:]).any(axis=2).mean() > 0.4
    assert_same(tmp_path / "shown.png", baked)
