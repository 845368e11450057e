"""`tabletop trip route`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, command
from tabletop.cli.trip.itineraries import answer, trip_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted, quoted

if TYPE_CHECKING:
    from tabletop.puzzles.snapshots import Deck


@command(
    "route",
    'trip route --from CA --visit NY --visit "Yellowstone: WY,MT,ID" --ticket "train 3"',
    "trip route my-hand.deck --from Texas --need 3 --svg trip.svg",
    "trip route my-hand.deck --from Ohio --avoid PA,WV --return --top 3",
)
@click.argument("cards", required=False, type=INPUT_FILE)
@click.option(
    "--visit",
    "visits",
    multiple=True,
    metavar="STATES",
    help="Add an attraction, played in any one of these states; it may start with 'Name:'.",
)
@click.option(
    "--ticket", "tickets", multiple=True, metavar="CARD", help="Add a ticket, such as 'train 3'."
)
@click.option("--need", type=int, metavar="K", help="Play any K attractions (default: all).")
@click.option("--end", multiple=True, metavar="STATES", help="Go on until in one of these states.")
@click.option("--return", "returns", is_flag=True, help="Go on until back at the start.")
@click.option("--in-order", is_flag=True, help="Play the attractions in the order given.")
@click.option("--top", type=int, metavar="K", help="List the K best sequences of attractions.")
@click.option("--explain", is_flag=True, help="Give the turns that each card costs or saves.")
@trip_options
def route_command(
    cards: str | None,
    visits: Sequence[str],
    tickets: Sequence[str],
    start: str,
    **how: Any,
) -> int:
    """The shortest trip with the cards at hand: those in the file CARDS, and any added."""
    from tabletop.puzzles.snapshots import Deck, parse_ticket, read_deck
    from tabletop.solver.trip import Trip, read_visit

    piles = [
        *([] if cards is None else [read_deck(cards)]),
        *_each("--visit", visits, read_visit),
        *_each("--ticket", tickets, lambda text: Deck(tuple(parse_ticket(text)))),
    ]
    hand = [card for pile in piles for card in pile.cards]
    asked = ("need", "four_corners", "avoid", "end", "returns", "in_order", "within")
    trip = Trip.route(start, hand, **{name: how.pop(name) for name in asked})
    notes = [note for pile in piles for note in pile.notes]
    if blocks := len(trip.cards) - len(trip.attractions) - len(trip.tickets):
        notes.append(f"a solo trip has no use for {counted(blocks, 'weather or airport card')}")
    return answer(trip, notes, piles[0].warnings, **how)


def _each(option: str, values: Sequence[str], read: "Callable[[str], Deck]") -> "list[Deck]":
    piles = []
    for value in values:
        try:
            piles.append(read(value))
        except InputError as error:
            raise error.within(f"{option} {quoted(value)}") from None
    return piles
