"""What the other players do, in words: a turn or a block whose cards need not be named."""

import re
from dataclasses import dataclass, replace

from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted
from tabletop.puzzles.questions import Choice
from tabletop.puzzles.snapshots.components.board import NAMES, neighbors
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Attraction,
    Card,
    Ticket,
    Weather,
    label,
)
from tabletop.puzzles.snapshots.formats.typed_moves import parse_words
from tabletop.puzzles.snapshots.formats.unseen import Unseen
from tabletop.puzzles.snapshots.rules.view import Rival, TripView
from tabletop.puzzles.steps import either
from tabletop.puzzles.words import listed

_BY_WHOM = re.compile(r"(?:by (.+?))?(?:(?:^| )with (.+))?", re.IGNORECASE)

_UNNAMED, _SOME_TICKET = "an attraction", "ticket"
_ANY_BLOCK = {"weather": Weather, "airport": AirportClosed}


@dataclass(frozen=True)
class Deed:
    """A turn as the table sees it. A card that was played but not named is None."""

    space: str
    vehicle: str = ""
    """Empty without a ticket."""
    ticket: Ticket | None = None
    visits: bool = False
    attraction: Card | None = None
    returns: bool = False

    def is_stopped_by(self, card: Card) -> bool:
        if isinstance(card, Weather):
            return self.visits and self.space in card.states
        return isinstance(card, AirportClosed) and self.vehicle == "plane"


@dataclass(frozen=True)
class SeenBlock:
    seat: int
    grounds: bool
    """Whether it is a closed airport, and not weather."""
    card: Card | None


def parse_deed(view: TripView, rival: Rival, text: str) -> Deed:
    said, corners = parse_words(text.removesuffix(".")), view.options.four_corners
    if said.ticket.casefold() == _SOME_TICKET:
        said = said._replace(vehicle=_SOME_TICKET, ticket="")
    ticket = _one_card(view, said.ticket) if said.ticket else None
    is_named = said.visit and said.visit.casefold() != _UNNAMED
    attraction = _one_card(view, said.visit or "") if is_named else None
    if ticket is not None and not isinstance(ticket, Ticket):
        raise IllegalMoveError("trip.card", f"{label(ticket)} is not a ticket")
    if attraction is not None and not isinstance(attraction, Attraction):
        raise IllegalMoveError("trip.card", f"{label(attraction)} is not an attraction")
    only_state = attraction and len(attraction.states) == 1 and min(attraction.states)
    space = said.space or (said.vehicle != "stay" and only_state) or rival.space
    if attraction and space not in attraction.states:
        raise IllegalMoveError("trip.visit", f"{label(attraction)} is not in {NAMES[space]}")
    if ticket and space not in ticket.destinations(rival.space, corners):
        reason = f"{label(ticket)} does not go from {NAMES[rival.space]} to {NAMES[space]}"
        raise IllegalMoveError("trip.ticket", reason)
    vehicle = ticket.vehicle if ticket else said.vehicle
    is_near = space == rival.space or space in neighbors(rival.space, corners)
    if vehicle in ("car", "stay") and not is_near:
        raise IllegalMoveError("trip.drive", f"{NAMES[space]} does not touch {NAMES[rival.space]}")
    vehicle = "" if vehicle in ("car", "stay") else vehicle or ("" if is_near else _SOME_TICKET)
    returns = (
        ticket.round_trip if ticket else bool(vehicle and re.search(r"(?i)\breturns? to", text))
    )
    return Deed(space, vehicle, ticket, said.visit is not None, attraction, returns)


def parse_block(view: TripView, deed: Deed, text: str) -> SeenBlock:
    """`by NAME with CARD`. Either may be left out where it is plain, and a card may be a kind."""
    found = _BY_WHOM.fullmatch(text)
    if found is None:
        raise InputError("type such as 'blocked by Ben with Blizzard', or 'with weather'")
    names = {seat: player_in(view, seat).name for seat in range(len(view.rivals) + 1)}
    del names[view.turn]
    who = (found[1] or "").casefold()
    seats = [s for s in names if who == names[s].casefold() or (who == "me" and s == view.seat)]
    seats = seats or [seat for seat in names if names[seat].casefold().startswith(who)]
    if len(seats) != 1:
        raise InputError(f"say who blocked it: {either([*names.values()]) or 'there is nobody'}")
    kind = _ANY_BLOCK.get((found[2] or "").casefold())
    pool = view.hand if seats[0] == view.seat else view.unseen
    if found[2] and kind is None:
        cards = [_one_card(replace(view, unseen=pool), found[2])]
        if not deed.is_stopped_by(cards[0]) or (pool is view.hand and cards[0] not in pool):
            raise IllegalMoveError("trip.block", f"{label(cards[0])} cannot stop that move")
        return SeenBlock(seats[0], isinstance(cards[0], AirportClosed), cards[0])
    possible = {Weather: deed.visits, AirportClosed: deed.vehicle in ("plane", _SOME_TICKET)}
    kinds = [each for each, applies in possible.items() if applies and kind in (None, each)]
    if not kinds:
        raise IllegalMoveError("trip.block", "weather stops an attraction, an airport a plane")
    if len(kinds) > 1:
        raise InputError("say with which card, or 'with weather' or 'with airport'")
    plane = replace(deed, vehicle="plane")
    cards = [card for card in pool if isinstance(card, kinds[0]) and plane.is_stopped_by(card)]
    if seats[0] == view.seat and len({card.text for card in cards}) != 1:
        raise InputError("say with which card of your hand")
    is_plain = len({card.text for card in cards}) == 1
    return SeenBlock(seats[0], kinds[0] is AirportClosed, cards[0] if is_plain else None)


def block_choices(view: TripView, deed: Deed) -> tuple[Choice, ...]:
    kinds = ["weather"] * deed.visits + ["airport"] * (deed.vehicle == "plane")
    entries = [f"blocked by {rival.name} with {kind}" for rival in view.rivals for kind in kinds]
    return tuple(Choice(entry, entry, entry) for entry in entries)


def _one_card(view: TripView, text: str) -> Card:
    cards = Unseen(view.unseen, takes_parts=True).take(text)
    if len(cards) != 1:
        raise InputError(f"expected one card, not {quoted(text)}")
    return cards[0]


def player_in(view: TripView, seat: int) -> Rival:
    if seat == view.seat:
        return Rival(view.name, view.space, view.played, len(view.hand), view.blocks)
    return view.rivals[seat - (seat > view.seat)]


def deed_words(rival: Rival, deed: Deed) -> str:
    going = "stays in" if deed.space == rival.space else "goes to" if deed.vehicle else "drives to"
    by = f" by {deed.ticket.name if deed.ticket else deed.vehicle}" if deed.vehicle else ""
    what = deed.attraction.name if deed.attraction else _UNNAMED
    parts = [f"{going} {NAMES[deed.space]}{by}", *[f"visits {what}"] * deed.visits]
    return f"{rival.name} {listed(parts + [f'returns to {NAMES[rival.space]}'] * deed.returns)}."


def block_words(view: TripView, block: SeenBlock) -> str:
    kind = "a closed airport" if block.grounds else "weather"
    who = "You block" if block.seat == view.seat else f"{player_in(view, block.seat).name} blocks"
    return f"{who} it with {block.card.name if block.card else kind}."
