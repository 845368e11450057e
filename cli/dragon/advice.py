"""What to try next after `solve` or `count`, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tabletop.cli.dragon.options import option_for
from tabletop.cli.solving import run_solver
from tabletop.puzzles.front_end import counted, listed
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Puzzle, Reading
    from tabletop.solver.dragon import Cause

_SIDES = {"T": "top", "R": "right", "B": "bottom", "L": "left"}
_MOST_REPAIRS_IN_JSON = 20


@dataclass(frozen=True)
class NextSteps:
    lines: list[str]
    """For people, to be said last."""
    fields: dict[str, Any]
    """For JSON, to be merged in last."""


def advise(
    reading: "Reading", result: Result[Any], settings: Settings, *, as_json: bool
) -> NextSteps:
    """The advice for a result of `solve`."""
    if result.status is Status.IMPOSSIBLE:
        return advise_on_no_layout(reading, result, settings, as_json=as_json)
    if result.status is not Status.SOLVED:
        lines = list(_after_unknown(reading))
        return NextSteps(lines, {"advice": lines})
    causes = _causes(reading, result, settings, as_json)
    lines = list(_after_solved(reading.puzzle, causes))
    return NextSteps(lines, {"advice": lines, "causes": [cause.to_json() for cause in causes]})


def advise_on_no_layout(
    reading: "Reading", result: Result[Any], settings: Settings, *, as_json: bool
) -> NextSteps:
    """The advice for any result that proves that there is no layout, such as a count of 0."""
    causes = _causes(reading, result, settings, as_json)
    lines = ["If the real tiles do fit, these are the likely causes, likeliest first:"]
    lines += [f"- {_in_words(cause, reading.puzzle)}" for cause in causes]
    shown = [replace(cause, repairs=cause.repairs[:_MOST_REPAIRS_IN_JSON]) for cause in causes]
    fields: dict[str, Any] = {"advice": lines, "causes": [cause.to_json() for cause in shown]}
    for cause in causes:
        if order := dict(cause.settings).get("edge-order"):
            fields["solvable_edge_order"] = order
            if cause is causes[0]:
                but = f"read as {_sides(order)} (--edge-order {order}) the list has a solution"
                fields["reason"] = f"{result.reason}; but {but}"
    return NextSteps(lines, fields)


def _causes(
    reading: "Reading", result: Result[Any], settings: Settings, as_json: bool
) -> Sequence["Cause"]:
    from tabletop.solver.dragon import diagnose

    if settings.time_limit is not None:
        settings = replace(settings, time_limit=max(0, settings.time_limit - result.seconds))
    layout = result.answer if result.status is Status.SOLVED else None
    return run_solver(lambda own: diagnose(reading, own, layout=layout), settings, as_json=as_json)


def _in_words(cause: "Cause", puzzle: "Puzzle") -> str:
    options = " ".join(option_for(*setting) for setting in cause.settings)
    size, count = "{}x{}".format(*cause.size or (0, 0)), len(puzzle.tiles)
    match cause.kind:
        case "given":
            proof = "the tiles fit without the givens, and " * cause.solves
            return (
                f"A given tile may be misplaced: {proof}`tabletop dragon hint` says which to lift."
            )
        case "joins":
            return "A join may be wrong: the tiles fit without --join, --rim and --forbid."
        case "missing-tile":
            return f"A tile may be missing: these {count} may be {count + 1}, on {size}."
        case "extra-tile":
            return f"One tile may be extra: --size {size} --spare leaves one out."
        case "size":
            return f"The size may give the rows first: the tiles fit with {options}."
        case "edge-order":
            sides = _sides(cause.settings[0][1])
            return f"The sides may be in another order: as {sides} ({options}) the tiles fit."
        case _:
            return _typo_in_words(cause)


def _typo_in_words(cause: "Cause") -> str:
    show = "`tabletop dragon show` draws the tiles as read"
    if not cause.repairs:
        return (
            f"An edge may be mistyped: `tabletop dragon repair` finds the fewest edits, and {show}."
        )
    first, *others = cause.repairs
    if len(first) > 1:
        edits = f"it takes {counted(len(first), 'edit')}, which `tabletop dragon repair` lists"
        return f"Several edges may be mistyped: {edits}, and {show}."
    (edit,) = first
    one = f"tile {edit.tile}, edge {edit.connection + 1}, from {edit.was} to {edit.now}"
    return (
        f"An edge may be mistyped: one edit is enough, {'such as ' * bool(others)}{one}. "
        f"`tabletop dragon repair` lists such edits, and {show}."
    )


def _sides(order: str) -> str:
    return ", ".join(_SIDES[side] for side in order)


def _after_unknown(reading: "Reading") -> Iterator[str]:
    yield "Nothing is proved. Try a longer --time-limit or another --seed."
    if not reading.puzzle.whole_dragons:
        yield "`tabletop dragon fit` lays every tile with the most matched joins."
    yield "It also helps to give what you are sure of, with --given, --join and --rim."
    if reading.edge_order and "edge-order" in reading.assumed:
        yield "If the list has its sides in another order, give --edge-order."


def _after_solved(puzzle: "Puzzle", causes: Sequence["Cause"]) -> Iterator[str]:
    if len(puzzle.given) == puzzle.tiles_needed:
        return
    yield from (_in_words(cause, puzzle) for cause in causes if cause.size)
    if orders := [cause.settings[0][1] for cause in causes if cause.kind == "edge-order"]:
        yield (
            f"Nothing says which value is which side. Read as {listed(orders)}, the list solves "
            "too, but differently; if it has such an order, give --edge-order."
        )
    if any(cause.kind == "loose" for cause in causes):
        yield "This is one of many layouts: a set this loose may solve even with a typo in it."
    else:
        yield "There may be other layouts; `tabletop dragon count` tells."
    yield "If the real tiles won't go this way:"
    yield "- photograph them for `tabletop dragon photo`, which goes by the pictures themselves"
    labels = {label for tile in puzzle.tiles for label in tile.edges}
    if puzzle.sides == 6 and not any(label[1:].endswith(("+", "-")) for label in labels):
        yield "- type each edge's knob (+) or socket (-) after its color, as in R+"
    yield "- give edges that you know to meet with --join, and those on the rim with --rim"
    yield "- rule out a join with --forbid TILE:EDGE,TILE:EDGE"
    yield "- proofread what you typed with `tabletop dragon show`"
    yield "- keep the part that fits: save with -o, delete the other tiles' lines, pass --given"
    has_dragons = puzzle.sides == 6 or any(tile.segments for tile in puzzle.tiles)
    if has_dragons and not puzzle.whole_dragons:
        colored = (t for t in puzzle.tiles if any(label[0] != "." for label in t.edges))
        first = "" if all(tile.segments for tile in colored) else "type in the segments and "
        yield f"- {first}add --whole-dragons, for a head and a tail on each dragon"
