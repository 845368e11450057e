"""Short games that stand in for a long one while Hypothesis shrinks it.

Hypothesis lowers the numbers that it drew, but a game's seed says nothing of its size. So it is
offered short games that end in the same kind of move, and keeps the first on which the test fails.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.cases import Attempt, near_misses
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.testing.generation import steered_game
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import admits_move
from tabletop.puzzles.typed_json import to_plain

MOST_STAND_INS = 12

_GAMES_OF_A_SIZE = 16
_LONGEST = 4


class _Ending(NamedTuple):
    attempt: Attempt
    traits: frozenset[str]
    """The options that are set, and the features of a legal move."""


def stand_ins(scope: Scope, original: Attempt) -> list[Attempt]:
    """Smaller attempts that break the same rule, or none, the smallest first."""
    if _size(original) <= (0, game_named(scope.game).player_counts[0]):
        return []
    traits = _ending(original, original.before.replay()).traits
    smaller = [
        each
        for each in _short_endings(scope, legal=original.rule is None)
        if each.attempt.rule == original.rule and _size(each.attempt) < _size(original)
    ]
    chosen: dict[int, Attempt] = {}
    # The fault may lie in all the traits together, in any one, or in the size alone.
    groups = [
        [each for each in smaller if each.traits >= wanted]
        for wanted in (traits, *({trait} for trait in sorted(traits)))
    ]
    sizes = sorted({_size(each.attempt) for each in smaller})
    groups += [[each for each in smaller if _size(each.attempt) == size] for size in sizes]
    for rank in range(MOST_STAND_INS):
        for group in groups:
            if rank < len(group) and len(chosen) < MOST_STAND_INS:
                chosen[id(group[rank])] = group[rank].attempt
    return sorted(chosen.values(), key=_size)


def _size(attempt: Attempt) -> tuple[int, int]:
    return len(attempt.before.moves), len(attempt.before.players)


@lru_cache(maxsize=16)
def _short_endings(scope: Scope, *, legal: bool) -> list[_Ending]:
    endings = []
    for record, states in _short_games(scope):
        for made, state in enumerate(states[:_LONGEST]):
            before = replace(record, moves=record.moves[:made])
            if legal:
                attempts = [Attempt(before, move) for move in record.moves[made : made + 1]]
            else:
                misses = near_misses(before, state, Random(made))
                attempts = list({each.rule: each for each in misses if each.rule}.values())
            endings += [_ending(a, state) for a in attempts if admits_move(scope, state, a.move)]
    return sorted(endings, key=lambda each: _size(each.attempt))


@lru_cache(maxsize=8)
def _short_games(scope: Scope) -> list[tuple[Record, list[State[Any]]]]:
    def games() -> Iterator[tuple[Record, list[State[Any]]]]:
        counts = [scope.players] if scope.players else game_named(scope.game).player_counts[:2]
        for players in counts:
            with suppress(InputError):  # The pins may not suit that many players.
                for seed in range(_GAMES_OF_A_SIZE):
                    yield steered_game(replace(scope, players=players), Random(seed), _LONGEST)

    return list(games())


def _ending(attempt: Attempt, state: State[Any]) -> _Ending:
    traits = set(to_plain(attempt.before.options))
    if attempt.rule is None:
        dealer = dealer_for(attempt.before.game)
        traits.update(dealer.features_of(state, attempt.move, state.play(attempt.move)))
    return _Ending(attempt, frozenset(traits))
