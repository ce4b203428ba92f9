import sys

import pytest

from places import ROOT

# The web targets draw the same gallery as the other engines, and reload beside export --watch.
sys.path += [str(ROOT / "tests/export"), str(ROOT / "tests/maps")]

from browsing import browsing  # noqa: E402
from gallery import Gallery  # noqa: E402


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    return Gallery(tmp_path_factory.mktemp("gallery"))


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with browsing(tmp_path_factory.getbasetemp()) as running:
        yield running


@pytest.fixture
def browser(chromium):
    """A game that a test has left running would take the processor from those after it."""
    yield chromium
    chromium.ask("openPage", "")
