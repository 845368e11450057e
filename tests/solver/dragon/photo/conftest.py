import pytest

pytest.importorskip("cv2")

from benchmarks import photo_examples
from tabletop.solver import Settings
from tabletop.solver.dragon.photo import assemble


def _assembled(make):
    data, truth = make()
    return assemble([data], Settings(time_limit=None, workers=1)), truth


@pytest.fixture(scope="session")
def dragons():
    """The result for 36 dominoes, and the truth about them."""
    return _assembled(photo_examples.dragons)


@pytest.fixture(scope="session")
def squares():
    """The result for nine head-and-tail squares, and the truth about them."""
    return _assembled(photo_examples.squares)
