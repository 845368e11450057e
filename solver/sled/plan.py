"""A plan: a way to the finish that the referee has replayed, with its table and pictures."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.cards import listed
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.wording import cards_played, mishaps
from tabletop.puzzles.typed_json import to_plain
from tabletop.puzzles.words import counted

if TYPE_CHECKING:
    from rich.text import Text


@dataclass(frozen=True, repr=False)
class Plan(Drawable):
    """A way to the finish that the referee has replayed."""

    moves: tuple[Move, ...]
    states: tuple[Race, ...]
    """Where it begins, then the race after each move."""

    @property
    def turns(self) -> int:
        return len(self.moves)

    @property
    def past_line(self) -> int:
        """How far past the finish line it ends; the first row is 1."""
        race = self.states[-1]
        return race.course.past_line(race.sleds[0].space or 0)

    @property
    def dents(self) -> int:
        return self.states[-1].sleds[0].dents

    def to_json(self) -> dict[str, Any]:
        """The three figures, and the moves as a record holds them."""
        return self._figures() | {"moves": [to_plain(move) for move in self.moves]}

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each turn. `left`, `right` and `brake` are the mat's new values."""
        steps = zip(self.moves, pairwise(self.states), strict=True)
        return [_row(move, before, after) for move, (before, after) in steps]

    def to_svg(self, *, turns: int | None = None, data_spaces: bool = False, note: str = "") -> str:
        """The racing line, as SVG text, with `note` in brackets after its title.

        `turns` draws only that many turns, on a page of the same size. `data_spaces` gives each
        space a shape whose `data-space` attribute is its label.
        """
        from tabletop.puzzles.snow_tails.pictures.display import plan_drawing

        if turns is not None and not 0 <= turns <= self.turns:
            raise InputError(f"a plan of {counted(self.turns, 'turn')} has no turn {turns}")
        title = f"Snow Tails on {self.states[0].course.name}: {self}" + f" ({note})" * bool(note)
        return plan_drawing(self.states, title, turns, data_spaces=data_spaces).to_text()

    def to_terminal(self, terminal: Terminal = ANY_TERMINAL) -> "Text":
        """The racing line, for a terminal."""
        from tabletop.puzzles.snow_tails.pictures.display import plan_picture

        return plan_picture(self.states, terminal=terminal)

    def __str__(self) -> str:
        return f"{self._length()}, {self.past_line} past the line, {counted(self.dents, 'dent')}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def _length(self) -> str:
        return counted(self.turns, "turn")

    def _figures(self) -> dict[str, Any]:
        return {"turns": self.turns, "past_line": self.past_line, "dents": self.dents}


@dataclass(frozen=True, repr=False)
class RacePlan(Plan):
    """A plan for a whole time trial."""

    slot: int
    record: Record

    def to_json(self) -> dict[str, Any]:
        """The three figures, the slot, and the record, which holds the moves."""
        return self._figures() | {"slot": self.slot, "record": self.record.to_json()}

    def _length(self) -> str:
        return f"{counted(self.turns, 'turn')} from slot {self.slot}"


def _row(move: Move, before: Race, after: Race) -> dict[str, Any]:
    old, new, run = before.sleds[0], after.sleds[0], after.last_run
    assert run is not None
    notes = mishaps(run)
    if move.discard:
        notes.append(f"discards {listed(move.discard)}")
    if new.reshuffles > old.reshuffles:
        notes.append("reshuffles")
    return {
        "turn": before.round,
        "hand": " ".join(map(str, old.hand)),
        "play": cards_played(move),
        **new.mat._asdict(),
        "speed": run.speed,
        "path": move.path,
        "bonus": move.bonus,
        "to": after.course.spaces[run.end].label,
        "dents": run.dents,
        "notes": "; ".join(notes),
    }
