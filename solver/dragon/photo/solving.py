"""The entry: from photos to a refereed layout, and again after corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, get_args

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.limits import check_limit
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Puzzle, check_board
from tabletop.solver.dragon.photo.answer import Assembly, Kind
from tabletop.solver.dragon.photo.corrections import Correction
from tabletop.solver.dragon.photo.opening import require_extra
from tabletop.solver.dragon.photo.photos import MAX_PHOTOS, Photo
from tabletop.solver.dragon.solving import model_of, solve_within
from tabletop.solver.result import EngineError, Result, Status, Subject
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

    from tabletop.solver.dragon.photo.sighting import Sighting


def assemble(
    photos: Iterable[Photo | bytes],
    settings: Settings | None = None,
    *,
    size: tuple[int, int] | None = None,
    kind: Kind | None = None,
) -> Result[Assembly]:
    """Put the tiles in some photos together: `ESTIMATE` with a layout, or `UNKNOWN` without.

    There is always an answer, which shows what was seen. `size` (width and height, in cells) and
    `kind` are worked out unless they are given.
    """
    given = [photos] if isinstance(photos, Photo | bytes) else list(photos)
    if not given:
        raise InputError("there are no photos")
    check_limit(len(given), MAX_PHOTOS, "photos")
    if size:
        check_board(*size)
    if kind is not None and kind not in get_args(Kind):
        raise InputError(unknown("kind", kind, get_args(Kind)))
    require_extra()
    from tabletop.solver.dragon.photo.sighting import Sighting

    named = [p if isinstance(p, Photo) else Photo(p, f"photo {n}") for n, p in enumerate(given, 1)]
    sighting = Sighting(tuple(named), size=(size[0], size[1]) if size else None, kind=kind)
    return _run(sighting, settings, look=True)


def correct(
    assembly: Assembly, corrections: Iterable[Correction], settings: Settings | None = None
) -> Result[Assembly]:
    """Put the same tiles together again, with corrections. Earlier corrections still hold.

    The new answer numbers the tiles afresh. A correction that makes no sense raises `InputError`.
    """
    require_extra()
    from tabletop.solver.dragon.photo.correcting import corrected

    return _run(corrected(assembly, corrections), settings, look=False)


@dataclass(frozen=True)
class _Photographed(Subject):
    def fields(self, result: Result[Any]) -> dict[str, Any]:
        return dict(result.answer.to_json()) if result.answer else {}

    def drawing(self, result: Result[Any]) -> str | None:
        return str(result.answer.to_svg()) if result.answer else None

    def model(self, result: Result[Any]) -> "CpModel":
        if result.answer is None or result.answer.puzzle is None:
            raise InputError("no tile set was read, so there is no model")
        return model_of(result.answer.puzzle)


def _run(sighting: "Sighting", settings: Settings | None, *, look: bool) -> Result[Assembly]:
    budget = Budget(settings or Settings())
    with start_up:
        from tabletop.solver.dragon.photo.engine import work_out
    assembly, reason = work_out(sighting, budget, look=look)
    puzzle, layout = assembly.puzzle, assembly.layout
    if puzzle and layout and (faults := check_layout(puzzle, layout)):
        raise EngineError(f"the referee rejects the photo's layout: {faults[0].reason}")
    asked = budget.settings
    agreed = False
    if puzzle and (asked.verify or asked.engine == "cpsat"):
        pinned = layout.placements if layout and assembly.kind == "picture" else ()
        agreed = _model_agrees(replace(puzzle, given=pinned), layout is not None, budget)
    # That a picture is the original is not something that either engine can prove.
    proved = agreed and assembly.kind == "halves"
    status = Status.ESTIMATE if layout else Status.UNKNOWN
    engine = "cpsat" if proved and asked.engine == "cpsat" else "search"
    result = budget.result(status, assembly, engine, reason=reason)
    return replace(result, verified=proved if asked.verify else None, _subject=_Photographed())


def _model_agrees(puzzle: Puzzle, has_layout: bool, budget: Budget) -> bool:
    """Whether CP-SAT, too, finds that the labels as read have a layout, or that they have none."""
    status = solve_within(puzzle, budget.aside("cpsat")).status
    if has_layout and status is Status.IMPOSSIBLE:
        raise EngineError("the engines disagree: cpsat finds no layout for the tiles as read")
    return status is (Status.SOLVED if has_layout else Status.IMPOSSIBLE)
