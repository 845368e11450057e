from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.positions import parse_position, read_position
from tabletop.puzzles.snap.formats.layouts import placement_text
from tabletop.puzzles.testing.generation import steered_game
from tabletop.puzzles.typed_json import to_plain
from tests.support import EXAMPLES

TILES = """
H ..R... 3h
M ..R..R 36
E .....R 6t
"Red head" .....R 6h
T tiger
B1 ......
B2 ......
"""
SNAP = "game: snap\ntiles: my.tiles\nH 0 0 0\nM 2 0 0\nhand: E T\n"


@pytest.fixture
def parse(tmp_path):
    (tmp_path / "my.tiles").write_text(TILES)
    return lambda text: parse_position(text, "now.position", tmp_path)


def test_a_position_gives_the_table_the_hand_and_the_rest(parse):
    view = parse(SNAP)
    assert [at.tile for _, at in view.table.laid] == ["H", "M"]
    assert [tile.name for tile in view.hand] == ["E", "T"]
    assert [tile.name for tile in view.unseen] == ["B1", "B2", "Red head"]
    assert (view.hand_sizes, view.stack_size) == ((2, 3), 0)
    assert parse(SNAP + "players: 3").hand_sizes == (2, 2, 1)


@pytest.mark.parametrize(
    "text",
    [
        SNAP.replace("\n", "\r\n"),
        SNAP.upper().replace("MY.TILES", "my.tiles"),
        SNAP.replace(": ", "\t").replace(" ", "\t"),
        SNAP.replace(": ", ";").replace(" ", ";"),
        SNAP.replace(": ", ",").replace(" ", ","),
        SNAP.replace("hand: E T", 'hand,"E, T"'),
        SNAP.replace(" ", "\u00a0"),
        SNAP.replace("H 0 0 0", "table:\nh 0,0,0").replace("M 2", "table: M 2"),
        "Friday night, at Ann's, round 3\nGame of the week\n\n" + SNAP,
        SNAP.replace("H 0 0 0", "Tile,X,Y,Rotation\nH,0,0,0"),
        SNAP + "options: none",
        SNAP + "options: draw_one = no",
        "# Friday\n\n" + SNAP.replace("E T", "e, t  # mine"),
    ],
)
def test_ordinary_variations_read_alike(parse, text):
    assert parse(text) == parse(SNAP)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_title_may_stand_above_any_position(game):
    folder = EXAMPLES
    text = (folder / f"{game}.position").read_text()
    plain, titled = (parse_position(title + text, "", folder) for title in ("", "Our Friday\n"))
    assert titled.legal_moves() == plain.legal_moves()


def test_a_color_may_be_typed_as_its_name(parse, tmp_path):
    plain = parse(SNAP)
    (tmp_path / "my.tiles").write_text(TILES.replace("..R..R", "[. . red . . Red]"))
    assert parse(SNAP) == plain


@pytest.mark.parametrize("hand", ['"Red head" T', "red head, T"])
def test_a_name_may_hold_a_space(parse, hand):
    assert [tile.name for tile in parse(SNAP.replace("E T", hand)).hand] == ["Red head", "T"]


DOUBLE = SNAP.replace("snap", "double-snap").replace("E T", "T")
PARADE = SNAP.replace("snap", "dragon-parade").replace("E T", "T")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SNAP.replace("game: snap", ""), "needs a line such as 'game: snap'"),
        (SNAP.replace("snap", "snapp"), "line 1: unknown game 'snapp'; did you mean 'snap'"),
        (SNAP + "game: snap", "line 6: the game is already given in line 1"),
        (SNAP.replace("tiles: my.tiles", ""), "tiles: built-in"),
        (SNAP.replace("my.tiles", "no.tiles"), "no.tiles: cannot be read"),
        (SNAP.replace("hand", "hands"), "line 5: unknown key 'hands'"),
        (SNAP + "colors: R G", "unknown key 'colors'"),
        (SNAP + "hand: B1", "hand is already given in line 5"),
        (SNAP + "B1 0 1", "line 6: expected"),
        (SNAP + "B1 0 l 0", "line 6: y must be a whole number"),
        (SNAP + "B1 1 0 0", "line 6: B1 overlaps H"),
        (SNAP + "B1 4 0 0", "line 6: B1's blank edge meets M's red edge"),
        (SNAP + "B1 9 9 0", "line 6: B1 is not joined"),
        (SNAP + "B3 0 1 0", "line 6: unknown tile 'B3'"),
        (SNAP + "T 0 1 0", "'T' is listed twice"),
        (SNAP.replace("E T", "E T B1 B2"), "1 to 3 tiles, not 4"),
        (SNAP + "options: draw_one", "the one tile that is turned up"),
        (SNAP + "options: heads_only", "unknown option 'heads_only'"),
        (SNAP + "players: 5", "2 to 4 players"),
        (SNAP.replace("H 0 0 0\nM 2 0 0", ""), "the table is empty"),
        (DOUBLE, "tiles-left: 9 11"),
        (DOUBLE + "tiles left: 3 3", "dealt 6 tiles of this set, but the table has 2 and these"),
        (DOUBLE + "tiles left,2,1,", "line 6: 2 players are dealt 6 tiles"),
        (DOUBLE + "tiles left,2,,2", "line 6: tiles-left has an empty cell"),
        (PARADE + "colors,,R,G", "line 6: colors has an empty cell"),
        ((PARADE + "colors R  G").replace(" ", "\t"), "line 6: colors has an empty cell"),
        ("B1 0 1\n" + SNAP, "line 1: expected"),
        ("playres,3\n" + SNAP, "line 1: expected"),
        ("players many\n" + SNAP, "line 1: players must be a whole number"),
        (SNAP + "Friday night", "line 6: expected"),
        (DOUBLE + "tiles left: 3 0", "has won"),
        (DOUBLE + "tiles left: 2 2\nRed head 4 0 0", "closed but not complete"),
        (PARADE + "colors: red R", "two players are red"),
    ],
)
def test_a_fault_is_named_with_its_line(parse, text, words):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert str(caught.value).startswith("now.position")
    assert words in str(caught.value)


@pytest.mark.parametrize("game", ["snap", "double-snap", "dragon-parade"])
@given(seed=st.integers(0, 2**32), length=st.integers(0, 10))
def test_a_typed_up_game_offers_the_moves_of_its_record(tmp_path_factory, game, seed, length):
    rng = Random(seed)
    record, states = steered_game(game, rng, length)
    playing = [state for state in states if state.outcome is None and state.mover.hand]
    assume(playing)
    state = playing[-1]
    seen = state.mover
    turned = [(seen.seat + step) % len(seen.players) for step in range(len(seen.players))]
    lines = [placement_text(at) for _, at in seen.table.laid]
    lines += [f"game: {game}", "tiles: set.tiles", f"hand: {' '.join(t.name for t in seen.hand)}"]
    lines.append(f"options: {' '.join(to_plain(record.options))}")
    if game == "double-snap":
        lines.append(f"tiles left: {' '.join(str(state.scores[seat]) for seat in turned)}")
    elif game == "dragon-parade":
        lines.append(f"colors: {' '.join(state.colors[seat] for seat in turned)}")
    folder = tmp_path_factory.mktemp("position")
    (folder / "set.tiles").write_text("\n".join(record.setup.tiles))
    (folder / "p").write_text("\n".join(rng.sample(lines, len(lines))))
    typed = read_position(folder / "p")
    assert typed.unseen == seen.unseen
    places = [[move.placement for move in each.legal_moves()] for each in (typed, seen)]
    assert places[0] == places[1]
