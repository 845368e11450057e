"""Moves and what came of them, in a player's words."""

from tabletop.puzzles.snow_tails.components.cards import listed
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import Mat, Move
from tabletop.puzzles.words import counted

ORDINALS = ("first", "second", "third", "fourth", "fifth")


def cards_played(move: Move) -> str:
    """Such as "5 on both dogs and the brake"."""
    dogs = {
        (True, True): "both dogs",
        (True, False): "the left dog",
        (False, True): "the right dog",
    }
    targets = [
        dogs.get((move.left is not None, move.right is not None)),
        move.brake and "the brake",
    ]
    return f"{move.cards[0]} on {' and '.join(target for target in targets if target)}"


def required_path(mat: Mat) -> str:
    """Such as "speed 3 with 2 drifts to the right"."""
    side = "left" if mat.drift_step == "L" else "right"
    drifts = f"{counted(mat.drifts, 'drift')} to the {side}" if mat.drifts else "no drift"
    return f"speed {mat.speed} with {drifts}"


def mishaps(run: Run) -> list[str]:
    """What went wrong on a run, a phrase each."""
    found = {
        f"fells {counted(len(run.felled), 'sapling')}": run.felled,
        "hits the side": run.stop is Stop.SIDE,
        "runs into a sled": run.stop is Stop.SLED,
        f"is {run.speeding} over the limit": run.speeding,
    }
    return [phrase for phrase, happened in found.items() if happened]


def move_in_words(course: Course, move: Move, run: Run) -> str:
    """Such as "5 on the left dog: speed 5, LFFLF to 1/2.4"."""
    where = course.spaces[run.end].label
    steps = move.path + (" and the bonus" if move.bonus else "")
    parts = [f"speed {run.speed}, {steps} to {where}" if move.path else f"stands at {where}"]
    parts += mishaps(run)
    if run.new_dents:
        parts.append(f"takes {counted(run.new_dents, 'dent')}")
    if run.wrecked:
        parts.append("is wrecked")
    if course.past_line(run.end):
        parts.append(f"is {course.past_line(run.end)} past the line")
    if move.discard:
        parts.append(f"discards {listed(sorted(move.discard))}")
    return f"{cards_played(move)}: {'; '.join(parts)}"
