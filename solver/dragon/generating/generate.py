"""Designing a puzzle: cut up a picture, and pin tiles until it has one solution."""

from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.looseness import log_expected_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.solving import model_of, solve_within
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Engine, Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

_BLANK_WHEN_UNIQUE = 0.3
_TILES_TO_TRY = 1_500
_MOST_PICTURES = 40


@dataclass(frozen=True, kw_only=True)
class Design:
    """The puzzle to make."""

    MOST_COLORS: ClassVar[int] = len(COLOR_NAMES)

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
class Generated(Drawable):
    """A puzzle, and the picture of whole dragons that it was cut from."""

    puzzle: Puzzle
    solution: Layout
    unique: bool = False
    """Whether it is proved to have one solution."""

    def givens_in_words(self) -> str:
        """A sentence on where the given tiles lie. It is empty if there are none."""
        ways = ("up", "right", "down", "left")
        given = self.puzzle.given
        pins = [f"{at.tile} at {at.x},{at.y} pointing {ways[at.rotation // 90]}" for at in given]
        return f"Given: {'; '.join(pins)}." if pins else ""

    def to_json(self) -> dict[str, Any]:
        counts = {"tiles": len(self.puzzle.tiles), "given": len(self.puzzle.given)}
        return counts | {"unique": self.unique} | self.solution.to_json()

    def to_svg(self) -> str:
        """A sheet to print and cut out, which states the task and does not show the solution."""
        from tabletop.puzzles.snap.pictures.svg import cutting_sheet

        puzzle = self.puzzle
        task = (
            f"Lay the tiles {puzzle.width} cells wide and {puzzle.height} high, so that all edges "
            "that touch match. Dragons may run off the rim."
        )
        captions = [f"{task} There is one solution." if self.unique else task]
        if puzzle.given:
            captions.append(self.givens_in_words())
            captions.append("A place is a tile's top-left cell: across, then down, counted from 0.")
        return cutting_sheet(puzzle, f"Dragon King: {puzzle.in_words()}", captions).to_text()

    def __repr__(self) -> str:
        proved = ", with one solution" if self.unique else ""
        return f"<Generated {self.puzzle.in_words()}{proved}>"


def generate(design: Design, settings: Settings | None = None) -> Result[Generated]:
    """Make a puzzle: `SOLVED`, or `UNKNOWN` with no answer if time runs out before it is unique.

    The puzzle depends only on the design and the seed, since effort is measured in work done.
    """
    return DesignProblem(design).solve(settings)


@dataclass(frozen=True)
class DesignProblem(Problem[Generated]):
    """A puzzle to make. The search always chooses the givens, so both engines make the same."""

    design: Design

    def by_search(self, budget: Budget) -> Result[Generated]:
        return _ending(self._made(budget), "search", budget)

    def by_cpsat(self, budget: Budget) -> Result[Generated]:
        made = self._made(budget)
        if made and made.unique and not _is_proved_unique(made.puzzle, "cpsat", budget):
            made = None
        return _ending(made, "cpsat", budget)

    def referee(self, answer: Generated, status: Status) -> None:
        if faults := check_layout(replace(answer.puzzle, whole_dragons=True), answer.solution):
            raise EngineError(f"the generated picture is wrong: {faults[0].reason}")

    def model(self, result: Result[Any]) -> "CpModel":
        if result.answer is None:
            raise InputError("no puzzle was made, so there is no model")
        return model_of(result.answer.puzzle)

    def _made(self, budget: Budget) -> Generated | None:
        rng = Random(str(budget.settings.seed))  # As numbers, 1 and -1 are the same seed.
        return _unique(self.design, rng, budget) if self.design.unique else _cut(self.design, rng)

    def _verified(self, result: Result[Generated], budget: Budget) -> bool:
        """The other engine solves the puzzle that was made, or counts it if it is to be unique."""
        if (made := result.answer) is None:
            return False
        other: Engine = "search" if result.engine == "cpsat" else "cpsat"
        try:
            if made.unique:
                return _is_proved_unique(made.puzzle, other, budget)
            status = solve_within(made.puzzle, budget.aside(other)).status
        except ModelTooLargeError:
            return False
        if status is Status.IMPOSSIBLE:
            raise EngineError("the engines disagree on whether the generated puzzle has a layout")
        return status is Status.SOLVED


def _ending(made: Generated | None, engine: str, budget: Budget) -> Result[Generated]:
    if made is None:
        reason = f"{budget.why_unfinished} before the puzzle was proved unique"
        return budget.result(Status.UNKNOWN, None, engine, reason=reason)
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
    return None if found is None else Generated(*found, unique=True)


def _is_proved_unique(puzzle: Puzzle, engine: Engine, budget: Budget) -> bool:
    """Whether that engine's count of the layouts ends in time. Any count but one is an error."""
    from tabletop.solver.dragon.counting.exact import count_layouts

    left = None if budget.settings.time_limit is None else budget.seconds_left
    settings = replace(budget.settings, time_limit=left, on_progress=None)
    if engine == "search":
        settings = replace(settings, solver_log=None, solver_parameters=None)
    result = count_layouts(puzzle, replace(settings, engine=engine, verify=False))
    budget.spend(result.work)
    if result.status is Status.COMPLETE and result.answer and result.answer.distinct != 1:
        raise EngineError("the engines disagree on whether the generated puzzle is unique")
    return result.status is Status.COMPLETE
