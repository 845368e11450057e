"""Designing a puzzle: cut up a picture, and pin tiles until it has one solution."""

from dataclasses import dataclass, replace
from random import Random

from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.looseness import log_expected_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings

_BLANK_WHEN_UNIQUE = 0.3
_TILES_TO_TRY = 1_500
_MOST_PICTURES = 40


@dataclass(frozen=True, kw_only=True)
class Design:
    """The puzzle to make."""

    width: int = 9
    height: int = 8
    squares: bool = False
    colors: int = 3
    tigers: int | None = None
    """None for one tile in twelve of dominoes, and none of squares."""
    knobs: bool = False
    unique: bool = False
    """Prove that there is one solution, and pin tiles as givens where that is needed."""


@dataclass(frozen=True)
class Generated:
    """A puzzle, and the picture of whole dragons that it was cut from."""

    puzzle: Puzzle
    solution: Layout


def generate(design: Design, settings: Settings | None = None) -> Result[Generated]:
    """Make a puzzle: `SOLVED`, or `UNKNOWN` with no answer if time runs out before it is unique.

    The puzzle depends only on the design and the seed, since effort is measured in work done.
    """
    budget = Budget(settings or Settings())
    engine = "cpsat" if budget.settings.engine == "cpsat" else "search"
    rng = Random(str(budget.settings.seed))  # As numbers, 1 and -1 are the same seed.
    made = _unique(design, rng, budget) if design.unique else _cut(design, rng)
    if made is None:
        reason = f"{budget.why_unfinished} before the puzzle was proved unique"
        return budget.result(Status.UNKNOWN, None, engine, reason=reason)
    if faults := check_layout(replace(made.puzzle, whole_dragons=True), made.solution):
        raise EngineError(f"the generated picture is wrong: {faults[0].reason}")
    return budget.result(Status.SOLVED, made, engine)


def _cut(design: Design, rng: Random) -> Generated:
    blank = {"blank": _BLANK_WHEN_UNIQUE} if design.unique else {}
    return Generated(
        *cut_picture(
            design.width,
            design.height,
            rng,
            squares=design.squares,
            colors=design.colors,
            tigers=design.tigers,
            knobs=design.knobs,
            **blank,
        )
    )


def _unique(design: Design, rng: Random, budget: Budget) -> Generated | None:
    pictures = [_cut(design, rng)]
    while len(pictures) < min(_MOST_PICTURES, _TILES_TO_TRY // len(pictures[0].puzzle.tiles)):
        pictures.append(_cut(design, rng))
    # Rounded, so that the order does not hang on a platform's last digit.
    pictures.sort(key=lambda made: round(log_expected_layouts(made.puzzle), 6))

    with start_up:
        from tabletop.solver.dragon.generating.pinning import pin_until_unique

    found = pin_until_unique([(made.puzzle, made.solution) for made in pictures], budget)
    if found and budget.settings.engine == "cpsat" and not _confirmed(found[0], budget):
        return None
    return None if found is None else Generated(*found)


def _confirmed(puzzle: Puzzle, budget: Budget) -> bool:
    """The search always chooses the givens; the CP-SAT engine then proves the result again."""
    from tabletop.solver.dragon.counting.exact import count_layouts

    left = None if budget.settings.time_limit is None else budget.seconds_left
    result = count_layouts(puzzle, replace(budget.settings, time_limit=left))
    budget.spend(result.work)
    if result.status is Status.COMPLETE and result.answer and result.answer.distinct != 1:
        raise EngineError("the engines disagree on whether the generated puzzle is unique")
    return result.status is Status.COMPLETE
