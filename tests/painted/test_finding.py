"""Soft parts from clicks, through the program."""

import shutil

import numpy as np
import pytest
from PIL import Image

from pictures import assert_same, load, save
from places import WITCH
from simulated_user import Case

BARD = WITCH.parent / "bard"
CLOAK, FACE = (100, 350), (170, 225)

# Sylvie's clicks, and boxes on her that are wholly dress, hair, or neither.
DRESS = [(130, 560), (390, 550), (265, 250), (212, 430)], [(200, 350), (175, 265)]
HAIR = [(190, 30), (280, 150), (255, 175)], [(180, 125), (130, 235), (201, 240)]
SYLVIE = {
    "dress": [
        (120, 480, 380, 600),
        (120, 235, 135, 255),
        (156, 200, 159, 204),
        (166, 272, 170, 282),
    ],
    "hair": [(160, 15, 240, 38), (266, 100, 280, 190), (135, 150, 142, 200)],
    "face": [(165, 118, 215, 155), (196, 92, 231, 115), (146, 92, 170, 115)],
    "arms": [(90, 365, 190, 395), (245, 330, 268, 380), (105, 315, 130, 335)],
    "book": [(150, 298, 212, 318)],
}


def words_for(picks, skips):
    return [f"--pick=it={x},{y}" for x, y in picks] + [f"--skip={x},{y}" for x, y in skips]


@pytest.fixture
def find(spritedye, tmp_path):
    """The weights, from 0 to 1, of the part that some clicks give."""

    def run(picture, picks, skips=()):
        words = [*words_for(picks, skips), "--kind=painted", "--variants=0"]
        spritedye("parts", picture, *words, "-o", "found.dye")
        return load(tmp_path / "found.it.png")[..., 0] / 255

    return run


@pytest.mark.parametrize(
    "name, least_decibels, most_outside",
    [
        ("cat-bow", 41, 0.2),
        ("cat-fur", 41, 0.2),
        ("cat-hat", 41, 0.2),
        ("cat-scarf", 41, 0.2),
        ("lpc-hair", 37, 1),
        ("flare-shirt", 31, 3),
    ],
)
def test_the_score_of_a_simulated_user(find, shared, name, least_decibels, most_outside):
    flat, part = (shared / "painted" / name / file for file in ("flat.png", "part.png"))
    case = Case(load(flat) / 255, load(part) / 255)
    decibels, outside = case.score(case.click(lambda picks, skips: find(flat, picks, skips)))
    print(f"{name}: {decibels:.1f} dB, {outside:.2f}% outside")
    assert decibels >= least_decibels and outside <= most_outside


@pytest.mark.parametrize(
    "expression, zoom",
    [("normal", 1), ("giggle", 1), ("smile", 1), ("surprised", 1), ("normal", 2.5)],
)
def test_sylvies_clicks_take_her_dress_and_hair_and_spare_her_skin(
    find, shared, tmp_path, expression, zoom
):
    with Image.open(shared / f"painted/sylvie/{expression}.png") as small:
        size = [round(side * zoom) for side in small.size]
        small.resize(size, Image.LANCZOS).save(tmp_path / "her.png", compress_level=1)
    shows = load(tmp_path / "her.png")[..., 3] > 127
    for part, clicks in ("dress", DRESS), ("hair", HAIR):
        weights = find("her.png", *((np.array(side) * zoom).astype(int) for side in clicks))
        for name, boxes in SYLVIE.items():
            for left, top, right, bottom in (np.array(boxes) * zoom).astype(int):
                box = weights[top:bottom, left:right][shows[top:bottom, left:right]]
                assert (box == (name == part)).all(), f"{name} at {left},{top} in the {part}"


def test_a_skip_that_names_its_part_leaves_the_others_alone(spritedye, shared, tmp_path):
    """One of the hair's skips is on a sleeve."""
    words = [
        f"--{kind}={part}={x},{y}"
        for part, clicks in (("dress", DRESS), ("hair", HAIR))
        for kind, points in zip(("pick", "skip"), clicks)
        for x, y in points
    ]
    spritedye("parts", shared / "painted/sylvie/normal.png", *words, "-o", "found.dye")
    assert "skips=180,125;130,235;201,240" in (tmp_path / "found.dye").read_text()
    dress, hair = (load(tmp_path / f"found.{part}.png")[..., 0] for part in ("dress", "hair"))
    sleeve = np.s_[235:255, 120:135]
    assert dress[sleeve].min() == 255 and hair[sleeve].max() == 0
    assert hair[15:38, 160:240].min() == 255


