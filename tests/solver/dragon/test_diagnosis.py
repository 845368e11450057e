from dataclasses import replace

import pytest

from tabletop.puzzles.snap import Overrides, Placement, parse_puzzle, read_puzzle
from tabletop.solver import Settings, Status
from tabletop.solver.dragon import solve
from tabletop.solver.dragon.diagnosis import diagnose
from tests.support import EXAMPLES

ANIMALS = read_puzzle(EXAMPLES / "animals.tiles").puzzle
ONE = Settings(workers=1)


def as_list(tiles):
    return "\n".join(" ".join(tile.edges) for tile in tiles)


def test_a_typo_in_one_edge_is_never_blamed_on_the_order():
    first_causes = []
    for index, tile in enumerate(ANIMALS.tiles):
        tiles = list(ANIMALS.tiles)
        tiles[index] = replace(tile, edges=("owl+", *tile.edges[1:]))
        reading = parse_puzzle(as_list(tiles))
        if solve(reading.puzzle, ONE).status is Status.IMPOSSIBLE:
            first_causes.append(diagnose(reading, ONE)[0])
    assert len(first_causes) > 3
    assert {(cause.kind, len(cause.repairs[0])) for cause in first_causes} == {("typo", 1)}


@pytest.mark.parametrize(
    ("overrides", "kind"),
    [
        (Overrides(given=[Placement("A", 1, 1, 0)]), "given"),
        (Overrides(rim=("C:1", "C:2")), "joins"),
    ],
)
def test_what_the_user_added_is_suspected_first(overrides, kind):
    first = diagnose(read_puzzle(EXAMPLES / "animals.tiles", overrides), ONE)[0]
    assert (first.kind, first.solves) == (kind, True)


def test_with_no_time_nothing_is_claimed():
    causes = diagnose(parse_puzzle(as_list(ANIMALS.tiles[:8])), Settings(time_limit=0))
    assert [(c.kind, c.solves) for c in causes] == [("missing-tile", False), ("typo", False)]
