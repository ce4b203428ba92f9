import numpy as np
import pytest


@pytest.fixture
def numbers(spritedye):
    def run(*words, **options):
        rows = spritedye("matrix", "--print", *words, **options).stdout.splitlines()
        return np.array([row.split() for row in rows if row], float).reshape(-1, 4, 4).squeeze()

    return run
