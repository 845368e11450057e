"""Routes across the map. The page keeps each card as its line of a deck file."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from tabletop.cli.web.actions.files import record_in
from tabletop.cli.web.job import Job, verdict
from tabletop.cli.web.messages import Fields, Message, Upload, in_field
from tabletop.puzzles import InputError
from tabletop.puzzles.snapshots import (
    Attraction,
    Board,
    Card,
    Deck,
    parse_cards,
    parse_deck,
    parse_ticket,
)

if TYPE_CHECKING:
    from tabletop.solver.trip import Itinerary, Trip

_ITINERARIES = 4


class Typed(Message, frozen=True):
    kind: Literal["attraction", "ticket", "any"]
    text: str


class Route(Message, frozen=True):
    start: str = ""
    cards: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    end: tuple[str, ...] = ()
    returns: bool = False
    in_order: bool = False
    four_corners: bool = False
    need: int | None = None
    within: int | None = None

    def trip(self) -> "Trip":
        from tabletop.solver.trip import Trip

        cards = parse_cards(self.cards)
        # The numbers are tried apart, so that their error can be shown beside them.
        Trip.route(self.start, cards)
        with in_field("numbers"):
            Trip.route(self.start, cards, need=self.need, within=self.within)
        return Trip.route(
            self.start,
            cards,
            need=self.need,
            four_corners=self.four_corners,
            avoid=self.avoid,
            end=self.end,
            returns=self.returns,
            in_order=self.in_order,
            within=self.within,
        )


def card(request: Typed) -> Fields:
    from tabletop.solver.trip import read_visit

    if request.kind == "ticket":
        return {"cards": _lines(parse_ticket(request.text)), "notes": []}
    if request.kind == "any":
        with suppress(InputError):
            return {"cards": _lines(parse_cards([request.text])), "notes": []}
    deck = read_visit(request.text)
    return {"cards": _lines(deck.cards), "notes": deck.notes}


def open_file(file: Upload, _job: Job) -> Fields:
    """A deck, or the start and cards of a saved game."""
    if record := record_in(file, "snapshots"):
        setup = record.setup.to_json()
        start = setup["start"] if isinstance(setup["start"], str) else setup["start"][0]
        start = Board().to_json(start)["space"]
        return {"cards": _lines(parse_cards(setup["deck"])), "notes": [], "start": start}
    deck = parse_deck(file.content, file.name)
    return {"cards": _lines(deck.cards), "notes": deck.notes}


def show(request: Route) -> Fields:
    """Each card in words, and the map to click on while there is no itinerary."""
    cards = [
        {"name": each.name, "text": each.text, "states": _states(each)}
        for each in (parse_cards([line])[0] for line in request.cards)
    ]
    return {"cards": cards, "svg": Board(request.four_corners).to_svg(tagged=True)}


def solve(request: Route, job: Job) -> Fields:
    import tabletop.solver.trip as solver

    trip = request.trip()
    settings = job.settings(lambda best: best.to_svg(tagged=True))
    result = solver.solve(trip, settings, top=_ITINERARIES)
    if (best := result.answer) is None:
        return verdict(result) | {"itineraries": [], "svg": trip.to_svg(tagged=True)}
    return verdict(result) | {"itineraries": list(map(_itinerary, best.alternatives or [best]))}


def _itinerary(itinerary: "Itinerary") -> Fields:
    return {
        "summary": itinerary.summary,
        "turns": itinerary.turns,
        "tickets": itinerary.tickets_used,
        "order": [row["visit"] for row in itinerary.rows() if row["visit"]],
        "steps": itinerary.in_words(),
        "warning": itinerary.warning,
        "svg": itinerary.to_svg(tagged=True),
        "record": itinerary.record.to_text(),
    }


def _states(card: Card) -> list[str]:
    return sorted(card.states) if isinstance(card, Attraction) else []


def _lines(cards: Iterable[Card]) -> list[str]:
    return Deck(tuple(cards)).to_text().splitlines()
