"""Whatever a record or position holds, reading it gives a value or an `InputError`."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.positions import parse_position
from tabletop.puzzles.records import check_record, parse_record
from tabletop.puzzles.testing.generation import steered_game
from tests.support import EXAMPLES

more_examples = settings(max_examples=2 * settings.default.max_examples)

odd_words = st.sampled_from(
    [
        "",
        "0",
        "-1",
        "7",
        "90",
        "9" * 30,
        "1.5",
        "²",
        "٣",
        "ſ",
        "İ",
        "\0",
        '"',
        ",",
        ":",
        "#",
        "\n",
        "..",
    ]
)
words = odd_words | st.text(max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 10) | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def garbled(text, data):
    pieces = re.split(r"(\W)", text)
    for _ in range(data.draw(st.integers(1, 3))):
        index = data.draw(st.integers(0, len(pieces) - 1))
        pieces[index] = data.draw(words | st.sampled_from(pieces))
    return "".join(pieces)


@pytest.mark.parametrize("game", GAME_NAMES)
@more_examples
@given(seed=st.integers(0, 100), data=st.data())
def test_a_damaged_record(game, seed, data):
    fields = steered_game(game, Random(seed), max_moves=3)[0].to_json()
    container, key = data.draw(st.sampled_from(list(places(fields))))
    damage = data.draw(st.sampled_from(["drop", "replace", "garble"]))
    if damage == "drop":
        del container[key]
    elif damage == "garble" and isinstance(container[key], str):
        container[key] = garbled(container[key], data)
    else:
        container[key] = data.draw(values)
    try:
        record = parse_record(json.dumps(fields), "file")
    except InputError as error:
        assert error.source == "file"  # noqa: PT017
        return
    verdict = check_record(record)
    assert json.dumps(verdict.to_json())
    assert parse_record(record.to_text()) == record


@pytest.mark.parametrize("game", GAME_NAMES)
@more_examples
@given(data=st.data())
def test_a_damaged_position(game, data):
    text = garbled((EXAMPLES / f"{game}.position").read_text(encoding="utf-8"), data)
    try:
        view = parse_position(text, "file", EXAMPLES)
    except InputError as error:
        assert error.source  # noqa: PT017
        return
    assert all(map(view.describe, view.legal_moves()[:3]))


@given(st.text())
def test_any_text_is_refused_cleanly(text):
    for parse in (parse_record, parse_position):
        with pytest.raises(InputError):
            parse(text)
