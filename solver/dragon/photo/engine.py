"""One job: find the pieces, choose the method, and give the tiles their names."""

from collections.abc import Callable
from dataclasses import replace

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.photo import problems
from tabletop.solver.dragon.photo.answer import Assembly, Doubt, HalfPicture, Kind, SeenTile
from tabletop.solver.dragon.photo.halves.grouping import repeats
from tabletop.solver.dragon.photo.halves.likeness import unlikeness
from tabletop.solver.dragon.photo.halves.reading import read_halves
from tabletop.solver.dragon.photo.pieces import Piece
from tabletop.solver.dragon.photo.seams.reading import read_picture
from tabletop.solver.dragon.photo.sighting import MAX_TILES, Sighting, find_pieces
from tabletop.solver.dragon.photo.verdict import OutOfTimeError, Reconstruction, Suspicion
from tabletop.solver.runtime.budget import Budget

_REPEATING = 0.3
"""The share of edges with a twin from which squares may be head-and-tail."""


def work_out(sighting: Sighting, budget: Budget, *, look: bool) -> tuple[Assembly, str]:
    """The assembly, and why it is not confident. With `look`, the pieces are yet to be found."""

    def checkpoint() -> None:
        if budget.exhausted:
            raise OutOfTimeError

    try:
        for index in range(len(sighting.photos)) if look else ():
            checkpoint()
            budget.report(f"finding the tiles in {sighting.photos[index].name}")
            sighting = _with_photo(sighting, index, checkpoint)
            if len(sighting.pieces) > MAX_TILES:
                break
        if problem := problems.obstacle(sighting):
            return _unread(sighting, problem), problem
        kind, verdict = _read(sighting, budget, checkpoint)
    except OutOfTimeError:
        return _unread(sighting, ""), f"{budget.why_unfinished} before the tiles were read"

    unread, shortfall = problems.unread(sighting), problems.shortfall(sighting)
    # Seams that single out a picture show by themselves that no tile is missing.
    if (unread or shortfall) and not (kind == "picture" and verdict.confident):
        if unread and not problems.is_whole_set(sighting):
            problem = f"{problems.found(sighting.pieces)}, but {unread}"
        elif shortfall and kind == "halves" and verdict.layout is None:
            problem = f"{shortfall}; see that none is missing, or else give the size"
        if problem:
            return _unread(sighting, problem), problem
        suspicions = [Suspicion("tiles", shortfall or unread), *verdict.suspicions]
        reason = verdict.reason or shortfall or unread
        verdict = replace(verdict, confident=False, reason=reason, suspicions=suspicions)
    return _named(sighting, kind, verdict), verdict.reason


def _with_photo(sighting: Sighting, index: int, checkpoint: Callable[[], None]) -> Sighting:
    scene, table = sighting.scene(index)
    pieces, leftovers = find_pieces(scene, table, checkpoint)
    return replace(
        sighting,
        pieces=(*sighting.pieces, *pieces),
        leftovers=(*sighting.leftovers, *((index, outline) for outline in leftovers)),
        first_table=sighting.first_table if index else table.color,
    )


def _read(
    sighting: Sighting, budget: Budget, checkpoint: Callable[[], None]
) -> tuple[Kind, Reconstruction]:
    pieces, sizes = sighting.pieces, problems.sizes_to_try(sighting)
    sides = 2 * pieces[0].cells + 2
    known = {pieces.index(piece) * sides + c: name for (piece, c), name in sighting.labels.items()}
    is_plain = sum(piece.is_curved for piece in pieces) < len(pieces) / 2
    may_repeat = sides == 4 and len(pieces) <= problems.MAX_HALVES_TILES
    if sighting.kind == "picture" or not (may_repeat and (is_plain or sighting.kind)):
        return "picture", read_picture(pieces, sizes, known, budget, checkpoint)
    budget.report("comparing the half-pictures")
    measures = unlikeness(pieces, checkpoint)
    whole = None
    if sighting.kind is None:
        may_be_halves = repeats(measures.mean(0)) >= _REPEATING
        whole = read_picture(pieces, sizes, {}, budget, checkpoint, or_by_colors=not may_be_halves)
        if not may_be_halves:
            return "picture", whole
    halves = read_halves(pieces, measures, sizes[0], known, sighting.pairs, budget, checkpoint)
    # Dragons repeat on squares that are cut from one picture too, but each meets its own kind.
    is_paired = all(label.isalpha() for tile in halves.puzzle.tiles for label in tile.edges)
    if whole and whole.confident and not (halves.layout and is_paired):
        return "picture", whole
    return "halves", halves


def _seen(piece: Piece, number: int, edges: tuple[str, ...]) -> SeenTile:
    points = [
        (round(x, 1), round(y, 1)) for x, y in [piece.center.tolist(), *piece.corners.tolist()]
    ]
    angle = round(piece.angle, 1) % 360
    return SeenTile(str(number), piece.photo, tuple(points[1:]), points[0], angle, edges)


def _unread(sighting: Sighting, problem: str) -> Assembly:
    tiles = tuple(_seen(piece, number, ()) for number, piece in enumerate(sighting.pieces, 1))
    return Assembly(sighting.photos, tiles, problem=problem, _sighting=sighting)


def _named(sighting: Sighting, kind: Kind, verdict: Reconstruction) -> Assembly:
    """The tiles are numbered in the order of laying: row by row from the top left."""
    read, layout = verdict.puzzle, verdict.layout
    order = list(range(len(sighting.pieces)))
    if layout:
        laid = sorted(layout.placements, key=lambda at: (at.y, at.x))
        order = [int(at.tile) for at in laid]
        renamed = (replace(at, tile=str(number)) for number, at in enumerate(laid, 1))
        layout = Layout(layout.width, layout.height, tuple(renamed))
    name = {index: str(number) for number, index in enumerate(order, 1)}
    puzzle = replace(read, tiles=tuple(replace(read.tiles[i], name=name[i]) for i in order))
    doubts = []
    for suspicion in verdict.suspicions:
        edges = tuple((name[e // read.sides], e % read.sides) for e in suspicion.edges)
        text = suspicion.text.format(*(f"{tile}:{connection + 1}" for tile, connection in edges))
        doubts.append(Doubt(suspicion.kind, text, edges))
    labels = {
        (piece, c): read.tiles[index].edges[c]
        for index, piece in enumerate(sighting.pieces)
        for c in range(read.sides)
        if (piece, c) in sighting.labels
    }
    pieces = tuple(sighting.pieces[index] for index in order)
    return Assembly(
        sighting.photos,
        tuple(_seen(p, n + 1, puzzle.tiles[n].edges) for n, p in enumerate(pieces)),
        kind=kind,
        puzzle=puzzle,
        layout=layout,
        confident=verdict.confident,
        doubts=tuple(doubts),
        groups=_groups(puzzle) if kind == "halves" else (),
        _sighting=replace(sighting, pieces=pieces, labels=labels, pairs=verdict.pairs),
    )


def _groups(puzzle: Puzzle) -> tuple[HalfPicture, ...]:
    members: dict[str, list[tuple[str, int]]] = {}
    for tile in puzzle.tiles:
        for connection, label in enumerate(tile.edges):
            members.setdefault(label, []).append((tile.name, connection))
    labels = sorted(members, key=lambda label: (label.upper(), label))
    return tuple(HalfPicture(label, puzzle.mate(label), tuple(members[label])) for label in labels)
