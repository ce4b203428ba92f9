"""The manual's script for GIMP 3, run as it stands there."""

import re
import shutil

import pytest

from gimp_runner import MAJOR
from places import ROOT, WITCH


@pytest.mark.skipif(MAJOR == "2", reason="only GIMP 3 has this: ./dev test --gimp3")
def test_the_script_bakes_and_is_not_called_deprecated(gimp, tmp_path):
    manual = (ROOT / "docs/install.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```scheme\n(.*?)```", manual, re.DOTALL)
    for name in ["witch.xcf", "witch.dye"]:
        shutil.copy(WITCH / name, tmp_path)
    assert "deprecated" not in gimp(script).log
    assert len(list(tmp_path.glob("out/witch-*.png"))) == 8
