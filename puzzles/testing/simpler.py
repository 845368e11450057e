"""Records that are a little simpler than a given one, for shrinking. Not all of them are legal."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record, check_record

_PILES = ("tiles", "deck")
"""The fields of a set-up that hold named lines, top first."""
_PER_PLAYER = ("colors", "start", "slots", "decks", "reshuffles")


def size(record: Record) -> tuple[int, int]:
    """A sort key that is lower for the record that is quicker to read."""
    return len(record.moves), len(record.to_text())


def simpler_records(record: Record) -> Iterator[Record]:
    """Well-formed records with one cut each, the largest cuts of each kind first."""
    cuts = _without_moves, _without_a_player, _without_an_option, _without_lines
    for cut in (*cuts, _with_plainer_pieces):
        yield from filter(_is_understood, cut(record))


def without_spare_lines(record: Record) -> Record:
    """The record less as many tiles or cards from the bottom as leave its verdict the same.

    Its course loses the pieces of its own that it does not use.
    """
    ruling = _ruling(record)
    for field in _PILES:
        while lines := getattr(record.setup, field, ()):
            shorter = _with_setup(record, **{field: lines[:-1]})
            if not _is_understood(shorter) or _ruling(shorter) != ruling:
                break
            record = shorter
    course: Any = getattr(record.setup, "course", None)
    for name in getattr(course, "pieces", ()):
        if all(line.split()[0] != name for line in course.course):
            course = structs.replace(course, pieces=_without_key(course.pieces, name))
            record = _with_setup(record, course=course)
    return record


def _ruling(record: Record) -> tuple[object, ...]:
    verdict = check_record(record)
    if verdict.fault:
        return verdict.move, verdict.fault.rule
    return (verdict.state and verdict.state.to_move,)


def _without_moves(record: Record) -> Iterator[Record]:
    for dropped, kept in _cuts(record.moves[:-1], longest=2 * len(record.players)):
        shorter = replace(record, moves=kept + record.moves[-1:])
        names = {value for move in dropped for value in structs.astuple(move)}
        for field in _PILES:
            lines = getattr(record.setup, field, ())
            unplayed = tuple(line for line in lines if re.split("[ :]", line)[0] not in names)
            if unplayed != lines:
                yield _with_setup(shorter, **{field: unplayed})
        yield shorter


def _without_a_player(record: Record) -> Iterator[Record]:
    verdict = check_record(record)
    states = replace(record, moves=record.moves[:-1]).states() if verdict.state else ()
    movers = [state.to_move for state in states]
    for seat in reversed(range(len(record.players))):
        own = {
            field: entries[:seat] + entries[seat + 1 :]
            for field in _PER_PLAYER
            if isinstance(entries := getattr(record.setup, field, None), tuple)
        }
        moves = (move for move, mover in zip(record.moves, movers, strict=False) if mover != seat)
        players = record.players[:seat] + record.players[seat + 1 :]
        yield replace(_with_setup(record, **own), players=players, moves=tuple(moves))


def _without_an_option(record: Record) -> Iterator[Record]:
    for field in structs.fields(record.options):
        if getattr(record.options, field.name) != field.default:
            options = structs.replace(record.options, **{field.name: field.default})
            yield replace(record, options=options)


def _without_lines(record: Record) -> Iterator[Record]:
    if getattr(record.setup, "reshuffles", ()):
        yield _with_setup(record, reshuffles=())
    course = getattr(record.setup, "course", None)
    if isinstance(course, Value):
        pieces: Any = structs.asdict(course)["course"]
        yield _with_setup(record, course=pieces)
        for plainer in _plainer_courses(course):
            yield _with_setup(record, course=plainer)
        for _, kept in _cuts(pieces if isinstance(pieces, tuple) else (), longest=1):
            yield _with_setup(record, course=structs.replace(course, course=kept))
    for field in (*_PILES, "course"):
        if isinstance(lines := getattr(record.setup, field, None), tuple):
            for _, kept in _cuts(lines, longest=2):
                yield _with_setup(record, **{field: kept})


def _plainer_courses(course: Any) -> Iterator[Value]:
    """A course object with no flag, or without one of its own pieces or corrected links."""
    if course.flag is not None:
        yield structs.replace(course, flag=None)
    for name in course.pieces:
        yield structs.replace(course, pieces=_without_key(course.pieces, name))
    for name, links in course.links.items():
        yield structs.replace(course, links=_without_key(course.links, name))
        for _, kept in _cuts(tuple(links.items()), longest=1):
            yield structs.replace(course, links=course.links | {name: dict(kept)})


def _with_plainer_pieces(record: Record) -> Iterator[Record]:
    """A course's line with no obstacles, or as a straight."""
    course: Any = getattr(record.setup, "course", None)
    lines = course.course if isinstance(course, Value) else course  # type: ignore[attr-defined]
    for index, line in enumerate(lines if isinstance(lines, tuple) else ()):
        name, *obstacles = line.split()
        is_end = index in (0, len(lines) - 1)
        plainer = ["straight"] * (not is_end and len(line) > len("straight"))
        plainer += [" ".join([name, *kept]) for _, kept in _cuts(tuple(obstacles), longest=1)]
        for other in plainer:
            changed: Any = (*lines[:index], other, *lines[index + 1 :])
            if isinstance(course, Value):
                changed = structs.replace(course, course=changed)
            yield _with_setup(record, course=changed)


def _without_key(values: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != key}


def _cuts(
    items: tuple[Any, ...], longest: int
) -> Iterator[tuple[tuple[Any, ...], tuple[Any, ...]]]:
    """What is dropped and what is kept: each end, long ones first, then short runs anywhere."""
    for start in range(len(items) - longest):
        yield items[start:], items[:start]
    for length in range(min(longest, len(items)), 0, -1):
        for start in reversed(range(len(items) - length + 1)):
            yield items[start : start + length], items[:start] + items[start + length :]


def _with_setup(record: Record, **changes: Any) -> Record:
    return replace(record, setup=structs.replace(record.setup, **changes))


def _is_understood(record: Record) -> bool:
    try:
        check_record(replace(record, moves=()))
    except InputError:
        return False
    return True
