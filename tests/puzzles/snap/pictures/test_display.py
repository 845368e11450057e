from random import Random
from xml.etree import ElementTree

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.formats.typed_moves import move_text, typed_move
from tabletop.puzzles.snap.pictures.display import (
    state_drawing,
    state_picture,
    view_drawing,
    view_picture,
)
from tabletop.puzzles.testing.generation import steered_game
from tests.puzzles.snap.rules.building import blanks, move, play

START = play("snap", ["E .....R 6t", *blanks(2), "X1 tiger", "X2 tiger", "X3 tiger", "H ..R... 3h"])


@pytest.mark.parametrize("game", ["snap", "double-snap", "dragon-parade"])
def test_every_move_reads_back_from_its_text(game):
    for seed in range(4):
        for state in steered_game(game, Random(seed), 12)[1]:
            for each in state.legal_moves()[::3]:
                assert typed_move(state.mover, move_text(state.mover, each)) == each


@pytest.mark.parametrize("text", ["E 2 0 0", "e 2,0,0", " E  2, 0  0 ", "e 2 0 0°"])
def test_a_move_may_be_typed_loosely(text):
    assert typed_move(START.mover, text) == move("E 2 0 0")


def test_the_name_and_rotation_may_be_left_out_where_they_are_plain():
    view = play("snap", ["H ...RR. 4h 5h", "E RR.... 1t 2t"], draw_one=True).mover
    assert {typed_move(view, text) for text in ("0 1", "0 1 0", "E 0 1")} == {move("E 0 1 0")}
    with pytest.raises(InputError, match="with rotation 0 or 90 or 180 or 270; add one"):
        typed_move(START.mover, "B1 0 1")
    with pytest.raises(InputError, match="in no rotation"):
        typed_move(START.mover, "B1 9 9")


def test_a_gift_names_its_receiver():
    view = play("double-snap", blanks(6), players=3).mover
    assert typed_move(view, "0 0 0 GIVE to b").give_to == 1
    with pytest.raises(InputError, match="to Ben or Cy"):
        typed_move(view, "0 0 0 give Di")


def test_a_view_shows_only_its_own_hand_and_a_state_all():
    assert "B1" in view_picture(START.mover).plain
    assert "X1" not in view_picture(START.mover).plain + view_drawing(START.mover).to_text()
    assert "X1" in state_picture(START).plain


def test_moves_are_marked_unless_they_overlap():
    text = view_picture(START.mover, [move("B1 0 1 0"), move("B2 0 1 90"), move("E 2 0 0")]).plain
    assert "[1]B1" in text
    assert "[3]E" in text
    assert "Move 2 is not drawn, since it overlaps move 1." in text


def test_a_name_stays_text():
    name = "<b>&\x1b"
    state = play("snap", [f'"{name}" ......', "T tiger"], draw_one=True)
    assert "\x1b" not in state_picture(state).plain
    words = "".join(ElementTree.fromstring(state_drawing([state]).to_text()).itertext())
    assert "<b>&\\x1b" in words
