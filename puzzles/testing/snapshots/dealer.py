"""Deals and steers test games toward every rule, option, ending and corner of the map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from msgspec import structs

from tabletop.puzzles.game import State
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import (
    ALASKA_ROAD,
    HAWAII,
    SPACES,
    distances,
    neighbors,
)
from tabletop.puzzles.snapshots.components.cards import AirportClosed, Attraction, Ticket, Weather
from tabletop.puzzles.snapshots.rules.checks import Turn
from tabletop.puzzles.snapshots.rules.moves import Block, Move, Setup
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.snapshots.rules.view import moves_from
from tabletop.puzzles.testing.dealer import CaseDealer
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.snapshots.decks import features_of_card, sample_deal

_CORNERS = ({"AZ", "CO"}, {"NM", "UT"})
_MISSES_OF_A_KIND = 3
_NEEDS = {
    "four-corners": ("four_corners",),
    "round-trip-visit": ("round-trip",),
    "weather-stops-win": ("weather",),
    "weather-on-round-trip": ("weather", "round-trip-visit"),
    "airport-closed": ("plane",),
    "airport-keeps-attraction": ("airport-closed",),
    "train-to-alaska-road": ("train",),
    "forced-stay": ("hawaii",),
}
_VEHICLES, _BLOCKS = ("train", "plane", "boat"), ("weather", "airport-closed")
_NEEDS_ONE_OF = {
    "trip.ticket": _VEHICLES,
    "limited-ticket": _VEHICLES,
    "round-trip": _VEHICLES,
    "hawaii": ("plane", "boat"),
    "trip.block": _BLOCKS,
    "both-draw": _BLOCKS,
}
_MOVE_FIELDS = {"ticket": "trip.ticket", "blocked_by": "trip.block"}


class TripDealer(CaseDealer[Move]):
    """Most games are short and crowded into one region, so that cards meet."""

    features = (
        "train",
        "plane",
        "boat",
        "limited-ticket",
        "round-trip",
        "round-trip-visit",
        "stay-to-visit",
        "forced-stay",
        "spanning-attraction",
        "weather",
        "weather-stops-win",
        "weather-on-round-trip",
        "airport-closed",
        "airport-keeps-attraction",
        "both-draw",
        "deck-runs-out",
        "alaska-road",
        "train-to-alaska-road",
        "alaska",
        "hawaii",
        "four-corners",
    )
    needs = _NEEDS
    needs_one_of = _NEEDS_ONE_OF
    move_fields = _MOVE_FIELDS

    def deal(self, rng: Random, scope: Scope) -> Record:
        return sample_deal(rng, scope)

    def carried(self, record: Record) -> set[str]:
        assert isinstance(record.setup, Setup)
        return {feature for line in record.setup.deck for feature in features_of_card(line)}

    def steer(self, state: State[Move], rng: Random) -> Move:
        assert isinstance(state, TripState)
        groups: dict[tuple[str, bool], list[Move]] = {}
        for move in state.legal_moves():
            groups.setdefault((move.ticket, bool(move.visit)), []).append(move)
        moves = rng.choices(list(groups.values()), [1 + 7 * visits for _, visits in groups])[0]
        move = rng.choices(moves, [_appeal(state, move) for move in moves])[0]
        blocks = state.blocked_forms(move)
        return rng.choice(blocks)[1] if blocks and rng.random() < 0.6 else move

    def near_misses(self, state: State[Move], rng: Random) -> Sequence[Move]:
        assert isinstance(state, TripState)
        own = state.travelers[state.mover]
        legal = moves_from(own.space, own.hand, state.options.four_corners)
        misses = [Move(stay=True)]
        for kind in (_drives, _rides, _wrong_cards, _visits, _blocks):
            options = list(kind(state, legal, rng))
            misses += rng.sample(options, min(len(options), _MISSES_OF_A_KIND))
        return list(dict.fromkeys(misses))

    def features_of(self, before: State[Move], move: Move, after: State[Move]) -> list[str]:
        assert isinstance(before, TripState)
        assert isinstance(after, TripState)
        assert after.last_turn is not None
        shown = _travel_features(after.last_turn) | _card_features(before, after.last_turn)
        shown["deck-runs-out"] = bool(before.deck) and not after.deck
        return [feature for feature in self.features if shown[feature]]

    def spoil(self, record: Record, rng: Random) -> Record | None:
        assert isinstance(record.setup, Setup)
        if len(record.players) == 1:
            return None
        space = rng.choice([HAWAII, HAWAII, ALASKA_ROAD])
        spaces = ["OR"] * len(record.players)
        spaces[rng.randrange(len(spaces))] = space
        start = space if rng.random() < 0.5 else tuple(spaces)
        return replace(record, setup=Setup(start, record.setup.deck), moves=())


def _appeal(state: TripState, move: Move) -> float:
    """Odd corners appeal, and so does getting nearer to a space where a card can be played."""
    own, corners = state.travelers[state.mover], state.options.four_corners
    space = move.destination(own.space)
    drives = distances(space, corners)
    goals = [card.states for card in own.hand if isinstance(card, Attraction)]
    goals += [
        frozenset(origin for origin in drives if card.destinations(origin, corners))
        for card in own.hand
        if isinstance(card, Ticket) and move.drive and not goals
    ]
    nearest = min((drives[goal] for states in goals for goal in states & set(drives)), default=0)
    odd = space in (ALASKA_ROAD, "AK", HAWAII) or {space, own.space} in _CORNERS
    return (6 if odd else 1) / 4.0**nearest


def _drives(state: TripState, _legal: Sequence[Move], rng: Random) -> Iterator[Move]:
    space = state.travelers[state.mover].space
    two_away = [other for other, drives in distances(space, False).items() if drives == 2]
    across_water = {"IL": "MI", "MI": "MN", "MN": "MI", "NY": "RI", "RI": "NY", "CA": HAWAII}
    corners = set(neighbors(space, True)) - set(neighbors(space, False))
    others = [space, *corners, *two_away[-1:], rng.choice(two_away or ["CA"])]
    for other in [*others, across_water.get(space, rng.choice(SPACES))]:
        yield Move(drive=other)


def _rides(state: TripState, _legal: Sequence[Move], rng: Random) -> Iterator[Move]:
    """Each ticket, to where it would go if one of its limits were a little looser."""
    own = state.travelers[state.mover]
    for card in own.hand:
        if isinstance(card, Ticket):
            allowed = card.destinations(own.space, state.options.four_corners)
            looser = (
                replace(card, length=card.length + 1),
                replace(card, only_from=frozenset()),
                replace(card, only_to=frozenset()),
                Ticket(card.name, "plane"),
            )
            beyond = [sorted(other.destinations(own.space, True) - allowed) for other in looser]
            shore = replace(card, only_from=frozenset()).destinations(rng.choice(SPACES))
            for spaces in (*beyond, sorted(shore), [own.space], [ALASKA_ROAD]):
                if spaces:
                    yield Move(ticket=card.name, to=rng.choice(spaces))


def _wrong_cards(state: TripState, legal: Sequence[Move], rng: Random) -> Iterator[Move]:
    """Cards of the wrong kind, in another hand, on top of the deck or already played."""
    own = state.travelers[state.mover]
    names = [card.name for traveler in state.travelers for card in traveler.hand]
    names += [*(card.name for card in state.deck[:1]), *own.played]
    for name in names:
        move = rng.choice(legal)
        yield structs.replace(move, visit=name)
        yield Move(ticket=name, to=move.destination(own.space))
    for card in state.deck[:2]:
        if isinstance(card, Attraction):
            fitting = [move for move in legal if move.destination(own.space) in card.states]
            yield from (structs.replace(move, visit=card.name) for move in fitting[:3])


def _visits(state: TripState, legal: Sequence[Move], rng: Random) -> Iterator[Move]:
    """Attractions played where the move began, or one space from where it leads."""
    own = state.travelers[state.mover]
    for card in own.hand:
        if isinstance(card, Attraction):
            yield Move(stay=True, visit=card.name)
            near = {space for goal in card.states for space in neighbors(goal, True)}
            close = [move for move in legal if move.destination(own.space) in near]
            round_trips = [
                move
                for move in legal
                if isinstance(ticket := own.card(move.ticket), Ticket) and ticket.round_trip
            ]
            for moves in (close, round_trips if own.space in card.states else (), legal):
                if moves:
                    yield structs.replace(rng.choice(moves), visit=card.name)


def _blocks(state: TripState, legal: Sequence[Move], rng: Random) -> Iterator[Move]:
    """Every block in every hand, the mover's too, against moves that it may not fit."""
    visits = [move for move in legal if move.visit]
    rides = [move for move in legal if move.ticket]
    for player, traveler in enumerate(state.travelers):
        for card in traveler.hand:
            if isinstance(card, Weather | AirportClosed):
                likely = visits if isinstance(card, Weather) else rides
                for move in (rng.choice(likely or legal), rng.choice(legal)):
                    yield structs.replace(move, blocked_by=Block(player, card.name))
        if traveler.hand:
            block = Block(rng.randrange(len(state.players)), rng.choice(traveler.hand).name)
            yield structs.replace(rng.choice(visits or legal), blocked_by=block)


