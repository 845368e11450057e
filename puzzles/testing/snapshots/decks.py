"""Small random decks for test games, with their cards crowded into one region."""

from collections.abc import Sequence
from itertools import count, islice
from random import Random

from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import (
    ALASKA_ROAD,
    HAWAII,
    STATES,
    WATERS,
    waters_of,
)
from tabletop.puzzles.snapshots.deal import deal
from tabletop.puzzles.snapshots.rules.moves import GAME, Options, Setup
from tabletop.puzzles.testing.scope import Scope

REGIONS = (
    ("WA", "AK", "OR", "HI", "ID"),
    ("WA", "CA", "HI", "AK"),
    ("AZ", "CO", "NM", "UT", "NV"),
    ("NY", "RI", "CT", "MA", "NH", "ME", "PA"),
    ("MI", "IL", "MN", "WI", "IN", "IA"),
    ("FL", "GA", "AL", "MS", "LA", "SC", "TN"),
    tuple(sorted(STATES)),
)
_PLAYERS = ("North", "East", "South", "West", "Coast", "Plains")


def sample_deal(rng: Random, scope: Scope) -> Record:
    """A legal record with no moves."""
    players = _PLAYERS[: scope.players or rng.choice((1, 2, 2, 2, 2, 3, 3, 4, 5, 6))]
    region = rng.choice(REGIONS)
    drawn = {
        "need": rng.choice((1, 2, 2, 3, 3, 4, 7)),
        "hand_size": rng.choice((1, 2, 3, 4, 6, 6, 6, 8)),
        "four_corners": rng.random() < (0.5 if "AZ" in region else 0.15),
    }
    options = scope.settled(drawn, Options)
    if scope.material is not None:
        return deal(GAME, players, rng, material=scope.material, options=options)
    size = len(players) * options.hand_size + rng.choice((-1, 1, 2, 3, 5, 6)) * options.need
    # Decks with many blocks clog hands; those with few attractions run short.
    weights = rng.choice(((5, 3, 1, 1), (5, 3, 1, 1), (4, 3, 2, 2), (3, 1, 3, 1)))
    texts = (sample_card(rng, region, weights) for _ in count())
    wanted = (text for text in texts if scope.left_out.isdisjoint(features_of_card(text)))
    deck = [f"C{index}: {text}" for index, text in enumerate(islice(wanted, max(size, 3)))]
    return Record(GAME, players, Setup(_start(rng, region, len(players)), tuple(deck)), options)


def features_of_card(text: str) -> set[str]:
    """The features that a program must know just to read a card that `sample_card` wrote."""
    words = set(text.split())
    features = words & {"train", "plane", "boat", "round-trip", "weather", "airport-closed"}
    features |= {"limited-ticket"} if words & {"from", "to"} else set()
    return features | ({"spanning-attraction"} if "attraction" in words and "," in text else set())


def sample_card(rng: Random, region: Sequence[str], weights: Sequence[int]) -> str:
    """A card's text. `weights` are for an attraction, a ticket, weather and a closed airport."""

    def states(*counts: int) -> str:
        return ",".join(rng.sample(region, rng.choice(counts)))

    kind = rng.choices(("attraction", "ticket", "weather", "airport-closed"), weights)[0]
    if kind == "attraction":
        return f"attraction {states(1, 1, 1, 2, 3)}"
    if kind == "weather":
        return f"weather {states(1, 2, 3, 4)}"
    if kind == "airport-closed":
        return kind
    water = rng.choice(waters_of(rng.choice(region)) or tuple(WATERS))
    waters = ",".join(dict.fromkeys([water, *rng.sample(list(WATERS), rng.choice((0, 0, 1)))]))
    train = f"train {rng.randint(1, 4)}"
    words = [rng.choice((train, train, "plane", "plane", f"boat {waters}"))]
    clauses = [f"from {states(2, 3)}", f"to {states(1, 2, 3)}", "round-trip", "round-trip"]
    words += dict.fromkeys(clause for clause in rng.sample(clauses, 4) if rng.random() < 0.17)
    return " ".join(words)


def _start(rng: Random, region: Sequence[str], players: int) -> str | tuple[str, ...]:
    if players == 1:
        return rng.choice([*region[:5], HAWAII, ALASKA_ROAD])
    states = [state for state in region if state != HAWAII]
    return tuple(rng.choices(states, k=players)) if rng.random() < 0.25 else rng.choice(states)
