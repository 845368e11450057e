"""The seeded trips that the SnapShots benchmarks solve."""

from random import Random

from tabletop.puzzles.snapshots import Attraction, Ticket, parse_cards, read_deck
from tabletop.solver.trip import Trip

DECK = read_deck("starter")
CONTIGUOUS = sorted(
    {state for card in DECK.cards if isinstance(card, Attraction) for state in card.states}
    - {"AK", "HI"}
)


def route(seed, attractions, tickets):
    """Cards drawn from the starter deck, without Hawaii's, so that all can be played."""
    rng = Random(seed)
    sights = [c for c in DECK.cards if isinstance(c, Attraction) and "HI" not in c.states]
    rides = [card for card in DECK.cards if isinstance(card, Ticket)]
    cards = rng.sample(sights, attractions) + rng.sample(rides, tickets)
    return Trip.route(rng.choice(CONTIGUOUS), cards)


def scattered_route(seed, attractions, tickets):
    """The same tickets, but two attractions in five lie in two or three unrelated states."""
    rng = Random(seed)
    places = (rng.sample(CONTIGUOUS, rng.choice((1, 1, 1, 2, 3))) for _ in range(attractions))
    sights = parse_cards(f"attraction {','.join(states)}" for states in places)
    return Trip.route(rng.choice(CONTIGUOUS), sights + route(seed, 1, tickets).tickets)


def plan(seed):
    return Trip.plan(Random(seed).choice(CONTIGUOUS), DECK.shuffled(seed).cards)


def grand_tour(seed):
    """All 48 contiguous states by car; seeds 0 to 47 give each start."""
    cards = parse_cards(f"attraction {state}" for state in CONTIGUOUS)
    return Trip.route(CONTIGUOUS[seed % len(CONTIGUOUS)], cards)


def conditioned(seed, names, attractions=7, tickets=5):
    """A route with the named conditions: five avoided states, three ends, and 4 to 12 turns."""
    rng, trip = Random(f"conditions {seed}"), route(seed, attractions, tickets)
    wanted = {state for card in trip.attractions for state in card.states}
    others = [state for state in CONTIGUOUS if state != trip.start]
    values = {
        "avoid": rng.sample([state for state in others if state not in wanted], 5),
        "end": [*rng.sample(others, 2), trip.start if "returns" in names else rng.choice(others)],
        "returns": True,
        "in_order": True,
        "within": rng.randint(4, 12),
    }
    return Trip.route(trip.start, trip.cards, **{name: values[name] for name in names})
