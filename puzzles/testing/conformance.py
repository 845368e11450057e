"""Testing a program in any language against the referee."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.answers import SUBJECTS, Disagreement
from tabletop.puzzles.testing.coverage import Coverage
from tabletop.puzzles.testing.examiner import Examiner
from tabletop.puzzles.testing.generation import planned_cases
from tabletop.puzzles.testing.program import Program, ProgramError, StoppedError

DEFAULT_CASES = 2000

Finding = Literal["legal", "illegal", "error", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Conformance:
    """How a program fared. Agreement on many cases is evidence, not proof."""

    status: Finding
    """"legal": it agreed. "illegal": it did not. "error": it crashed, hung or broke the protocol.
    "unknown": it was asked too little to tell."""
    reason: str
    coverage: Coverage
    """Of the cases that it answered."""
    moves_tried: int
    skipped: int
    compared: tuple[str, ...]
    """The fields that its answers offered."""
    disagreement: Disagreement | None = None
    """The shortest that was found."""
    record: Record | None = None
    """That of the disagreement, or of the question on which the program failed."""
    last_sent: str = ""
    """After an error, the line on which the program failed."""
    stderr: tuple[str, ...] = ()
    """After an error, the last lines that the program wrote there."""


def conform(
    game: str,
    command: Sequence[str],
    *,
    count: int | None = None,
    seed: int = 0,
    time_limit: float | None = 60.0,
    timeout: float = 10.0,
    progress: Callable[[str], None] | None = None,
    stop: Event | None = None,
) -> Conformance:
    """Run `command`, without a shell, and compare its answers with the referee's.

    Without `count` it is asked about 2,000 cases, and more until they cover the whole game.
    `time_limit` is for the run and `timeout` for one answer, in seconds; setting `stop` ends the
    run with what it has. Raises `InputError` if the command cannot be started.
    """
    _check_seconds(time_limit, timeout)
    cases = planned_cases(game, count, seed, usual=DEFAULT_CASES)
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    stopped = (stop or Event()).is_set

    def may_go_on() -> bool:
        if progress:
            shrinking = "; shortening a disagreement" if examiner.shortest else ""
            progress(f"{examiner.coverage.cases:,} cases{shrinking}")
        return not stopped() and time.monotonic() < deadline

    failure = ""
    program = Program(command, timeout, stopped)
    try:
        with program:
            examiner = Examiner(program, game, seed, may_go_on)
            examiner.examine(cases)
    except ProgramError as error:
        failure = f"the program {error}"
    except StoppedError:
        pass
    status, reason = _finding(examiner, failure, stopped=stopped())
    failed = status == "error"
    asked = examiner.question.case.record if failed and examiner.question else None
    return Conformance(
        status=status,
        reason=reason,
        coverage=examiner.coverage,
        moves_tried=examiner.moves_tried,
        skipped=examiner.skipped,
        compared=tuple(subject for subject in SUBJECTS if subject in examiner.compared),
        disagreement=examiner.shortest,
        record=examiner.shortest.record if examiner.shortest else asked,
        last_sent=program.last_sent if failed else "",
        stderr=program.stderr if failed else (),
    )


def _finding(examiner: Examiner, failure: str, *, stopped: bool) -> tuple[Finding, str]:
    if examiner.shortest:
        return "illegal", examiner.shortest.reason
    if failure:
        return "error", failure
    if examiner.skipped and not examiner.moves_tried:
        return "unknown", "the program skipped every case that has moves"
    if examiner.is_done:
        return "legal", "the program agrees with the referee"
    if stopped:
        return "unknown", "stopped, with no disagreement so far"
    if examiner.coverage.missing:
        return "unknown", "time ran out before the cases covered the game, with no disagreement"
    return "legal", "the program agrees with the referee on all that there was time to ask"


def _check_seconds(time_limit: float | None, timeout: float) -> None:
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {time_limit:g}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout:g}")
