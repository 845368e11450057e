"""The tile editor: a draft set, its edits and its pictures."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from tabletop.cli.web import limits
from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import Fields, Message, Upload, error_fields
from tabletop.puzzles import InputError, load_material
from tabletop.puzzles.front_end import unknown
from tabletop.puzzles.snap import DraftSet, Overrides, Puzzle, Segment, Tile, parse_puzzle

_SIGNS = ("+", "-")


class Drafted(Message, frozen=True):
    """A draft as the page keeps it."""

    tiles: tuple[Tile, ...]
    settings: tuple[tuple[str, str], ...] = ()

    def draft(self) -> DraftSet:
        return _within_limit(DraftSet(self.tiles, self.settings))


class New(Message, frozen=True):
    count: int = 0
    """With none, the set that ships."""
    sides: Literal[4, 6] = 6


class Open(Message, frozen=True):
    file: Upload
    settings: tuple[tuple[str, str], ...] = ()
    """Those that the reader asked for when it refused the file."""


class Edit(Message, frozen=True):
    draft: Drafted
    kind: Literal["label", "sign", "head", "tail", "link", "segments", "add", "remove"]
    tile: str = ""
    edge: int = 0
    text: str = ""
    other_edge: int = 0


def new(request: New) -> Fields:
    if request.count:
        _check_count(request.count)
        return {"draft": DraftSet.empty(request.count, request.sides)}
    return {"draft": DraftSet(load_material("dragon-parade"), (("size", "9x8"),))}


def open_file(request: Open, _job: Job) -> Fields:
    file, stated = request.file, dict(request.settings)
    overrides = Overrides(
        match=stated.get("match"),  # type: ignore[arg-type]
        edge_order=stated.get("edge-order"),
        border=stated.get("border"),
    )
    draft = _within_limit(DraftSet.parse(file.content, overrides, source=file.name))
    reading = parse_puzzle(file.content, overrides, lenient=True, partial=True, source=file.name)
    notes = [remark for remark in reading.remarks if not remark.tile and not draft.untyped]
    return {"draft": draft, "notes": [str(note) for note in notes]}


def edit(request: Edit) -> Fields:
    return {"draft": _within_limit(_edited(request.draft.draft(), request))}


def show(request: Drafted) -> Fields:
    draft = request.draft()
    puzzle, problem = _drawable(draft), None
    try:
        draft.reading(partial=bool(draft.untyped))
    except InputError as error:
        # The line that it names is in a text that the user does not see.
        problem = error_fields(InputError(error.cause, settings=error.settings))
    tiles = [
        {
            "name": tile.name,
            "svg": puzzle.tile_to_svg(tile.name, annotated=True),
            "segments": draft.segments_of(tile.name),
        }
        for tile in draft.tiles
    ]
    return {
        "tiles": tiles,
        "size": [puzzle.width, puzzle.height] if problem is None else None,
        "text": draft.to_text(),
        "untyped": len(draft.untyped),
        "remarks": draft.remarks,
        "problem": problem,
    }


def _drawable(draft: DraftSet) -> Puzzle:
    """The tiles can be drawn even while their settings are wrong."""
    with suppress(InputError):
        return draft.reading(partial=True).puzzle
    return bare_puzzle(draft)


def bare_puzzle(draft: DraftSet) -> Puzzle:
    """The tiles with none of their settings."""
    cells = len(draft.tiles[0].cells(0, 0, 0))
    return Puzzle(draft.tiles, cells, 1, spare=True)


def _edited(draft: DraftSet, edit: Edit) -> DraftSet:
    match edit.kind:
        case "add":
            return draft.with_tile()
        case "remove":
            return draft.without_tile(edit.tile)
        case "segments":
            return draft.with_segments(edit.tile, edit.text)
        case "label":
            return draft.with_edge(edit.tile, edit.edge, edit.text)
    named = {tile.name: tile for tile in draft.tiles}
    if edit.tile not in named:
        raise InputError(unknown("tile", edit.tile, named))
    tile = named[edit.tile]
    if (tile.name, edit.edge) in draft.untyped or edit.edge not in range(len(tile.edges)):
        raise InputError("give this edge its color first")
    if edit.kind == "sign":
        return draft.with_edge(tile.name, edit.edge, _signed(tile.edges[edit.edge], edit.text))
    return draft.with_tile(replace(tile, segments=_segments_after(tile, edit)))


def _signed(label: str, sign: str) -> str:
    """With that knob or socket, or without it if it has it already."""
    bare = label[:-1] if label[1:].endswith(_SIGNS) else label
    return bare if label == bare + sign else bare + sign


def _segments_after(tile: Tile, edit: Edit) -> tuple[Segment, ...]:
    """Each of these edits is a switch: made again, it is taken back."""

    def segment_at(edge: int) -> Segment:
        return next((s for s in tile.segments if edge in s.connections), Segment((edge,)))

    own = segment_at(edit.edge)
    other = segment_at(edit.other_edge) if edit.kind == "link" else own
    if edit.kind == "head":
        made = replace(own, heads=int(not own.heads))
    elif edit.kind == "tail":
        made = replace(own, tails=int(not own.tails))
    elif own == other:
        made = replace(own, connections=tuple(c for c in own.connections if c != edit.other_edge))
    else:
        connections = tuple(sorted(own.connections + other.connections))
        made = Segment(connections, own.heads + other.heads, own.tails + other.tails)
    kept = [segment for segment in tile.segments if segment not in (own, other)]
    is_left = made.connections and len(made.connections) + made.heads + made.tails > 1
    return tuple(sorted(kept + [made] * bool(is_left), key=lambda segment: segment.connections))


def _within_limit(draft: DraftSet) -> DraftSet:
    _check_count(len(draft.tiles))
    return draft


def _check_count(count: int) -> None:
    if not 1 <= count <= limits.TILES:
        cause = f"the page takes from 1 to {limits.TILES} tiles, not {count:,}"
        raise InputError(cause + "; the command takes more" * (count > 0))
