"""Small trips, and their optima by trying every move that the referee lists."""

from hypothesis import strategies as st

from tabletop.puzzles.snapshots import parse_cards
from tabletop.puzzles.testing.snapshots.decks import REGIONS, sample_card
from tabletop.solver.trip import Trip


def brute_force(trip):
    """The fewest turns and then tickets, or None."""
    layer, seen, turns = [(trip.record().start(), 0)], set(), 0
    while layer:
        if wins := [used for state, used in layer if state.outcome and state.outcome.winners]:
            return turns, min(wins)
        following = []
        for state, used in layer:
            for move in state.legal_moves():
                after = state.play(move)
                own = after.travelers[0]
                key = (own.space, tuple(card.name for card in own.hand), len(after.deck))
                if key not in seen:
                    seen.add(key)
                    following.append((after, used + bool(move.ticket)))
        layer, turns = following, turns + 1
    return None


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


seeds = st.integers(0, 2**32)
