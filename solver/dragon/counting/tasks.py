"""The state of a count: what has been counted, and the tasks that cover all the rest."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout

Found = Callable[[Layout], object]

CONVENTION = (
    "Layouts that look the same count once: swapping identical tiles makes no new one."
    " Turns of the whole board count as separate layouts, but as one distinct layout."
)
MOST_PENDING = 200_000
"""Placements in all open tasks. Only a count that could never finish passes it."""
_PENDING_PER_SPLIT = 400


@dataclass(frozen=True)
class Count:
    """How many layouts a puzzle has; or, if the count is unfinished, has at least."""

    layouts: int
    """Different pictures: identical tiles, and turns of a tile that look alike, count once."""
    distinct: int
    """The same, counting once those that differ only by turning the whole board."""
    example: Layout | None = field(default=None, compare=False, repr=False)
    """One of them, if this run met any."""

    def to_json(self) -> dict[str, Any]:
        return {"layouts": self.layouts, "distinct": self.distinct, "convention": CONVENTION}


@dataclass(frozen=True)
class Task:
    """All layouts that hold the givens and look like `placements` where those lie."""

    placements: tuple[Placement, ...] = ()
    weight: int = 1
    """Above 1, each layout stands for that many: itself and its turns, which no task holds."""


@dataclass
class ClassCounts:
    """Layouts by the size of their class, so that tasks add up in any order."""

    by_class_size: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    example: Layout | None = None

    def add(self, layouts: int, class_size: int) -> None:
        self.by_class_size[class_size - 1] += layouts

    def count(self) -> Count:
        classes = sum(-(-layouts // size) for size, layouts in enumerate(self.by_class_size, 1))
        return Count(sum(self.by_class_size), classes, self.example)

    @property
    def has_whole_classes(self) -> bool:
        return not any(n % size for size, n in enumerate(self.by_class_size, 1))


@dataclass
class TaskResult:
    """A task is worth exactly its `tally` and the tasks in `rest`."""

    tally: ClassCounts = field(default_factory=ClassCounts)
    rest: list[Task] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    """Those of the tally, when they are being listed."""
    work: int = 0


class TooManyTasksError(Exception):
    """The open tasks would outgrow `MOST_PENDING`."""


class TaskQueue:
    """A task stays open until its outcome is booked, and only its first outcome is."""

    def __init__(self, tasks: Iterable[Task], tally: ClassCounts | None = None) -> None:
        self.tally = tally or ClassCounts()
        self.open: dict[int, Task] = {}
        self._waiting: list[int] = []
        self._issued = 0
        self._placements = 0
        self._add(list(tasks))

    @property
    def too_large(self) -> bool:
        return self._placements > MOST_PENDING

    @property
    def room_to_split(self) -> int:
        """How many tasks may run at once. The open ones grow with that, so workers may wait."""
        return max(1, (MOST_PENDING - self._placements) // _PENDING_PER_SPLIT)

    def take(self) -> int | None:
        """The number of a task to run. The newest goes first, which keeps the open ones few."""
        return self._waiting.pop() if self._waiting else None

    def put_back(self, number: int) -> None:
        self._waiting.append(number)

    def book(self, number: int, outcome: TaskResult) -> bool:
        """False, with no change, if that task was booked before."""
        task = self.open.pop(number, None)
        if task is None:
            return False
        self._placements -= len(task.placements)
        for size, layouts in enumerate(outcome.tally.by_class_size, 1):
            self.tally.add(layouts, size)
        self.tally.example = self.tally.example or outcome.tally.example
        self._add(outcome.rest)
        return True

    def _add(self, tasks: list[Task]) -> None:
        for task in reversed(tasks):
            self._issued += 1
            self.open[self._issued] = task
            self._waiting.append(self._issued)
            self._placements += len(task.placements)
