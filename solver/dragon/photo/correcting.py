"""Applying a person's corrections to what was seen."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.solver.dragon.photo.answer import Assembly, Point
from tabletop.solver.dragon.photo.corrections import (
    AddTile,
    Correction,
    MergeGroups,
    MoveTile,
    PairGroups,
    RemoveTile,
    SetLabel,
)
from tabletop.solver.dragon.photo.geometry import (
    clockwise,
    is_convex,
    lengths,
    rescaled,
    side_lengths,
    upright,
)
from tabletop.solver.dragon.photo.pieces import Piece, Scene
from tabletop.solver.dragon.photo.sighting import Sighting

_SHORTEST_SIDE = 8
_COLOR_LABEL = re.compile(r"[A-Z.][+-]?")


def corrected(assembly: Assembly, corrections: Iterable[Correction]) -> Sighting:
    editor = _Editor(assembly)
    for correction in corrections:
        editor.apply(correction)
    return editor.sighting()


class _Editor:
    def __init__(self, assembly: Assembly) -> None:
        self._assembly, self._old = assembly, assembly._sighting
        names = [tile.name for tile in assembly.tiles]
        self._pieces = dict(zip(names, self._old.pieces, strict=True))
        self._added: list[Piece] = []
        self._labels = dict(self._old.labels)
        self._pairs = list(self._old.pairs)
        self._shown = {
            (self._pieces[tile.name], connection): label
            for tile in assembly.tiles
            for connection, label in enumerate(tile.edges)
        }
        self._scenes: dict[int, Scene] = {}

    def apply(self, correction: Correction) -> None:
        match correction:
            case MoveTile(name, corners):
                self._pieces[name] = self._cut(self._piece(name).photo, corners, self._piece(name))
            case AddTile(photo, corners):
                self._added.append(self._cut(photo, corners, None))
            case RemoveTile(name):
                self._piece(name)
                del self._pieces[name]
            case SetLabel(name, connection, label):
                self._assembly._index(name, connection)
                if self._assembly.kind == "halves":
                    self._review_groups()
                elif not _COLOR_LABEL.fullmatch(label):
                    cause = "a label is a capital letter or '.', then + or - for a knob or a socket"
                    raise InputError(f"{cause}, not {quoted(label)}")
                self._labels[self._piece(name), connection] = label
            case MergeGroups(first, second):
                self._review_groups(first, second)
                self._labels = {e: first if v == second else v for e, v in self._labels.items()}
                self._pairs = [pair for pair in self._pairs if second not in pair]
            case PairGroups(first, second):
                self._review_groups(first, second)
                self._pairs = [pair for pair in self._pairs if not {first, second} & set(pair)]
                self._pairs.append((first, second))
            case _:
                raise InputError(f"{quoted(repr(correction))} is no correction")

    def sighting(self) -> Sighting:
        pieces = (*self._pieces.values(), *self._added)
        labels = {edge: label for edge, label in self._labels.items() if edge[0] in pieces}
        # Once a person has added a tile, they have seen what was left over.
        leftovers = () if self._added else self._old.leftovers
        return replace(
            self._old,
            pieces=pieces,
            leftovers=leftovers,
            labels=labels,
            pairs=tuple(self._pairs),
            kind=self._assembly.kind if labels else self._old.kind,
        )

    def _piece(self, name: str) -> Piece:
        if name not in self._pieces:
            raise InputError(unknown("tile", name, self._pieces))
        return self._pieces[name]

    def _review_groups(self, *labels: str) -> None:
        """Once a person edits the groups, those that they saw stay as they are."""
        if self._assembly.kind != "halves":
            raise InputError("only head-and-tail squares have groups of half-pictures")
        self._labels = self._shown | self._labels
        for label in labels:
            if label not in self._labels.values():
                raise InputError(unknown("group", label, self._labels.values()))

    def _cut(self, photo: int, corners: Sequence[Point], old: Piece | None) -> Piece:
        if not 0 <= photo < len(self._old.photos):
            raise InputError(f"there is no photo {photo}; they are counted from 0")
        try:
            quad = np.array(corners, float).reshape(4, 2)
        except (TypeError, ValueError):
            raise InputError("a tile has four corners, each an x and a y") from None
        size = np.array(self._old.photos[photo].size)
        if not (np.abs(quad - size / 2) <= 0.6 * size).all():
            raise InputError("a tile's corners must lie in its photo")
        quad = clockwise(quad)
        sides = side_lengths(quad)
        if not is_convex(quad) or sides.min() < _SHORTEST_SIDE:
            raise InputError("the corners must go round the tile in order, and lie well apart")
        others = self._old.pieces
        aspect = (sides[0] + sides[2]) / (sides[1] + sides[3])
        cells = others[0].cells if others else 1 if 0.65 < aspect < 1.55 else 2
        quad = upright(quad, cells)
        if old:
            turns = [np.roll(quad, -turn, axis=0) for turn in range(0, 4, cells)]
            quad = min(turns, key=lambda turned: float(lengths(turned - old.corners).sum()))
        if photo not in self._scenes:
            self._scenes[photo] = self._old.scene(photo)[0]
        scene = self._scenes[photo]
        if all((piece.light == 1).all() for piece in others):
            scene = scene.evenly_lit()
        has_knobs = sum(piece.is_curved for piece in others) > len(others) / 2
        return (scene.trace if has_knobs else scene.cut)(rescaled(quad, scene.factor), cells)
