"""A count on disk. Tasks are plain placements, so any version of the search can take them up."""

import hashlib
import json
import os
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.files import write_text
from tabletop.puzzles.limits import MAX_FILE_BYTES
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Puzzle, check_given
from tabletop.puzzles.text import FilePath, read_document
from tabletop.puzzles.typed_json import check_format, convert, parse_json
from tabletop.solver.dragon.counting.tasks import ClassCounts, Task, TaskQueue, TooManyTasksError

FORMAT = "tabletop.checkpoint/1"

_Amount = Annotated[int, msgspec.Meta(ge=0)]


class _Task(msgspec.Struct, forbid_unknown_fields=True):
    weight: Annotated[int, msgspec.Meta(ge=1, le=4)]
    placements: list[tuple[str, int, int, int]]


class _Checkpoint(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    puzzle: str
    layouts_by_class_size: tuple[_Amount, _Amount, _Amount, _Amount]
    tasks: list[_Task]


def save_checkpoint(path: FilePath, puzzle: Puzzle, queue: TaskQueue) -> None:
    """The file is replaced whole, and holds the running tasks as well as the waiting ones."""
    fields = {
        "format": FORMAT,
        "puzzle": _fingerprint(puzzle),
        "layouts_by_class_size": queue.tally.by_class_size,
        "tasks": [
            {"weight": task.weight, "placements": [_plain(at) for at in task.placements]}
            for task in reversed(queue.open.values())
        ],
    }
    text = json.dumps(fields | {"checksum": _digest(fields)}, separators=(",", ":")) + "\n"
    if len(text) > MAX_FILE_BYTES:
        raise TooManyTasksError
    write_text(path, text)


def load_checkpoint(path: FilePath, puzzle: Puzzle) -> TaskQueue | None:
    """None if there is no such file yet, or an empty one."""
    if Path(path).exists() and not Path(path).is_file():
        raise InputError("a checkpoint must be an ordinary file", os.fspath(path))
    if not Path(path).exists() or not Path(path).stat().st_size:
        return None
    document = read_document(Path(path).absolute() if os.fspath(path) == "-" else path)
    try:
        fields = parse_json(document)
        check_format(fields, FORMAT)
        if fields.pop("checksum", None) != _digest(fields):
            raise InputError("this checkpoint is damaged: it does not match its checksum")
        saved = convert(fields, _Checkpoint)
        if saved.puzzle != _fingerprint(puzzle):
            raise InputError("this checkpoint is of another puzzle, or of other puzzle options")
        return TaskQueue(
            [_task(task, puzzle) for task in saved.tasks],
            ClassCounts([*saved.layouts_by_class_size]),
        )
    except InputError as error:
        cause = f"{error.cause}; the file was left as it is"
        raise InputError(cause, document.source, error.place) from None


def _task(saved: _Task, puzzle: Puzzle) -> Task:
    placements = tuple(Placement(*fields) for fields in saved.placements)
    for at in placements:
        check_given(at, puzzle.tile_named)
    names = [at.tile for at in (*puzzle.given, *placements)]
    if len(set(names)) < len(names):
        raise InputError("this checkpoint is damaged: a task lays one tile twice")
    return Task(placements, saved.weight)


def _fingerprint(puzzle: Puzzle) -> str:
    """All that decides the count, in no order of the file's. Checkpoints outlive us: never edit."""
    tiles = [
        (tile.name, tile.edges, sorted((sorted(s.connections), s.heads, s.tails) for s in drawn))
        for tile in puzzle.tiles
        for drawn in [tile.segments if puzzle.whole_dragons else ()]
    ]
    labels = {label for tile in puzzle.tiles for label in tile.edges}
    # Conditions that came later are listed only when set, which keeps the older fingerprints.
    # Spare tiles need no entry, since the tiles and the size tell of them.
    later = {
        "joins": sorted({tuple(sorted((j.first, j.second))) for j in puzzle.joins}),
        "rim": sorted(set(puzzle.rim)),
    }
    return _digest(
        {name: value for name, value in later.items() if value}
        | {
            "tiles": sorted(tiles),
            "size": (puzzle.width, puzzle.height),
            "given": sorted(map(_plain, puzzle.given)),
            "forbidden": sorted({tuple(sorted((j.first, j.second))) for j in puzzle.forbidden}),
            "border": puzzle.border,
            "rotate": puzzle.rotate,
            "whole_dragons": puzzle.whole_dragons,
            "mates": {
                label: puzzle.mate(label) for label in labels if puzzle.mate(label) in labels
            },
        }
    )


def _plain(at: Placement) -> tuple[str, int, int, int]:
    return at.tile, at.x, at.y, at.rotation


def _digest(fields: dict[str, Any]) -> str:
    text = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
