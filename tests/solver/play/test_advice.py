from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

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
