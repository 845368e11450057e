import re
from dataclasses import replace
from random import Random

import pytest

from tabletop.puzzles import (
    GAME_NAMES,
    InputError,
    check_record,
    deal,
    load_material,
    parse_position,
    read_record,
)
from tabletop.puzzles.snap import read_puzzle
from tabletop.puzzles.snapshots import Options, read_deck
from tabletop.puzzles.snow_tails import load_course
from tests.puzzles.games import random_record, random_states
from tests.support import EXAMPLES, ROOT

SHORT = {"snapshots": Options(need=1, hand_size=3)}
each_game = pytest.mark.parametrize("game", GAME_NAMES)


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_a_sampled_state_gives_the_same_view_and_the_same_moves(game, seed):
    rng = Random(seed)
    for state in random_states(game, seed, 36):
        seat = rng.choice([state.to_move, rng.randrange(len(state.players))])
        view = state.view(seat)
        sample = view.sample_state(rng)
        assert vars(sample.view(seat)) == vars(state.view(seat))
        assert (sample.to_move, sample.scores) == (state.to_move, state.scores)
        if seat == state.to_move:
            assert list(sample.legal_moves()) == list(state.legal_moves())
        sample.play(rng.choice(sample.legal_moves()))


@each_game
def test_samples_of_a_position_differ_only_in_what_is_hidden(game):
    view = parse_position((EXAMPLES / f"{game}.position").read_text(), folder=EXAMPLES)
    first, again, second = (view.sample_state(Random(seed)) for seed in (1, 1, 2))
    assert first == again != second
    assert first.view(first.to_move) == second.view(second.to_move) == view


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_every_printed_move_can_be_typed_back(game, seed):
    rng = Random(seed)
    for state in random_states(game, seed, 14):
        view = state.view(state.to_move)
        moves = view.legal_moves()
        for move in rng.choices(moves, k=3):
            assert view.parse_move(view.move_text(move)) == move
            assert view.parse_move(view.describe(move)) == move
            assert view.parse_move(f"2. {view.describe(move)}") == move


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_a_view_reads_back_from_its_text_with_no_file(game, seed):
    for state in list(random_states(game, seed, 24))[::3]:
        view = state.view(state.to_move)
        if view.legal_moves()[0].to_json() == {"pass": True} and not view.hand:
            continue
        read = parse_position(view.to_text(), files={})
        assert read.to_text() == view.to_text()
        assert (read.hand, read.unseen) == (view.hand, view.unseen)
        assert len(read.legal_moves()) == len(view.legal_moves())
        if game in ("snapshots", "snow-tails"):
            assert read == view
            assert getattr(read, "others", None) == getattr(view, "others", None)


@pytest.mark.parametrize(
    ("game", "file"),
    [("snap", "dragons.tiles"), ("snapshots", "vacation.deck"), ("snow-tails", "bridge.course")],
)
def test_material_may_be_a_value_and_a_position_carries_it(game, file):
    read = {"snap": read_puzzle, "snapshots": read_deck, "snow-tails": load_course}[game]
    value = read(EXAMPLES / file)
    dealt = [
        deal(game, ["A", "B"], Random(3), material=each, options=SHORT.get(game))
        for each in (str(EXAMPLES / file), EXAMPLES / file, value, load_material(game, value))
    ]
    assert dealt[1:] == dealt[:-1]
    state = dealt[0].start()
    view = state.view(state.to_move)
    assert parse_position(view.to_text(), files={}).legal_moves() == view.legal_moves()
    with pytest.raises(InputError, match="the material is"):
        deal(game, ["A", "B"], Random(3), material=7)


@pytest.mark.parametrize(
    ("game", "key", "file"),
    [
        ("snap", "tiles", "dragons.tiles"),
        ("snapshots", "deck", "vacation.deck"),
        ("snow-tails", "course", "forest.course"),
    ],
)
def test_with_files_supplied_a_position_opens_none(game, key, file):
    state = deal(
        game, ["A", "B"], Random(3), material=EXAMPLES / file, options=SHORT.get(game)
    ).start()
    view = state.view(state.to_move)
    text = re.sub(rf"(?m)^({key}|card|seen):.*", "", view.to_text()) + f"{key}: {EXAMPLES / file}"
    with pytest.raises(InputError, match="not supplied"):
        parse_position(text, files={})
    files = {str(EXAMPLES / file): (EXAMPLES / file).read_bytes()}
    assert parse_position(text, files=files) == parse_position(text)


@each_game
def test_a_move_may_be_a_dictionary_as_in_a_record(game):
    record = random_record(game, 1)
    state = record.start()
    move = state.legal_moves()[0]
    assert state.play(move.to_json()) == state.play(move)
    assert record.with_moves(move.to_json()) == record.with_moves(move)
    for wrong, words in (({"lft": 1}, "unknown field"), ("5lr", "parse_move"), (3, "dictionary")):
        with pytest.raises(InputError, match=words):
            state.play(wrong)


@each_game
def test_values_show_briefly_in_a_notebook_even_when_illegal(game):
    record = read_record(EXAMPLES / f"{game}.json")
    state = record.replay()
    illegal = replace(record, moves=record.moves[:2] + record.moves[:1] * 9)
    assert not check_record(illegal).legal
    for value in (
        record,
        illegal,
        check_record(record),
        check_record(illegal),
        state,
        state.view(0),
    ):
        assert len(repr(value)) < 200
        assert value._repr_svg_().startswith("<svg")
    assert "after move" not in state.to_svg()
    assert replace(record, players=())._repr_svg_() is None


def test_no_generic_module_names_a_game():
    lists = {"catalog.py", "deal_types.py", "advisers.py"}
    folders = (ROOT / "puzzles", ROOT / "solver" / "play", ROOT / "cli" / "game")
    names = re.compile("|".join(f'"{name}"' for name in GAME_NAMES) + r"|puzzles\.(snap|snow)")
    paths = [path for folder in folders for path in folder.glob("*.py") if path.name not in lists]
    assert len(paths) > 30
    assert [path.name for path in paths if names.search(path.read_text())] == []
