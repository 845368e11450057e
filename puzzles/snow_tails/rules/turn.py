"""A turn of Snow Tails, step by step, with the rulebook's section or our ruling for each.

    0. With no cards in hand, take a dent and draw.     `dents_as_turn_begins`
    1. Play one to three cards of one value.            `_check_cards`
    2. Move by the speed and the drift.                 `_checked_run`, `run_of`
    3. Take all of the bonus, or none.                  `why_no_bonus`
    4. Discard or draw until cards and dents are five.  `_check_discard`, `cards_to_draw`

The rulings are on docs/snow-tails.md. `race.py` says whose turn it is.
"""

from typing import TYPE_CHECKING

from tabletop.puzzles.errors import IllegalMoveError, quoted
from tabletop.puzzles.snow_tails.components.cards import Cards, holds, listed, without
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop, drive, full_paths
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Mat, Move
from tabletop.puzzles.snow_tails.rules.wording import required_path
from tabletop.puzzles.words import counted

if TYPE_CHECKING:
    from tabletop.puzzles.snow_tails.rules.view import SledView


def dents_as_turn_begins(dents: int, cards: int) -> int:
    """Step 0. Rulebook, "Playing Canine Cards". Ruling: only an empty hand takes this dent."""
    return dents if cards else dents + 1


def checked_turn(view: "SledView", move: Move) -> Run:
    """Steps 1 to 4. Raises `IllegalMoveError` for the first rule that the move breaks."""
    _check_cards(view.hand, move.cards)
    mat = view.mat.after(move)
    run = _checked_run(view, mat, move.path.upper())
    if move.bonus:
        if reason := why_no_bonus(view, mat, run):
            raise IllegalMoveError("sled.bonus", f"there is no bonus {reason}")
        run = run_of(view, "F" * (mat.speed + view.place))
    _check_discard(without(view.hand, move.cards), move.discard, run)
    return run


def _check_cards(hand: Cards, cards: Cards) -> None:
    """Step 1. Rulebook, "Playing Canine Cards". A `Move` has room for one card in each place."""
    if not cards:
        raise IllegalMoveError("sled.card", "a turn must play at least one card")
    if not holds(hand, cards):
        reason = f"the hand ({listed(hand)}) does not hold {listed(cards)}"
        raise IllegalMoveError("sled.card", reason)
    if len(set(cards)) > 1:
        reason = f"the cards of a turn must have one value, not {listed(cards)}"
        raise IllegalMoveError("sled.value", reason)


def _checked_run(view: "SledView", mat: Mat, path: str) -> Run:
    """Step 2. Rulebook, "Moves their sled".

    The speed is the two dogs less the brake. As many steps as the dogs differ by are drifts toward
    the stronger dog, in any order. A path may end where the sled crashes.
    """
    full = next((full for full in full_paths(mat) if full.startswith(path)), None)
    if full is not None:
        run = run_of(view, full)
        if len(path) in (run.steps, mat.speed):
            return run
    given = f"the path {quoted(path)}" if path else "an empty path"
    reason = f"{given} does not fit {required_path(mat)}"
    if full is not None and len(path) > run.steps:
        reason = f"{given} goes on after the sled stops at step {run.steps}"
    raise IllegalMoveError("sled.path", reason)


def run_of(view: "SledView", steps: str) -> Run:
    """The hazards of step 2. Rulebook, "Be Aware of the Dangers".

    The side stops a sled and dents it, another sled only stops it, and a sapling only dents it.
    Each point of speed over a limit line is a dent. The fifth dent is a wreck before the finish.
    """
    assert view.space is not None
    return drive(view.course, view.space, view.dents, steps, view.rivals, view.felled)


def why_no_bonus(view: "SledView", mat: Mat, run: Run) -> str | None:
    """Step 3. Rulebook, "Extra Movement for Balanced Sleds". The bonus is the sled's place."""
    if mat.left != mat.right:
        return f"with unequal dogs ({mat.left} and {mat.right})"
    if mat.speed == 0:
        return "for a sled that stands still"
    if run.stop is not None:
        return "for a sled that has been stopped"
    return "in the first round" if view.first_round else None


def _check_discard(rest: Cards, discard: Cards, run: Run) -> None:
    """Step 4. Rulebook, "Game Play", 3, and "Dent cards"."""
    surplus = cards_to_discard(len(rest), run)
    if len(discard) != surplus:
        state = f"{counted(len(rest), 'card')} and {counted(run.dents, 'dent')}"
        reason = f"with {state} the sled discards {surplus}, not {len(discard)}"
        raise IllegalMoveError("sled.discard", reason)
    if not holds(rest, discard):
        reason = f"the cards left ({listed(rest)}) do not include {listed(discard)}"
        raise IllegalMoveError("sled.discard", reason)


def cards_to_discard(held: int, run: Run) -> int:
    """Step 4. The fifth dent ends the turn first (rulebook, "You Only Get 4 Dent Cards")."""
    return 0 if run.dents == WRECKING_DENTS else max(0, held + run.dents - HAND_SIZE)


def cards_to_draw(held: int, run: Run) -> int:
    """Step 4. A sled that hit another draws nothing (rulebook, "Colliding with another sled")."""
    return 0 if run.stop is Stop.SLED else max(0, HAND_SIZE - run.dents - held)
