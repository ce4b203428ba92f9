"""Fixtures for finding parts."""

import pytest

from scoring import bake_labels


@pytest.fixture
def find(spritedye, tmp_path):
    """Writes a.dye for a picture. Gives the parts' names, and each pixel's part as it bakes."""

    def run(picture, *options):
        spritedye("parts", picture, *options, "-o", "a.dye")
        return bake_labels(spritedye, picture, tmp_path / "a.dye")

    return run
