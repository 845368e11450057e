"""Small trips, and their optima by trying every move that the referee lists."""

from dataclasses import replace
from itertools import count

from hypothesis import strategies as st

from tabletop.puzzles.snapshots import Conditions, parse_cards
from tabletop.puzzles.snapshots.components.board import SPACES, neighbors
from tabletop.puzzles.snapshots.rules.conditions import may_end_in, may_travel
from tabletop.puzzles.snapshots.rules.moves import ends_at
from tabletop.puzzles.snapshots.rules.view import active_moves
from tabletop.puzzles.testing.snapshots.decks import REGIONS, sample_card
from tabletop.solver.trip import Trip

CONDITIONS = ("avoid", "end", "returns", "in_order", "within")


def moments(trip):
    """For each turn, every space, sequence of attractions and set of tickets that it can end on."""
    asked, options = trip.conditions, trip.options
    number = {card.name: index for index, card in enumerate(trip.cards)}
    tickets = {ticket.name: ticket for ticket in trip.tickets}

    def following(space, visits, spent):
        drawn = trip.cards[: options.hand_size + len(visits) + len(spent)]
        hand = [card for card in drawn if card.name not in {*visits, *spent}]
        for move in active_moves(space, hand, options.four_corners):
            end, ticket = move.destination(space), tickets.get(move.ticket)
            sequence = (*visits, move.visit) if move.visit else visits
            in_order = not asked.in_order or sorted(sequence, key=number.get) == list(sequence)
            allowed = may_travel(asked, space, end, ticket, options.four_corners)
            if allowed and in_order and len(sequence) <= options.need:
                yield ends_at(move, space, tickets), sequence, spent | {move.ticket} - {""}

    layer = {(trip.start, (), frozenset())}
    seen = set(layer)
    for turn in count(1):
        layer = {after for moment in layer for after in following(*moment)} - seen
        if not layer or (asked.within is not None and turn > asked.within):
            return
        seen |= layer
        yield turn, layer


def every_sequence(trip, first_only=False):
    """For each sequence of attractions, its shortfall, fewest turns and then tickets."""
    need, limited = trip.options.need, trip.conditions.within is not None
    best = {}
    for turn, layer in moments(trip):
        for space, visits, spent in layer:
            enough = len(visits) >= (1 if limited else need)
            if enough and may_end_in(trip.conditions, trip.start, space):
                found = (need - len(visits), turn, len(spent))
                best[visits] = min(found, best.get(visits, found))
        if first_only and any(found[0] == 0 for found in best.values()):
            break
    return best


def brute_force(trip):
    """The attractions that the best trip falls short by, its turns and its tickets; or None."""
    return min(every_sequence(trip, first_only=True).values(), default=None)


def some_cards(rng, region, attractions, tickets, blocks=0):
    kinds = [(1, 0, 0, 0)] * attractions + [(0, 1, 0, 0)] * tickets + [(0, 0, 1, 1)] * blocks
    rng.shuffle(kinds)
    return parse_cards(sample_card(rng, region, weights) for weights in kinds)


def some_route(rng, attractions, tickets, region=None):
    region = region or rng.choice(REGIONS)
    return Trip.route(
        rng.choice([*rng.sample(region, 4), "HI", "WA-AK"]),
        some_cards(rng, region, attractions, tickets),
        need=rng.choice([None, rng.randint(1, attractions)]),
        four_corners=rng.random() < 0.3,
    )


def small_route(rng):
    return some_route(rng, rng.randint(1, 3), rng.randint(0, 2))


def small_plan(rng):
    region = rng.choice(REGIONS)
    return Trip.plan(
        rng.choice([*rng.sample(region, 4), "HI", "WA-AK"]),
        some_cards(rng, region, rng.randint(3, 4), rng.randint(1, 2), rng.randint(0, 1)),
        need=rng.randint(2, 3),
        hand_size=rng.randint(1, 3),
        four_corners=rng.random() < 0.3,
    )


def with_conditions(rng, trip, names):
    """The avoided states lie near the start and the attractions, where they are in the way."""
    states = sorted({trip.start}.union(*(card.states for card in trip.attractions)))
    near = sorted({other for state in states for other in neighbors(state, False)} - {trip.start})
    near = near or ["CA"]
    ends = rng.sample([*near, *states, *rng.sample(SPACES, 2)], rng.randint(1, 2))
    values = {
        "avoid": frozenset(rng.sample(near, min(len(near), rng.randint(1, 4)))),
        "end": frozenset(ends + [trip.start] * ("returns" in names and rng.random() < 0.8)),
        "returns": True,
        "in_order": True,
        "within": rng.randint(1, 3 * trip.options.need + 2),
    }
    return replace(trip, conditions=Conditions(**{name: values[name] for name in names}))


seeds = st.integers(0, 2**32)
