"""Testing a program in any language against the referee."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, Literal

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.answers import SUBJECTS, Disagreement
from tabletop.puzzles.testing.cases import Case, trimmed
from tabletop.puzzles.testing.coverage import Coverage
from tabletop.puzzles.testing.examiner import Examiner, Manner
from tabletop.puzzles.testing.function import Function
from tabletop.puzzles.testing.generation import planned_cases
from tabletop.puzzles.testing.junit import junit_text
from tabletop.puzzles.testing.program import Program, ProgramError, StoppedError
from tabletop.puzzles.testing.replay import cases_of_record
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import Names, admits, scope_of
from tabletop.puzzles.testing.simpler import size
from tabletop.puzzles.words import counted, listed

DEFAULT_CASES = 2000

_MOST_CASES_AFTER_SKIPS = 6000

Finding = Literal["legal", "illegal", "error", "unknown"]


@dataclass(frozen=True, kw_only=True, repr=False)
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
    game: str = ""
    disagreements: tuple[Disagreement, ...] = ()
    """The shortest of each kind. There are several only with `keep_going`."""
    untested: tuple[str, ...] = ()
    """The rules and features that came up only in cases that it skipped."""

    def to_json(self) -> dict[str, Any]:
        """The fields of `game conform --json`."""
        fields: dict[str, Any] = {"status": self.status, "reason": self.reason, "game": self.game}
        if wrong := self.disagreement:
            fields |= {key: getattr(wrong, key) for key in ("rule", "subject", "expected", "found")}
        if self.record:
            fields["record"] = self.record.to_json()
        if self.status == "error":
            fields |= {"last_sent": self.last_sent, "stderr": list(self.stderr)}
        return fields | {
            "disagreements": [each.to_json() for each in self.disagreements],
            "moves_tried": self.moves_tried,
            "skipped": self.skipped,
            "untested": list(self.untested),
            "compared": list(self.compared),
            "coverage": self.coverage.to_json(),
        }

    def to_junit(self) -> str:
        """The run as JUnit XML, in which only `legal` passes."""
        details = [*self.stderr, *filter(None, [self.last_sent])]
        return junit_text(self.game, self.status, self.reason, self.disagreements, details)

    def __repr__(self) -> str:
        return f"<Conformance {self.status} after {self.coverage.cases} cases: {self.reason}>"


def conform(
    game: str,
    command: Sequence[str] | Callable[..., Any],
    *,
    count: int | None = None,
    seed: int = 0,
    time_limit: float | None = 60.0,
    timeout: float = 10.0,
    progress: Callable[[str], None] | None = None,
    stop: Event | None = None,
    with_: Names = (),
    without: Names = (),
    waive: Names = (),
    replay: Record | Iterable[Case] | None = None,
    keep_going: bool = False,
) -> Conformance:
    """Compare the answers of a program, run without a shell, with the referee's.

    `command` may also be a function from a question's `record` and `tries` to its answer.
    Without `count` it is asked about 2,000 cases, and more until they cover the whole game.
    `time_limit` is for the run and `timeout` for a program's answer, in seconds; setting `stop`
    ends the run with what it has. Raises `InputError` if the command cannot be started.
    """
    _check_seconds(time_limit, timeout)
    scope = scope_of(game, with_=with_, without=without, waive=waive)
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    stopped = (stop or Event()).is_set

    def may_go_on() -> bool:
        if progress:
            found = f"; {counted(len(examiner.found), 'disagreement')}" if examiner.found else ""
            progress(f"{examiner.coverage.cases:,} cases{found}")
        return not stopped() and time.monotonic() < deadline

    def wants_more() -> bool:
        """What a program skipped by chance may come up again in a case that it answers."""
        asked = examiner.coverage.cases + examiner.skipped.cases
        return bool(examiner.untested) and asked < _MOST_CASES_AFTER_SKIPS

    if replay is None:
        cases = planned_cases(scope, count, seed, usual=DEFAULT_CASES, wants_more=wants_more)
    elif count is None:
        cases = _replayed(replay, scope)
    else:
        raise InputError("a replay asks about all that it is given, so it takes no count")
    manner = Manner(seed=seed, keep_going=keep_going, is_replay=replay is not None)
    failure = ""
    program = Function(command) if callable(command) else Program(command, timeout, stopped)
    examiner = Examiner(program, scope, manner, may_go_on)
    try:
        with program:
            examiner.examine(cases)
    except ProgramError as error:
        failure = f"the program {error}"
    except StoppedError:
        pass
    status, reason = _finding(examiner, failure, stopped=stopped(), is_replay=manner.is_replay)
    failed = status == "error"
    asked = examiner.question.case.record if failed and examiner.question else None
    shortest = min(examiner.found, key=lambda found: size(found.record), default=None)
    return Conformance(
        status=status,
        reason=shortest.reason if shortest else reason,
        coverage=examiner.coverage,
        moves_tried=examiner.moves_tried,
        skipped=examiner.skipped.cases,
        compared=tuple(subject for subject in SUBJECTS if subject in examiner.compared),
        disagreement=shortest,
        record=shortest.record if shortest else asked,
        last_sent=program.last_sent if failed else "",
        stderr=program.stderr if failed else (),
        game=game,
        disagreements=examiner.found,
        untested=tuple(examiner.untested),
    )


def _replayed(replay: Record | Iterable[Case], scope: Scope) -> Iterator[Case]:
    """Saved cases may hold what the first release lacked, without its being asked for."""
    cases = cases_of_record(replay) if isinstance(replay, Record) else list(replay)
    for other in {case.record.game for case in cases} - {scope.game}:
        raise InputError(f"what is to be replayed is a game of {other}, not {scope.game}")
    scope = replace(scope, left_out=scope.left_out - scope_of(scope.game).left_out)
    kept = [trimmed(case, scope) for case in cases if admits(scope, case.record)]
    if not kept:
        raise InputError("there is no case to replay" + (" that is not left out" if cases else ""))
    return iter(kept)


def _finding(
    examiner: Examiner, failure: str, *, stopped: bool, is_replay: bool
) -> tuple[Finding, str]:
    if examiner.found:
        return "illegal", ""
    if failure:
        return "error", failure
    if examiner.skipped.cases and not examiner.moves_tried:
        return "unknown", "the program skipped every case that has moves"
    if examiner.refused_every_legal_move:
        return "unknown", "not tested, since the program refused every legal move by a waived rule"
    if examiner.untested:
        untested = listed(examiner.untested)
        return "unknown", f"not tested, since the program skipped every such case: {untested}"
    if examiner.is_done:
        return "legal", "the program agrees with the referee"
    if stopped:
        return "unknown", "stopped, with no disagreement so far"
    if is_replay:
        return "unknown", "time ran out before all was replayed, with no disagreement"
    if examiner.coverage.missing:
        return "unknown", "time ran out before the cases covered the game, with no disagreement"
    return "legal", "the program agrees with the referee on all that there was time to ask"


def _check_seconds(time_limit: float | None, timeout: float) -> None:
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {time_limit:g}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout:g}")