def test_a_late_pick_on_an_edge_does_not_take_what_lies_beyond(find, shared):
    cat = shared / "painted/cat-scarf"
    weights = find(cat / "flat.png", [(285, 236), (276, 197), (277, 197), (278, 197)])
    fur = (load(cat / "part.png")[..., 3] == 0) & (load(cat / "flat.png")[..., 3] == 255)
    assert weights[fur].mean() < 0.001


def test_a_skip_parts_two_areas_of_one_colour(find):
    weights = find(BARD / "smile.png", [CLOAK], [(170, 65), FACE])
    assert weights[340:460, 70:105].min() == 1 and weights[:130].max() == 0


def test_an_edge_is_shared_by_what_is_blended_in_it(find, tmp_path):
    shares = np.array([1] * 20 + [0.7, 0.3] + [0] * 20)[None, :, None].repeat(40, 0)
    art = shares * [200, 60, 60, 255] + (1 - shares) * [60, 100, 220, 255]
    weights = find(save(tmp_path / "edge.png", art.round()), [(5, 20)], [(35, 20)])
    assert weights == pytest.approx(shares[..., 0], abs=0.1)


@pytest.mark.parametrize("width, height", [(1, 1), (300, 1), (1, 300)])
def test_the_thinnest_pictures(find, tmp_path, width, height):
    art = save(tmp_path / "thin.png", np.full((height, width, 4), [200, 60, 60, 255]))
    assert find(art, [(0, 0)]).min() == 1


def test_more_clicks_than_there_are_groups_for(find):
    stroke = [(75, y) for y in range(340, 460, 2)]
    weights = find(BARD / "smile.png", stroke, [FACE])
    assert weights[340:460, 70:105].min() == 1 and weights[200:250, 150:190].max() == 0


@pytest.mark.native
def test_a_painting_past_the_limit_is_refused(spritedye, tmp_path):
    Image.new("1", (8192, 8193)).save(tmp_path / "vast.png")
    done = spritedye("parts", "vast.png", "--kind=painted", "--pick=it=5,5", status=1)
    assert "up to 64 megapixels" in done.stderr


def test_threads_change_no_weight(spritedye, tmp_path):
    for jobs in 1, 4:
        words = [*words_for([CLOAK], [FACE]), "--jobs", jobs]
        spritedye("parts", BARD / "smile.png", *words, "-o", f"{jobs}.dye")
    assert (tmp_path / "1.it.png").read_bytes() == (tmp_path / "4.it.png").read_bytes()


def test_one_recipe_serves_each_expression_with_a_mask_of_its_own(spritedye, tmp_path):
    faces = [shutil.copy(BARD / f"{name}.png", tmp_path) for name in ("smile", "laugh")]
    spritedye("parts", *faces, *words_for([(170, 225)], [(92, 200), CLOAK]), "-o", "skin.dye")
    smile, laugh = (load(tmp_path / f"skin.{name}.it.png")[..., 0] for name in ("smile", "laugh"))

    # An eye is open in the one, and skin in the other.
    assert (smile[200, 137], laugh[200, 137]) == (0, 255)
    spritedye("bake", *faces, "-r", "skin.dye", "-o", "out")
    assert len(list((tmp_path / "out").iterdir())) == 6


def test_the_examples_variants_keep_the_face_and_leave_no_old_colour(spritedye, tmp_path):
    spritedye("bake", BARD / "laugh.png", "-r", BARD / "bard.dye", "-o", "out")
    for variant in "red", "navy", "black", "white":
        made = load(tmp_path / f"out/laugh-{variant}.png")
        assert_same(made[180:238, 130:210], load(BARD / "laugh.png")[180:238, 130:210])
        red, green, blue = made[made[..., 3] > 127][:, :3].astype(int).T
        assert not ((green > red + 30) & (green > blue - 10)).any(), f"{variant} has some teal"


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "is painted art, whose parts are found from clicks"),
        (["--pick=cloak=2,2"], "is empty at 2, 2"),
        (["--pick=cloak=340,10"], "is outside"),
        (["--pick=cloak=100,350", "--skip=100,350"], "both picked and skipped"),
        (["--pick=cloak=100,350", "--skip=Cloak=100,350"], "both picked and skipped"),
        (["--pick=cloak=100,350", "--skip=hair=100,350"], '"hair", which has no pick'),
    ],
)
def test_clicks_that_make_no_sense_are_refused(spritedye, tmp_path, words, message):
    done = spritedye("parts", BARD / "smile.png", *words, "-o", "bard.dye", status=1)
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []
