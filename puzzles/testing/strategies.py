"""Hypothesis strategies for the five table games. They need the extra `testing`.

Games are steered toward scoring, blocks, reshuffles and each ending. They shrink to fewer moves
and players and to set-ups with no spare tile or card, and a failing test prints the record.
"""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, Unpack

try:
    from hypothesis import assume, note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    error.add_note("The strategies need Hypothesis: pip install hypothesis")
    raise

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snow_tails.components.cards import FULL_DECK
from tabletop.puzzles.testing.cases import Attempt, attempt, near_misses
from tabletop.puzzles.testing.generation import LONGEST_GAME, steered_game
from tabletop.puzzles.testing.machine import engine_machine
from tabletop.puzzles.testing.pins import Pins, pinned_scope
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import admits_move
from tabletop.puzzles.testing.simpler import without_spare_lines
from tabletop.puzzles.testing.snap.tiles import sample_tiles
from tabletop.puzzles.testing.snapshots.decks import REGIONS, sample_card
from tabletop.puzzles.testing.snow_tails.courses import random_course
from tabletop.puzzles.testing.stand_ins import MOST_STAND_INS, stand_ins
from tabletop.puzzles.typed_json import to_plain

__all__ = [
    "Pins",
    "courses",
    "engine_machine",
    "illegal_moves",
    "legal_moves",
    "records",
    "sled_decks",
    "states",
    "tile_sets",
    "trip_decks",
]

# A whole game takes thousands of random choices, more than Hypothesis will record.
# As bytes, a seed is not overwritten when Hypothesis copies one drawn integer onto another.
_SEEDS = st.binary(min_size=3, max_size=3)
_CARD_WEIGHTS = (5, 3, 1, 1)
_INDICES = st.integers(0, 9_999)
_ROUNDS_OF_MISSES = 6
_KEEPS_SPARES = st.booleans()
_STAND_INS = st.integers(0, 10 * MOST_STAND_INS)


def tile_sets(*, min_size: int = 13, max_size: int = 36) -> st.SearchStrategy[list[str]]:
    """Tile lines with segments, for `setup.tiles`. Thirteen are enough for any deal."""
    return st.builds(
        lambda count, seed: list(map(tile_line, sample_tiles(max_size, Random(seed))[:count])),
        st.integers(min_size, max_size),
        _SEEDS,
    )


def trip_decks(*, min_size: int = 1, max_size: int = 40) -> st.SearchStrategy[list[str]]:
    """SnapShots card lines, for `setup.deck`. Most decks keep to one region of the map."""
    return st.builds(
        lambda region, seeds: [
            f"C{index}: {sample_card(Random(seed), region, _CARD_WEIGHTS)}"
            for index, seed in enumerate(seeds)
        ],
        st.sampled_from(REGIONS),
        st.lists(_SEEDS, min_size=min_size, max_size=max_size),
    )


def sled_decks() -> st.SearchStrategy[list[int]]:
    """A sled's twenty cards, top first, for an entry of `setup.decks`."""
    return st.permutations(FULL_DECK)


def courses(*, max_pieces: int = 4) -> st.SearchStrategy[Any]:
    """Values for `setup.course`, with up to `max_pieces` between the start and the finish."""
    return st.builds(
        lambda pieces, seed: to_plain(random_course(Random(seed), pieces).spec),
        st.integers(1, max_pieces),
        _SEEDS,
    )


def records(
    game: str, *, max_moves: int = LONGEST_GAME, **pins: Unpack[Pins]
) -> st.SearchStrategy[Record]:
    """Legal records, cut short anywhere or played to the end."""
    return _records(_scope(game, max_moves, pins), max_moves)


def states(
    game: str, *, max_moves: int = LONGEST_GAME, **pins: Unpack[Pins]
) -> st.SearchStrategy[State[Any]]:
    """States that can be reached by legal play."""
    return records(game, max_moves=max_moves, **pins).map(Record.replay)


def legal_moves(
    game: str, *, max_moves: int = LONGEST_GAME, **pins: Unpack[Pins]
) -> st.SearchStrategy[Attempt]:
    """A legal move at the end of a record. Some have a block, or are not in canonical form."""
    return _attempts(_scope(game, max_moves, pins), max_moves, legal=True)