def _travel_features(turn: Turn) -> dict[str, bool]:
    ticket, space = turn.ticket, turn.move.destination(turn.origin)
    vehicle = ticket.vehicle if ticket else ""
    round_trip = ticket is not None and ticket.round_trip
    return {
        **{name: vehicle == name for name in ("train", "plane", "boat")},
        "limited-ticket": ticket is not None and bool(ticket.only_from or ticket.only_to),
        "round-trip": round_trip,
        "round-trip-visit": round_trip and turn.attraction is not None,
        "weather-on-round-trip": round_trip and isinstance(turn.block, Weather),
        "stay-to-visit": turn.move.stay and turn.attraction is not None,
        "forced-stay": turn.move.stay and turn.attraction is None,
        "alaska-road": turn.move.drive == ALASKA_ROAD,
        "train-to-alaska-road": turn.move.to == ALASKA_ROAD,
        "alaska": space == "AK",
        "hawaii": turn.move.to == HAWAII,
        "four-corners": {turn.origin, turn.move.drive} in _CORNERS,
    }


def _card_features(before: TripState, turn: Turn) -> dict[str, bool]:
    weather, airport = isinstance(turn.block, Weather), isinstance(turn.block, AirportClosed)
    about_to_win = len(before.travelers[before.mover].played) + 1 == before.options.need
    return {
        "spanning-attraction": turn.attraction is not None and len(turn.attraction.states) > 1,
        "weather": weather,
        "weather-stops-win": weather and about_to_win,
        "airport-closed": airport,
        "airport-keeps-attraction": airport and turn.attraction is not None,
        "both-draw": turn.block is not None and len(before.deck) > 1,
    }
