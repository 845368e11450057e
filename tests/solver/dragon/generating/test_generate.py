from dataclasses import replace
from random import Random

import pytest

from tabletop.puzzles.snap import Join, check_layout, read_puzzle
from tabletop.solver.dragon.analysis.looseness import has_many_layouts
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.generating.generate import Design, generate
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tests.solver.dragon import brute_force
from tests.support import EXAMPLES

SMALL = [
    Design(width=2, height=2, squares=True, colors=1, unique=True),
    Design(width=4, height=2, colors=1, tigers=1, unique=True),
    Design(width=2, height=2, squares=True, knobs=True, unique=True),
    Design(width=2, height=1, unique=True),
]


@pytest.mark.parametrize("design", SMALL)
@pytest.mark.parametrize("seed", range(2))
def test_a_unique_puzzle_has_one_solution_by_brute_force(design, seed):
    made = generate(design, Settings(seed=seed)).answer
    assert check_layout(made.puzzle, made.solution) == []
    assert brute_force.counts(made.puzzle).distinct == 1
    assert brute_force.counts(replace(made.puzzle, whole_dragons=True)).distinct == 1


@pytest.mark.parametrize(
    "design",
    [
        Design(width=4, height=3, squares=True, colors=4, unique=True),
        Design(width=4, height=4, colors=2, unique=True),
    ],
)
def test_the_other_engine_confirms_the_same_puzzle(design):
    """With the CP-SAT engine, `generate` fails unless that engine's count is 1."""
    by_search = generate(design, Settings(seed=3, workers=1))
    confirmed = generate(design, Settings(seed=3, workers=2, engine="cpsat"))
    assert (confirmed.status, confirmed.engine) == (Status.SOLVED, "cpsat")
    assert confirmed.answer == by_search.answer


def test_seeds_give_different_puzzles():
    assert len({generate(Design(), Settings(seed=seed)).answer for seed in (0, 1, 1, -1)}) == 3


def test_out_of_time_there_is_no_puzzle():
    result = generate(Design(unique=True), Settings(time_limit=0))
    assert (result.status, result.answer) == (Status.UNKNOWN, None)


def test_which_sets_are_called_loose():
    assert has_many_layouts(read_puzzle(EXAMPLES / "dragons.tiles").puzzle)
    assert not has_many_layouts(read_puzzle(EXAMPLES / "animals.tiles").puzzle)
    assert not has_many_layouts(cut_picture(9, 8, Random(0), colors=8, knobs=True)[0])
    puzzle, layout = cut_picture(9, 8, Random(0))
    assert not has_many_layouts(replace(puzzle, given=layout.placements[:25]))
    ends = {f: (at.tile, c) for at in layout.placements for c, f in enumerate(puzzle.lay(at).faces)}
    joins = [Join(end, ends[b, a]) for (a, b), end in ends.items() if (b, a) in ends]
    assert has_many_layouts(replace(puzzle, joins=tuple(joins[:2])))
    assert not has_many_layouts(replace(puzzle, joins=tuple(joins[:30])))
    assert has_many_layouts(replace(puzzle, width=4, height=2, spare=True))


def test_a_set_that_is_called_loose_has_many_layouts():
    sets = (cut_picture(4, 4, Random(n), squares=n % 2, colors=1 + n % 3)[0] for n in range(12))
    loose = list(filter(has_many_layouts, sets))
    assert len(loose) >= 3
    for puzzle in loose:
        assert len(distinct_layouts(puzzle, Budget(Settings()), most=50, work=10**7)[0]) >= 50
