from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails import Move
from tabletop.puzzles.snow_tails.formats.typed_moves import move_text, typed_move
from tabletop.puzzles.snow_tails.pictures import display
from tabletop.puzzles.testing.generation import steered_game
from tests.puzzles.snow_tails.races import STRAIGHTS, race_of, record_of

VIEW = race_of(STRAIGHTS, {"at": "1/2.0"}).view(0)


@pytest.mark.parametrize("seed", range(8))
def test_any_race_can_be_pictured_and_its_moves_typed(seed):
    rng = Random(seed)
    record, states = steered_game("snow-tails", rng, 25)
    drawn = "".join(ElementTree.fromstring(display.state_drawing(states).to_text()).itertext())
    for name in record.players:
        assert name in drawn
        assert name in display.state_picture(states[-1]).plain
    race = rng.choice(states[:-1])
    view = race.view(race.to_move)
    moves = view.legal_moves()
    assert [typed_move(view, move_text(view, move)) for move in moves] == moves
    assert display.view_picture(view, moves[:3]).plain.count("@") == 2
    assert view.describe(moves[0]) in display.view_drawing(view, moves[:3]).to_text()
    assert "You" in display.view_picture(states[-1].view(0)).plain


def test_the_picture_puts_sleds_and_moves_on_their_spaces():
    view = replace(VIEW, rivals=frozenset([VIEW.course.space_named("1/4.1")]))
    rows = display.view_picture(view, [Move(left=4, path="FLFF")]).plain.splitlines()
    assert [row[:13] for row in rows[1:6]] == [
        "| . . . . . .",
        "| . . * * 1 .",
        "| @ * . . . .",
        "| . . . . . .",
        "| . B . . . .",
    ]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("3l", Move(left=3, path="FFF")),
        (" 3 B + ", Move(brake=3, path="FFF", bonus=True)),
        ("4r frff", Move(right=4, path="FRFF")),
        ("4r 1/3.4", Move(right=4, path="RFFF")),
        ("5lr FF discard 4, 1", Move(5, 5, path="FF", discard=(1, 4))),
    ],
)
def test_short_forms_are_filled_in(text, move):
    assert typed_move(VIEW, text) == move


@pytest.mark.parametrize(
    ("at", "text", "message"),
    [
        ("1/2.0", "3ll", "not a move"),
        ("1/2.0", "faster", "not a move"),
        ("1/2.0", "4r 1/0.0", "cannot end on '1/0.0': RFFF to 1/3.4"),
        ("1/4.0", "4r", "say which way: R to 1/4.0, FR to 1/4.1"),
    ],
)
def test_an_unclear_move_says_what_is_possible(at, text, message):
    with pytest.raises(InputError, match=message):
        typed_move(race_of(STRAIGHTS, {"at": at}).view(0), text)


def test_each_rival_has_its_seats_letter_and_labels_can_be_found():
    view = replace(record_of(slots=(1, 2, 3)), players=("Ann", "Ben", "Cy")).start().view(1)
    lines = view.course.to_terminal(labels=True, view=view).plain.splitlines()
    assert [line.split()[1] for line in lines[1:6]] == ["A", "@", "C", "3.0", "4.0"]
    assert [line[:15] for line in lines[-2:]] == ["A Ann: at 0/0.0", "C Cy: at 0/2.0;"]
    page = ElementTree.fromstring(view.course.to_svg(view=view, data_spaces=True))
    assert {"A", "@", "C"} <= {node.text for node in page.iterfind(".//{*}text")}
    assert page.find(".//*[@data-space='1/2.3']") is not None


def test_names_stay_text():
    race = replace(record_of(), players=("<b>[red]\x1b[2J",)).start()
    assert "<b>[red]\\x1b[2J" in display.state_picture(race).plain
    tree = ElementTree.fromstring(display.state_drawing([race]).to_text())
    assert "<b>[red]\\x1b[2J" in "".join(tree.itertext())
