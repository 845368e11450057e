import pickle

import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.errors import closest
from tabletop.puzzles.text import Document
from tabletop.puzzles.typed_json import convert, parse_json

CHOICES = ["corner-left", "corner-right", "straight", "Missouri", "Wyoming", "hand", "A1", "A2"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("right corner", "corner-right"),
        ("rihgt corner", "corner-right"),
        ("strait", "straight"),
        ("hnad", "hand"),
        ("Wyo", "Wyoming"),
        ("corner", None),
        ("District", None),
        ("W. Virginia", None),
        ("head", None),
        ("A3", None),
        ("", None),
    ],
)
def test_only_what_is_close_is_suggested(word, meant):
    assert closest(word, CHOICES) == meant


def test_an_error_keeps_the_settings_that_settle_it():
    error = InputError("say how", settings=[("match", "case")]).within("f", "line 1")
    assert pickle.loads(pickle.dumps(error)).settings == (("match", "case"),)


def test_a_whole_number_with_a_point_is_an_integer():
    assert convert(parse_json(Document("[0.0, 9e1, -2.0]")), list[int]) == [0, 90, -2]
    for number in ("0.5", "1e400"):
        with pytest.raises(InputError, match="expected `int`"):
            convert(parse_json(Document(number)), int)
