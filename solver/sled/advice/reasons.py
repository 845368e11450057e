"""Why a move in a race is suggested, in a line."""

from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.words import counted


def reason_for(
    view: SledView, move: Move, run: Run, place: int | None = None, hinders: str = ""
) -> str:
    """Such as "the next bend (left, limit 4) is 3 steps on, and the sled is set to speed 4".

    `place` is the likeliest one in the next round, and `hinders` names a rival that loses time.
    """
    if run.wrecked:
        return "this wrecks the sled"
    if past := view.course.past_line(run.end):
        return f"crosses the line by {past}, and the furthest past it leads those of its round"
    dents = dents_next_turn(view, move, run)
    if dents == WRECKING_DENTS:
        return "the collision leaves you no card, and the dent for a new hand wrecks the sled"
    parts = [
        f"{_ahead(view.course, run.end)}, and the sled is set to speed {view.mat.after(move).speed}"
    ]
    if hinders:
        parts.append(f"slows {hinders} down")
    if place is not None:
        balanced = len(set(view.mat.after(move)[:2])) == 1
        bonus = f", with equal dogs for a bonus of {place}" * balanced
        parts.append(f"likely in place {place} next round{bonus}")
    if dents > run.dents:
        parts.append("the collision leaves you no card, and a new hand costs a dent")
    elif run.stop is Stop.SLED and _cards_left(view, move) + dents < HAND_SIZE:
        parts.append("the collision costs you the draw")
    if dents > view.dents:
        parts.append(f"with {counted(dents, 'dent')} you hold fewer cards")
    return "; ".join(parts)


def dents_next_turn(view: SledView, move: Move, run: Run) -> int:
    """The dents after a move, with the one for a new hand if a collision leaves no card."""
    return run.dents + (run.stop is Stop.SLED and not _cards_left(view, move))


def _cards_left(view: SledView, move: Move) -> int:
    return len(view.hand) - len(move.cards) - len(move.discard)


def _ahead(course: Course, space: int) -> str:
    """The next bend with its limit, or else the finish, and the fewest steps into it."""
    sections, here = course.sections, course.spaces[space].section
    later = range(here + 1, len(sections))
    target = next((n for n in later if sections[n].piece.limit is not None), len(sections) - 1)
    reached, steps = {space}, 0
    while reached and all(course.spaces[each].section < target for each in reached):
        reached = {to for each in reached for to in course.spaces[each].ahead if to is not None}
        steps += 1
    if not reached:
        return "this is a dead end"
    piece = sections[target].piece
    name = "the finish"
    if piece.limit is not None:
        name = f"the next {f'bend ({piece.bend}, ' if piece.bend else 'line ('}limit {piece.limit})"
    return f"{name} is {counted(steps, 'step')} on"
