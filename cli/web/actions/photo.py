"""Photos of loose tiles, read and then corrected."""

from base64 import b64encode
from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING, Literal

from tabletop.cli.web import limits
from tabletop.cli.web.job import Job, verdict
from tabletop.cli.web.messages import Fields, Message, Upload, in_field
from tabletop.puzzles import InputError
from tabletop.puzzles.snap import DraftSet, parse_size
from tabletop.solver import Result

if TYPE_CHECKING:
    from tabletop.solver.dragon.photo import Assembly, Correction

_Point = tuple[float, float]
_READINGS_KEPT = 6


class Stored(Message, frozen=True):
    digest: str
    name: str


class Fix(Message, frozen=True):
    """A correction. It names a tile by where it lies, since each answer numbers them afresh."""

    kind: Literal["move", "add", "remove", "label", "merge", "pair"]
    photo: int = 0
    center: _Point = (0, 0)
    corners: tuple[_Point, ...] = ()
    edge: int = 0
    label: str = ""
    other: str = ""


class Read(Message, frozen=True):
    photos: tuple[Stored, ...]
    size: str = ""
    kind: Literal["picture", "halves"] | None = None
    fixes: tuple[Fix, ...] = ()


@dataclass(frozen=True)
class _Seen:
    result: "Result[Assembly]"
    previews: list[Fields]

    @property
    def assembly(self) -> "Assembly":
        assert self.result.answer
        return self.result.answer


_recent: dict[Read, _Seen] = {}
"""A correction starts from the reading before it, which this worker has usually just made."""


def keep(file: Upload, job: Job) -> Fields:
    """Store a photo's pixels, upright and without the location or other data of the camera's."""
    from tabletop.solver.dragon.photo import Photo

    pixels = Photo(file.content, file.name).preview(limits.PHOTO_SIDE)
    return {"digest": job.store.save_photo(pixels), "name": file.name}


def read(request: Read, job: Job) -> Fields:
    seen = _seen(request, job)
    assembly = seen.assembly
    groups = [
        {
            "label": group.label,
            "mate": group.mate,
            "edges": [
                {"tile": name, "edge": edge, "image": _url(assembly.edge_image(name, edge, "jpeg"))}
                for name, edge in group.edges
            ],
        }
        for group in assembly.groups
    ]
    return verdict(seen.result) | {
        "photos": seen.previews,
        "tiles": assembly.tiles,
        "kind": assembly.kind,
        "groups": groups,
        "confident": assembly.confident,
        "doubts": assembly.doubts,
        "problem": assembly.problem,
        "draft": DraftSet.of(assembly.puzzle) if assembly.puzzle else None,
        "text": assembly.tiles_text() if assembly.puzzle else None,
        "layout": assembly.layout.to_json() if assembly.layout else None,
        "picture": _url(assembly.picture("jpeg")) if assembly.layout else None,
    }


def _seen(request: Read, job: Job) -> _Seen:
    from tabletop.solver.dragon.photo import correct

    stages = [
        Read(request.photos, request.size, request.kind, request.fixes[:count])
        for count in range(len(request.fixes) + 1)
    ]
    done = max((count for count, stage in enumerate(stages) if stage in _recent), default=0)
    seen = _recent.get(stages[done]) or _first_look(request, job)
    _remember(stages[done], seen, job)
    for stage in stages[done + 1 :]:
        job.report("putting the tiles together again")
        with in_field("fixes"):
            correction = _correction(stage.fixes[-1], seen.assembly)
            seen = _Seen(correct(seen.assembly, [correction], job.settings()), seen.previews)
        _remember(stage, seen, job)
    return seen


def _remember(stage: Read, seen: _Seen, job: Job) -> None:
    if not job.stop.is_set():
        _recent.pop(stage, None)
        _recent[stage] = seen
        if len(_recent) > _READINGS_KEPT:
            del _recent[next(iter(_recent))]


def _first_look(request: Read, job: Job) -> _Seen:
    from tabletop.solver.dragon.photo import Photo, assemble

    job.report("looking for tiles")
    with in_field("size"):
        size = parse_size(request.size) if request.size.strip() else None
    photos = [Photo(job.store.photo(each.digest), each.name) for each in request.photos]
    result = assemble(photos, job.settings(), size=size, kind=request.kind)
    return _Seen(result, [{"size": each.size, "image": _url(each.preview())} for each in photos])


def _correction(fix: Fix, assembly: "Assembly") -> "Correction":
    import tabletop.solver.dragon.photo as photo

    match fix.kind:
        case "add":
            return photo.AddTile(fix.photo, fix.corners)
        case "merge":
            return photo.MergeGroups(fix.label, fix.other)
        case "pair":
            return photo.PairGroups(fix.label, fix.other)
        case "move":
            return photo.MoveTile(_tile_at(fix, assembly), fix.corners)
        case "remove":
            return photo.RemoveTile(_tile_at(fix, assembly))
        case "label":
            return photo.SetLabel(_tile_at(fix, assembly), fix.edge, fix.label)


def _tile_at(fix: Fix, assembly: "Assembly") -> str:
    for tile in sorted(assembly.tiles, key=lambda tile: dist(tile.center, fix.center)):
        reach = dist(tile.center, tile.corners[0]) / 2
        if tile.photo == fix.photo and dist(tile.center, fix.center) < reach:
            return tile.name
    raise InputError("a correction is about a tile that is no longer there; undo it")


def _url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
