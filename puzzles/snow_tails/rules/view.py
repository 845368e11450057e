"""What one driver sees, and the rules of a turn, which need no more than that."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from msgspec.structs import replace

from tabletop.puzzles.errors import IllegalMoveError, quoted
from tabletop.puzzles.game import View
from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, Cards, holds, listed, without
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run, drive, full_paths
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Kept, Mat, Move
from tabletop.puzzles.snow_tails.rules.wording import move_in_words, required_path
from tabletop.puzzles.words import counted

GAME = "snow-tails"


@dataclass(frozen=True, kw_only=True, repr=False)
class SledView(View[Move]):
    """One sled and the track around it. Spaces are the course's numbers; cards are sorted."""

    course: Course
    space: int | None
    """None for a wreck."""
    mat: Mat
    dents: int
    hand: Cards
    used: Cards = ()
    """Played or discarded, and not yet shuffled back."""
    kept: Kept = None
    """With `keep_dog_cards`, the top card on each dog, if it has one."""
    place: int = 1
    first_round: bool = False
    rivals: frozenset[int] = frozenset()
    felled: frozenset[int] = frozenset()

    @property
    def game(self) -> str:
        return GAME

    @property
    def unseen(self) -> Cards:
        """The cards of the deck, whose order is hidden."""
        return without(FULL_DECK, self.hand + self.used)

    def legal_moves(self) -> list[Move]:
        return [move for move, _ in self.options()]

    def describe(self, move: Move) -> str:
        return move_in_words(self.course, move, self.check(move))

    def options(self) -> Iterator[tuple[Move, Run]]:
        """Each legal move, with what would come of it."""
        if self.space is None or self.course.past_line(self.space):
            return
        for value in sorted(set(self.hand)):
            for left, right, brake in product((value, None), repeat=3):
                play = Move(left, right, brake)
                if play.cards and holds(self.hand, play.cards):
                    yield from self.options_with(play)

    def options_with(self, play: Move) -> Iterator[tuple[Move, Run]]:
        """Each legal move that plays the cards of `play`, which the hand must hold."""
        mat = self.mat.after(play)
        rest = without(self.hand, play.cards)
        runs = {}
        for path in full_paths(mat):
            run = self._drive(path)
            runs[path[: run.steps], False] = run
            if not self._why_no_bonus(mat, run):
                runs[path, True] = self._drive(path + "F" * self.place)
        for (path, bonus), run in runs.items():
            for discard in sorted(set(combinations(rest, _surplus(rest, run)))):
                yield Move(play.left, play.right, play.brake, path, bonus, discard), run

    def check(self, move: Move) -> Run:
        """What comes of a move. Raises `IllegalMoveError` for the first rule that it breaks."""
        self._check_cards(move.cards)
        mat = self.mat.after(move)
        run = self._checked_run(mat, move.path.upper())
        if move.bonus:
            if reason := self._why_no_bonus(mat, run):
                raise IllegalMoveError("sled.bonus", f"there is no bonus {reason}")
            run = self._drive("F" * (mat.speed + self.place))
        self._check_discard(without(self.hand, move.cards), move.discard, run)
        return run

    def canonical(self, move: Move) -> Move:
        """A legal move with its path cut where the sled stopped, and its discards sorted."""
        try:
            steps = self.check(move).steps
        except IllegalMoveError:
            return move
        return replace(move, path=move.path.upper()[:steps], discard=tuple(sorted(move.discard)))

    def _drive(self, steps: str) -> Run:
        assert self.space is not None
        return drive(self.course, self.space, self.dents, steps, self.rivals, self.felled)

    def _check_cards(self, cards: Cards) -> None:
        if not cards:
            raise IllegalMoveError("sled.card", "a turn must play at least one card")
        if not holds(self.hand, cards):
            reason = f"the hand ({listed(self.hand)}) does not hold {listed(cards)}"
            raise IllegalMoveError("sled.card", reason)
        if len(set(cards)) > 1:
            reason = f"the cards of a turn must have one value, not {listed(cards)}"
            raise IllegalMoveError("sled.value", reason)

    def _checked_run(self, mat: Mat, path: str) -> Run:
        full = next((full for full in full_paths(mat) if full.startswith(path)), None)
        if full is not None:
            run = self._drive(full)
            if len(path) in (run.steps, mat.speed):
                return run
        given = f"the path {quoted(path)}" if path else "an empty path"
        reason = f"{given} does not fit {required_path(mat)}"
        if full is not None and len(path) > run.steps:
            reason = f"{given} goes on after the sled stops at step {run.steps}"
        raise IllegalMoveError("sled.path", reason)

    def _why_no_bonus(self, mat: Mat, run: Run) -> str | None:
        if mat.left != mat.right:
            return f"with unequal dogs ({mat.left} and {mat.right})"
        if mat.speed == 0:
            return "for a sled that stands still"
        if run.stop is not None:
            return "for a sled that has been stopped"
        return "in the first round" if self.first_round else None

    def _check_discard(self, rest: Cards, discard: Cards, run: Run) -> None:
        surplus = _surplus(rest, run)
        if len(discard) != surplus:
            state = f"{counted(len(rest), 'card')} and {counted(run.dents, 'dent')}"
            reason = f"with {state} the sled discards {surplus}, not {len(discard)}"
            raise IllegalMoveError("sled.discard", reason)
        if not holds(rest, discard):
            reason = f"the cards left ({listed(rest)}) do not include {listed(discard)}"
            raise IllegalMoveError("sled.discard", reason)


def _surplus(rest: Cards, run: Run) -> int:
    """How many cards must be discarded. The fifth dent ends the turn before that."""
    return 0 if run.dents == WRECKING_DENTS else max(0, len(rest) + run.dents - HAND_SIZE)
