import sys

import pytest

from browsing import browsing
from places import ROOT

# The web targets draw the same gallery as the other engines.
sys.path.append(str(ROOT / "tests/export"))


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    from gallery import Gallery

    return Gallery(tmp_path_factory.mktemp("gallery"))


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with browsing(tmp_path_factory.getbasetemp()) as running:
        yield running
