"""A plan for people: the verdict, a row a turn, and the racing line."""

from collections.abc import Sequence
from typing import Any

from tabletop.cli.output import say, say_table, show, terminal
from tabletop.cli.solving import effort
from tabletop.puzzles.front_end import counted
from tabletop.puzzles.snow_tails import TRACK_NOTE
from tabletop.solver import Result, Status
from tabletop.solver.sled import RacePlan

_ANY_DENTS = 5
"""The `--max-dents` that rules out no plan."""

_COLUMNS = ("turn", "hand", "play", "mat", "speed", "path", "to", "dents", "notes")


def say_result(
    result: Result[RacePlan],
    deck: Sequence[int],
    *,
    slot: int | None,
    place: int,
    max_dents: int,
    keep_dog_cards: bool,
) -> None:
    say(f"{_verdict(result)} ({effort(result)})")
    if plan := result.answer:
        say("")
        say_table(_COLUMNS, [_cells(row) for row in plan.rows()])
        say("")
        show(plan.to_terminal(terminal()))
    terms = [
        "every slot was tried" if slot is None else f"slot {slot}",
        f"the bonus is {place}",
        *([f"at most {counted(max_dents, 'dent')}"] * (max_dents < _ANY_DENTS)),
        *(["the dogs keep their cards"] * keep_dog_cards),
    ]
    say(
        "",
        f"Deck, top first: {','.join(map(str, deck))}. A reshuffle repeats this order.",
        f"Assumed: no other sleds; {'; '.join(terms)}.",
        TRACK_NOTE,
    )


def _verdict(result: Result[RacePlan]) -> str:
    plan = result.answer
    if result.status is Status.IMPOSSIBLE:
        return f"Impossible: {result.reason}."
    if plan and result.status is Status.OPTIMAL:
        return f"Optimal: {plan}."
    floor = f" No plan takes fewer than {counted(result.bound, 'turn')}." if result.bound else ""
    if plan:
        return f"Feasible: {plan}. It is not proved best: {result.reason}.{floor}"
    return f"No plan was found: {result.reason}.{floor}"


def _cells(row: dict[str, Any]) -> list[object]:
    mat = "{left}+{right}-{brake}".format_map(row)
    path = (row["path"] or "stands") + " + bonus" * row["bonus"]
    return [(row | {"mat": mat, "path": path})[column] for column in _COLUMNS]
