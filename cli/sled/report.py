"""A plan for people: the verdict, a row a turn, and the racing line."""

from collections.abc import Iterator, Sequence

from tabletop.cli.output import say, say_table, show
from tabletop.cli.sled import TRACK_NOTE
from tabletop.cli.solving import effort
from tabletop.puzzles.front_end import counted
from tabletop.puzzles.pictures.svg import Svg
from tabletop.puzzles.snow_tails.components.cards import listed
from tabletop.puzzles.snow_tails.pictures.display import TURNS_KEY
from tabletop.puzzles.snow_tails.pictures.scene import race_scene
from tabletop.puzzles.snow_tails.pictures.svg import scene_drawing
from tabletop.puzzles.snow_tails.pictures.terminal import scene_picture
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.wording import cards_played, mishaps
from tabletop.solver import Result, Status
from tabletop.solver.sled import RacePlan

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
        say_table(_COLUMNS, list(_rows(plan)))
        say("")
        show(scene_picture(race_scene(plan.states)))
    terms = [
        "every slot was tried" if slot is None else f"slot {slot}",
        f"the bonus is {place}",
        *([f"at most {counted(max_dents, 'dent')}"] * (max_dents < WRECKING_DENTS)),
        *(["the dogs keep their cards"] * keep_dog_cards),
    ]
    say(
        "",
        f"Deck, top first: {','.join(map(str, deck))}. A reshuffle repeats this order.",
        f"Assumed: no other sleds; {'; '.join(terms)}.",
        TRACK_NOTE,
    )


def plan_drawing(plan: RacePlan, status: Status) -> Svg:
    proof = "proved best" if status is Status.OPTIMAL else "not proved best"
    title = f"Snow Tails on {plan.states[0].course.name}: {_figures(plan)} ({proof})"
    return scene_drawing(race_scene(plan.states), title, [(TURNS_KEY, None)])


def _figures(plan: RacePlan) -> str:
    turns, dents = counted(plan.turns, "turn"), counted(plan.dents, "dent")
    return f"{turns} from slot {plan.slot}, {plan.past_line} past the line, {dents}"


def _verdict(result: Result[RacePlan]) -> str:
    plan = result.answer
    if result.status is Status.IMPOSSIBLE:
        return f"Impossible: {result.reason}."
    if plan and result.status is Status.OPTIMAL:
        return f"Optimal: {_figures(plan)}."
    floor = f" No plan takes fewer than {counted(result.bound, 'turn')}." if result.bound else ""
    if plan:
        return f"Feasible: {_figures(plan)}. It is not proved best: {result.reason}.{floor}"
    return f"No plan was found: {result.reason}.{floor}"


def _rows(plan: RacePlan) -> Iterator[Sequence[object]]:
    for move, before, after in zip(plan.moves, plan.states, plan.states[1:], strict=False):
        old, new, run = before.sleds[0], after.sleds[0], after.last_run
        assert run is not None
        notes = mishaps(run)
        if move.discard:
            notes.append(f"discards {listed(move.discard)}")
        if new.reshuffles > old.reshuffles:
            notes.append("reshuffles")
        yield (
            before.round,
            " ".join(map(str, old.hand)),
            cards_played(move),
            f"{new.mat.left}+{new.mat.right}-{new.mat.brake}",
            run.speed,
            (move.path or "stands") + " + bonus" * move.bonus,
            after.course.spaces[run.end].label,
            run.dents,
            "; ".join(notes),
        )