def illegal_moves(
    game: str, *, max_moves: int = LONGEST_GAME, **pins: Unpack[Pins]
) -> st.SearchStrategy[Attempt]:
    """A move that is nearly legal at the end of a record, with the rule that it breaks."""
    return _attempts(_scope(game, max_moves, pins), max_moves, legal=False)


@st.composite
def _records(draw: st.DrawFn, scope: Scope, max_moves: int) -> Record:
    record = _whole_game(scope, draw(_SEEDS), max_moves)
    # Lengths past the last move make finished games common, and still shrink one move at a time.
    record = draw(_starts(record, longest=len(record.moves) * 3 // 2))
    stand_in = draw(_STAND_INS)
    if record.moves:
        last = Attempt(replace(record, moves=record.moves[:-1]), record.moves[-1])
        record = _or_a_stand_in(last, scope, stand_in).record
    keeps_spares = draw(_KEEPS_SPARES) or scope.material is not None
    return _noted(record if keeps_spares else without_spare_lines(record))


@st.composite
def _attempts(draw: st.DrawFn, scope: Scope, max_moves: int, *, legal: bool) -> Attempt:
    seed = draw(_SEEDS)
    record = _whole_game(scope, seed, max_moves)
    record = draw(_starts(record, longest=max(0, len(record.moves) - legal)))
    # Drawn from all kinds, so that the same draw means the same rule in a shorter game.
    names = ("listed", "unlisted") if legal else game_named(scope.game).rules
    first = draw(st.integers(0, len(names) - 1))
    kinds = _attempts_by_kind(record, scope, Random(seed), names[first], legal=legal)
    assume(kinds)
    kind = next(name for name in (*names[first:], *names, *kinds) if name in kinds)
    # `sampled_from` draws nothing from a list of one, and such a game would seem the simplest.
    chosen = kinds[kind][draw(_INDICES) % len(kinds[kind])]
    chosen = _or_a_stand_in(chosen, scope, draw(_STAND_INS))
    if not draw(_KEEPS_SPARES) and scope.material is None:
        before = replace(without_spare_lines(chosen.record), moves=chosen.before.moves)
        chosen = attempt(before, before.replay(), chosen.move)
    _noted(chosen.record)
    return chosen


def _or_a_stand_in(original: Attempt, scope: Scope, number: int) -> Attempt:
    others = stand_ins(scope, original) if number < MOST_STAND_INS else []
    return others[number] if number < len(others) else original


def _attempts_by_kind(
    record: Record, scope: Scope, rng: Random, wanted: str, *, legal: bool
) -> dict[str, list[Attempt]]:
    """One round of near misses may lack the wanted kind by chance, and shrinking would stall."""
    state = record.replay()
    kinds: dict[str, list[Attempt]] = {}
    for move in state.legal_moves() if legal else ():
        if admits_move(scope, state, move):
            kinds.setdefault("listed", []).append(Attempt(record, move))
    for _ in range(_ROUNDS_OF_MISSES):
        for miss in near_misses(record, state, rng):
            if legal == (miss.rule is None) and admits_move(scope, state, miss.move):
                kinds.setdefault(miss.rule or "unlisted", []).append(miss)
        if wanted in kinds:
            break
    return kinds


def _starts(record: Record, longest: int) -> st.SearchStrategy[Record]:
    lengths = st.integers(0, longest)
    return lengths.map(lambda length: replace(record, moves=record.moves[:length]))


@lru_cache(maxsize=256)
def _whole_game(scope: Scope, seed: bytes, max_moves: int) -> Record:
    """Shrinking asks for the same game again and again."""
    return steered_game(scope, Random(seed), max_moves)[0]


def _noted(record: Record) -> Record:
    note(record.to_text())
    return record


def _scope(game: str, max_moves: int, pins: Pins) -> Scope:
    if max_moves < 0:
        raise InputError(f"max_moves must be 0 or more, not {max_moves}")
    return pinned_scope(game, pins)
