"""`tabletop trip plan`."""

from typing import Any

import click

from tabletop.cli.command import INPUT_FILE, command
from tabletop.cli.trip.itineraries import answer, trip_options


@command(
    "plan",
    "trip plan starter --from CA --shuffle 7",
    "trip plan my.deck --from Ohio --need 5 -o game.json",
)
@click.argument("deck", type=INPUT_FILE)
@click.option("--shuffle", type=int, metavar="SEED", help="Shuffle the deck first.")
@click.option("--need", type=int, default=7, metavar="K", help="Attractions to play (default: 7).")
@trip_options
def plan_command(
    deck: str,
    shuffle: int | None,
    need: int,
    start: str,
    avoid: tuple[str, ...],
    within: int | None,
    four_corners: bool,
    **how: Any,
) -> int:
    """The best solo game with a six-card hand. DECK is a file, top card first, or `starter`."""
    from tabletop.puzzles.snapshots import read_deck
    from tabletop.solver.trip import Trip

    pile = read_deck(deck) if shuffle is None else read_deck(deck).shuffled(shuffle)
    notes = list(pile.notes)
    if shuffle is None:
        notes.append("the deck is played in its own order; --shuffle SEED shuffles it")
    trip = Trip.plan(
        start, pile.cards, need=need, four_corners=four_corners, avoid=avoid, within=within
    )
    return answer(trip, notes, pile.warnings, **how)
