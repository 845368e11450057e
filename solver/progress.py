"""What a running job says of itself."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    """A moment of a job, for `Settings.on_progress`."""

    message: str
    """The line that `Settings.progress` gets."""
    seconds: float
    work: int
    best: Any = None
    """The best answer so far, as `Result.answer` would hold it, or None."""
    bound: int | None = None
    """What is proved so far, as in `Result.bound`."""
