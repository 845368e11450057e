import pickle
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tabletop.puzzles import read_position
from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.dealing import deal
from tabletop.puzzles.snap.rules.moves import PASS
from tabletop.solver.play.advice import advise
from tabletop.solver.play.bots import bot_move
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.result import EngineError
from tabletop.solver.settings import Settings
from tabletop.solver.snap_advice import adviser as table_advice
from tests.puzzles.snap.rules.hidden import with_hidden_tiles_shuffled
from tests.support import EXAMPLES, run, run_json


def shuffled(cards, rng):
    return tuple(rng.sample(cards, len(cards)))


def with_hidden_trip_cards_shuffled(state, player, rng):
    others = [each for seat, each in enumerate(state.travelers) if seat != player]
    pool = list(shuffled([*state.deck, *(card for each in others for card in each.hand)], rng))
    travelers = tuple(
        replace(each, hand=tuple(pool.pop() for _ in each.hand)) if each in others else each
        for each in state.travelers
    )
    return replace(state, travelers=travelers, deck=tuple(pool))


def with_hidden_dog_cards_shuffled(race, player, rng):
    sleds = []
    for seat, sled in enumerate(race.sleds):
        known = sled.hand if seat == player else ()
        pool = known + shuffled(sled.hand[len(known) :] + sled.deck, rng)
        hand, deck = tuple(sorted(pool[: len(sled.hand)])), pool[len(sled.hand) :]
        sleds.append(replace(sled, hand=hand, deck=deck, first_deck=shuffled(sled.first_deck, rng)))
    return replace(race, sleds=tuple(sleds))


SHUFFLERS = {
    "snapshots": with_hidden_trip_cards_shuffled,
    "snow-tails": with_hidden_dog_cards_shuffled,
}


@pytest.mark.parametrize("game", GAME_NAMES)
@settings(max_examples=settings.default.max_examples // 8)
@given(seed=st.integers(0, 2**32), length=st.integers(0, 6))
def test_shuffling_the_hidden_cards_leaves_advice_unchanged(game, seed, length):
    rng = Random(seed)
    state = deal(game, ["Ann", "Ben"], rng).start()
    for _ in range(length):
        state = state.play(bot_move("greedy", state.view(state.to_move), rng))
        assume(state.outcome is None)
    player = state.to_move
    other = SHUFFLERS.get(game, with_hidden_tiles_shuffled)(state, player, rng)
    assert other != state
    first, second = (advise(each.view(player), Settings(workers=1)) for each in (state, other))
    assert first.status == "estimate"
    assert first.answer == second.answer
    state.play(first.answer[0].move)


def test_illegal_advice_is_never_given(monkeypatch):
    monkeypatch.setattr(table_advice, "suggest", lambda view, budget: [Suggestion(PASS)])
    with pytest.raises(EngineError):
        advise(deal("double-snap", ["Ann", "Ben"], Random(0)).start().view(0))


def test_a_safer_choice_comes_into_sight_with_its_reason(monkeypatch):
    def suggest(view, budget):
        *ordinary, last = view.legal_moves()[:6]
        return [
            *map(Suggestion, ordinary),
            Suggestion(last, why="it gives nothing away", safer=True),
        ]

    monkeypatch.setattr(table_advice, "suggest", suggest)
    position = EXAMPLES / "snap.position"
    result = pickle.loads(pickle.dumps(advise(read_position(position), top=3)))
    printed = run_json("game", "advise", position)[1]
    assert printed | {"seconds": 0} == result.to_json() | {"seconds": 0}
    assert [each.get("safer") for each in printed["suggestions"]] == [None, None, True]
    assert result.answer.rows()[2]["why"] == printed["suggestions"][2]["why"]
    lines = "the safer choice: no estimate\n   it gives nothing away"
    assert lines in run("game", "advise", position).stdout
    assert result.to_svg() == result.answer.view.to_svg([each.move for each in result.answer])
