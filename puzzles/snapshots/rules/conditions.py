"""Conditions on a solo trip, and the referee's check of them: one function for each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import NAMES, neighbors, parse_spaces
from tabletop.puzzles.snapshots.components.cards import Card, Ticket, comma_list
from tabletop.puzzles.snapshots.rules.checks import Traveler, Turn, checked_turn
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.words import counted

_SMALL_WORD = re.compile(r"(?:^[Ii]n|(?<=\s)[Oo]r)(?=\s+[A-Za-z])")


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """What a trip must meet beyond the rules. All that are given must hold."""

    avoid: frozenset[str] = frozenset()
    """No move leads to one of these spaces, and no train passes through one."""
    end: frozenset[str] = frozenset()
    """If there are any, the trip goes on until a turn ends in one of them."""
    returns: bool = False
    """The trip goes on until a turn ends where it began."""
    in_order: bool = False
    """The attractions that are played are played in the order of the cards."""
    within: int | None = None
    """The most turns. The trip then plays as many attractions as it can, and at least one."""

    def __post_init__(self) -> None:
        for field, place in (("avoid", "the states to avoid"), ("end", "the states to end in")):
            try:
                given = getattr(self, field) or ()
                texts = map(_without_english, [given] if isinstance(given, str) else given)
                object.__setattr__(self, field, parse_spaces(texts))
            except InputError as error:
                raise error.within("", place) from None
        if self.within is not None and self.within < 0:
            raise InputError(f"a trip cannot be within {self.within} turns")

    def in_words(self) -> dict[str, str]:
        """Each condition that is given, by its name, such as `{"avoid": "avoid AZ,NV"}`."""
        phrases = {
            "avoid": self.avoid and f"avoid {comma_list(self.avoid)}",
            "end": self.end and f"end in {comma_list(self.end)}",
            "return": self.returns and "return to the start",
            "in-order": self.in_order and "play in-order",
            "within": self.within is not None and f"finish within {counted(self.within, 'turn')}",
        }
        return {name: phrase for name, phrase in phrases.items() if isinstance(phrase, str)}


def only(conditions: Conditions, names: Iterable[str]) -> Conditions:
    """The conditions with these names, as `in_words` has them, and no others."""
    kept = {name.replace("-", "_").replace("return", "returns") for name in names}
    return Conditions(**{field: getattr(conditions, field) for field in kept})


def may_end_in(conditions: Conditions, start: str, space: str) -> bool:
    """Whether a trip from `start` may have its last turn end in `space`."""
    listed = not conditions.end or space in conditions.end
    return listed and (space == start or not conditions.returns)


def may_travel(
    conditions: Conditions, origin: str, end: str, ticket: Ticket | None, four_corners: bool
) -> bool:
    """Whether a move that the rules allow also keeps out of the avoided spaces."""
    if conditions.avoid and ticket is not None and ticket.vehicle == "train":
        way = _by_rail(origin, conditions.avoid, four_corners).get(end)
        return way is not None and len(way) <= ticket.length
    return end not in conditions.avoid


def way_of(
    conditions: Conditions, origin: str, end: str, ticket: Ticket | None, four_corners: bool
) -> tuple[str, ...]:
    """A move's origin and end, with the spaces between for a train that has some to avoid."""
    if conditions.avoid and ticket is not None and ticket.vehicle == "train":
        return origin, *_by_rail(origin, conditions.avoid, four_corners).get(end, (end,))
    return origin, end


def check_trip(record: Record, onward: Sequence[Move], conditions: Conditions) -> Traveler:
    """Replay a solo game, and the moves that go on from its win. Returns the traveler at the end.

    Raises `IllegalMoveError` for a broken rule or condition.
    """
    state = record.start()
    assert isinstance(state, TripState)
    first, corners = state.travelers[0], state.options.four_corners
    cards, turns = first.hand + state.deck, []
    for move in record.moves:
        state = state.play(move)
        assert state.last_turn is not None
        turns.append(state.last_turn)
    if state.outcome is None or not state.outcome.winners:
        raise IllegalMoveError("trip.need", "the trip ends before enough attractions are played")
    traveler = state.travelers[0]
    for move in onward:
        turns.append(checked_turn(move, [traveler], 0, corners))
        traveler = _gone_on(traveler, move, conditions)
    _check_avoid(turns, conditions, corners)
    _check_end(first.space, traveler.space, conditions)
    _check_order(traveler.played, cards, conditions)
    _check_within(len(turns), conditions)
    return traveler


def _without_english(text: str) -> str:
    """Drop the small words of `in TX or FL`, which mean neither Indiana nor Oregon."""
    for word in _SMALL_WORD.findall(text.strip()):
        if text.islower() or not word.islower():
            state = word.upper()
            raise InputError(
                f"{quoted(word)} could mean {NAMES[state]}; write {state} if so, or else omit it"
            )
    return _SMALL_WORD.sub(",", text.strip())


def _gone_on(traveler: Traveler, move: Move, conditions: Conditions) -> Traveler:
    """After the win the traveler only moves, with the tickets that are left."""
    if move.visit or not (conditions.end or conditions.returns):
        raise IllegalMoveError("trip.end", "after the win, a trip only travels to its end")
    space = ends_at(move, traveler.space, {card.name: card for card in traveler.hand})
    hand = tuple(card for card in traveler.hand if card.name != move.ticket)
    return replace(traveler, space=space, hand=hand)


def _check_avoid(turns: Sequence[Turn], conditions: Conditions, four_corners: bool) -> None:
    for turn in turns:
        end = turn.move.destination(turn.origin)
        if not may_travel(conditions, turn.origin, end, turn.ticket, four_corners):
            reason = f"the way from {NAMES[turn.origin]} to {NAMES[end]} enters an avoided space"
            raise IllegalMoveError("trip.avoid", reason)


def _check_end(start: str, space: str, conditions: Conditions) -> None:
    if not may_end_in(conditions, start, space):
        raise IllegalMoveError("trip.end", f"the trip may not end in {NAMES[space]}")


def _check_order(played: Sequence[str], cards: Sequence[Card], conditions: Conditions) -> None:
    if conditions.in_order and list(played) != [c.name for c in cards if c.name in played]:
        raise IllegalMoveError("trip.in-order", "the attractions are played out of order")


def _check_within(turns: int, conditions: Conditions) -> None:
    if conditions.within is not None and turns > conditions.within:
        raise IllegalMoveError("trip.within", f"{turns} turns are more than {conditions.within}")


@lru_cache(maxsize=1024)
def _by_rail(origin: str, avoid: frozenset[str], four_corners: bool) -> dict[str, tuple[str, ...]]:
    """For each space, those entered on a shortest way to it that enters no avoided one."""
    ways: dict[str, tuple[str, ...]] = {origin: ()}
    queue = [origin]
    for space in queue:
        for other in neighbors(space, four_corners):
            if other not in ways and other not in avoid:
                ways[other] = (*ways[space], other)
                queue.append(other)
    return ways
