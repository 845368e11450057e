"""However a puzzle is written, it has the same count or is refused. It never has another count."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tabletop.puzzles import InputError
from tabletop.puzzles.snap import Overrides, parse_puzzle
from tabletop.solver import Settings
from tabletop.solver.dragon import count_layouts
from tests.puzzles.snap.formats.spellings import UNKNOWABLE, board, spellings_of

BOARDS = {
    "plain": board(Random(1), 3, 3, colors=5),
    "bordered": board(Random(2), 4, 3, bordered=True),
    "halves": board(Random(3), 3, 3, halves=True),
}
OPEN_TO_DOUBT = {"data frame, no index"}


@cache
def count_of(puzzle):
    return count_layouts(puzzle, Settings(workers=1)).answer.layouts


def count(text, **overrides):
    return count_of(parse_puzzle(text, Overrides(**overrides)).puzzle)


@pytest.mark.parametrize("kind", BOARDS)
def test_every_spelling_of_an_ordinary_puzzle_is_read(kind):
    counts = {}
    for name, spell in spellings_of(BOARDS[kind]).items():
        try:
            counts[name] = count(spell(BOARDS[kind]))
        except InputError as error:
            counts |= {} if name in OPEN_TO_DOUBT else {name: str(error)}
    assert counts == dict.fromkeys(counts, count(BOARDS[kind].plain))


@pytest.mark.parametrize("kind", BOARDS)
@pytest.mark.parametrize("name", UNKNOWABLE)
def test_a_header_that_is_not_understood_is_refused(kind, name):
    with pytest.raises(InputError, match=r"line 1: .*header"):
        parse_puzzle(UNKNOWABLE[name](BOARDS[kind]))


@pytest.mark.parametrize("name", ["Finnish header", "Finnish, spaced", "Polish initials"])
def test_an_edge_order_settles_an_unknown_header(name):
    typed = BOARDS["halves"]
    assert count(UNKNOWABLE[name](typed), edge_order="TBLR") == count(typed.plain)


@settings(max_examples=3 * settings.default.max_examples)
@given(
    st.integers(0, 10**6),
    st.sampled_from(
        [(3, 3, "halves"), (3, 3, "plain"), (3, 2, "plain"), (3, 3, "bordered"), (5, 3, "bordered")]
    ),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.data(),
)
def test_no_spelling_gives_another_count(seed, shape, line_end, encoding, data):
    *size, kind = shape
    typed = board(Random(seed), *size, bordered=kind == "bordered", halves=kind == "halves")
    values = {value for piece in typed.pieces for value in piece}
    assume(kind != "halves" or len(values) > 6)
    spellings = spellings_of(typed) | UNKNOWABLE
    text = spellings[data.draw(st.sampled_from(sorted(spellings)))](typed)
    with suppress(InputError):
        assert count(text.replace("\n", line_end).encode(encoding)) == count(typed.plain)
