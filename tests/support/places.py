"""Where the tests find the source, the build and the shared art."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPRITEDYE_BUILD", ROOT / "build")).resolve()
NATIVE_PROGRAM = BUILD / "src" / "cli" / "spritedye"

# The program's tests also run on a build with sanitizers, and on one for another system.
PROGRAM = Path(os.environ.get("SPRITEDYE_PROGRAM", NATIVE_PROGRAM)).resolve()
RUNNER = os.environ.get("SPRITEDYE_RUNNER")
SHARED = ROOT.parent / "shared" / "data"
WITCH = ROOT / "examples" / "witch"

HERO_LAYERS = ["body", "head", "legs", "feet", "torso", "hair"]
HERO_VARIANTS = ["guard", "ranger", "mage", "baker", "sailor", "bard", "ghost", "smith"]
