"""Settling a puzzle's size and rules from the options, the file and the tiles themselves."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.labels import SPOKEN
from tabletop.puzzles.snap.components.tile_lines import check_label
from tabletop.puzzles.snap.components.tiles import BLANK, segment_fault
from tabletop.puzzles.snap.formats import boards, places, strays
from tabletop.puzzles.snap.formats.conditions import with_conditions
from tabletop.puzzles.snap.formats.edge_order import (
    CLOCKWISE,
    parse_edge_order,
    reordered,
    side_words,
)
from tabletop.puzzles.snap.formats.frames import Size, squarest
from tabletop.puzzles.snap.formats.matching import (
    guess_match,
    halves_as_signs,
    numbered_halves,
    parse_match,
    speller,
)
from tabletop.puzzles.snap.formats.reading import Overrides, Reading, Remark
from tabletop.puzzles.snap.formats.tile_file import TileFile
from tabletop.puzzles.snap.formats.typos import likely_typos
from tabletop.puzzles.snap.rules.puzzle import (
    Match,
    Puzzle,
    cells_covered,
    check_board,
    check_set,
    check_size,
    halves_by_stem,
)
from tabletop.puzzles.text import as_typed, parse_yes_no
from tabletop.puzzles.words import counted

T = TypeVar("T")

_BORDER_WORDS: dict[str, str | None] = {
    **dict.fromkeys(("none", "no", "off", "false", "any")),
    **{word: label for label, word in SPOKEN.items()},
}


class Reader:
    """Settles each setting from the options, else the file, else the tiles themselves."""

    def __init__(
        self, file: TileFile, overrides: Overrides, *, lenient: bool, partial: bool
    ) -> None:
        self._file = file
        self._overrides = overrides
        self._lenient = lenient
        self._partial = partial
        self._tiles = tuple(file.tiles)
        self._remarks = list(map(Remark, file.notes))
        check_set(self._tiles)
        self._spare = self._yes_or_no("spare", overrides.spare, default=False)
        self._size = self._stated_size()

    def offer_size(self, size: Size | None) -> None:
        """The first layout that states a size gives it to a set with none."""
        if size is None or self._size or self._file.pinned:
            return
        cells = cells_covered(self._tiles)
        if math.prod(size) == cells or (self._spare and math.prod(size) < cells):
            self._size = size
            self._note(f"The size, {size[0]}x{size[1]}, is taken from the layout.")

    def reading(self, layout_sizes: Iterable[Size | None] = ()) -> Reading:
        self._refuse_a_stray_line()
        order = self._put_edges_clockwise()
        match, spell = self._spell_labels()
        whole = self._yes_or_no("whole-dragons", self._overrides.whole_dragons, default=False)
        rotate = self._yes_or_no("rotate", self._overrides.rotate, default=True)
        self._check_tiles(match, whole)
        size = self._size or self._likely_size(rotate)
        for other in dict.fromkeys(layout_sizes):
            if other and other != size:
                self._warn("The layout says {}x{}, but it is laid on {}x{}.".format(*other, *size))
        puzzle = Puzzle(
            self._tiles, *size, rotate=rotate, whole_dragons=whole, match=match, spare=self._spare
        )
        if self._size is None and not self._partial:
            self._remarks += boards.size_doubts(self._file, puzzle)
        puzzle = replace(puzzle, border=self._border(puzzle, spell))
        puzzle = with_conditions(puzzle, self._file, self._overrides)
        if pinned := [self._tiles[index].name for index in self._file.pinned]:
            self._note(f"Pinned by @ to the cell of their line: {', '.join(pinned)}.")
        remarks = (*self._remarks, *likely_typos(puzzle))
        return Reading(
            puzzle,
            tuple(remark.text for remark in remarks if not remark.is_warning),
            tuple(remark.text for remark in remarks if remark.is_warning),
            edge_order=order if self._file.is_piece_list and not self._file.header_order else None,
            pinned=puzzle.given,
            remarks=remarks,
            assumed=self._assumed(),
        )

    def _refuse_a_stray_line(self) -> None:
        if self._size or self._spare:
            return
        if not (stray := strays.stray_end(self._tiles, self._file.lines)):
            return
        line, (width, height) = stray
        size = "{}x{}".format(*squarest(len(self._tiles)))
        cause = (
            f"{quoted(line.text)} is unlike the other tiles, which fill {width}x{height}; "
            f"put # before it if it is no tile, or else add 'size: {size}'"
        )
        if not (self._partial or self._lenient):
            raise InputError(cause, line.source, line.place, settings=[("size", size)])
        if not self._file.setting("size"):
            self._warn(f"On {line.place}, {cause}.", ("size", size))

    def _note(self, text: str, *settings: tuple[str, str]) -> None:
        self._remarks.append(Remark(text, settings=settings))

    def _warn(self, text: str, *settings: tuple[str, str], tile: str | None = None) -> None:
        self._remarks.append(Remark(text, is_warning=True, tile=tile, settings=settings))

    def _assumed(self) -> frozenset[str]:
        options = {
            "size": self._size,
            "edge-order": self._overrides.edge_order or self._file.header_order,
            "border": self._overrides.border,
            "match": self._overrides.match,
            "rotate": self._overrides.rotate,
        }
        return frozenset(key for key in options if options[key] is None) - set(self._file.settings)

    def _labels(self) -> list[str]:
        return [label for tile in self._tiles for label in tile.edges]

    def _relabel(self, spell: Callable[[str], str]) -> None:
        self._tiles = tuple(replace(t, edges=tuple(map(spell, t.edges))) for t in self._tiles)

    def _setting(self, key: str, parse: Callable[[str], T]) -> T | None:
        if (found := self._file.setting(key)) is None:
            return None
        with found[0].blamed():
            return parse(found[1])

    def _yes_or_no(self, key: str, option: bool | None, *, default: bool) -> bool:
        stated = self._setting(key, lambda word: parse_yes_no(word, key))
        return next(choice for choice in (option, stated, default) if choice is not None)

    def _put_edges_clockwise(self) -> str:
        option = self._overrides.edge_order and parse_edge_order(self._overrides.edge_order)
        stated = self._setting("edge-order", parse_edge_order)
        order = option or stated or self._file.header_order or CLOCKWISE
        if order != CLOCKWISE:
            if len(self._tiles[0].edges) != 4:
                raise InputError("an edge order is for squares; a domino's edges run clockwise")
            self._tiles = tuple(reordered(tile, CLOCKWISE, order) for tile in self._tiles)
        if self._file.is_piece_list:
            self._note(
                f"This is a piece list: tiles 1 to {len(self._tiles)} in file order, each "
                f"{side_words(order)} ('edge-order: {order}').",
                ("edge-order", order),
            )
        elif order != CLOCKWISE:
            self._note(f"Each tile is read as {side_words(order)}.")
        other = self._file.mentioned_order
        if other and other != order and "edge-order" in self._assumed():
            self._warn(
                f"A remark at the top names the sides as {side_words(other)}; if that is their "
                f"order, add 'edge-order: {other}'.",
                ("edge-order", other),
            )
        return order

    def _spell_labels(self) -> tuple[Match, Callable[[str], str]]:
        """Settle which labels meet, and give each one spelling."""
        stated = self._setting("match", parse_match)
        match = self._overrides.match or stated
        squares = len(self._tiles[0].edges) == 4
        renamed, remark = halves_as_signs(self._labels(), match, squares=squares)
        if remark:
            self._remarks.append(remark)
            match = "same"
        is_spelled_out = "blank" in map(str.casefold, self._labels()) and match != "case"
        has_dots = any(BLANK in tile.edges and not tile.tiger for tile in self._tiles)
        if is_spelled_out and not has_dots and any(tile.tiger for tile in self._tiles):
            renamed["blank"] = BLANK
            self._note("The label 'blank' is read as '.', so that it meets a tiger.")
        self._relabel(lambda label: renamed.get(label.casefold(), label))
        if match is None:
            labels = set(self._labels())
            frame = boards.framing_label(self._file, self._tiles)
            match, note = guess_match(labels - {frame[0] if frame else ""}, squares=squares)
            if note:
                self._note(note)
            elif squares and (doubt := numbered_halves(labels)):
                self._remarks.append(doubt)
            if len({label.casefold() for label in labels}) < len(labels):
                self._note("Letter case is ignored; with 'match: case', A meets a.")
        spell = speller(self._labels(), match)
        self._relabel(spell)
        return match, lambda label: spell(renamed.get(label.casefold(), label))

    def _check_tiles(self, match: Match, whole_dragons: bool) -> None:
        groups = halves_by_stem(self._labels()) if match == "halves" else []
        thirds = {label: group for group in groups for label in group[2:]}
        for tile, line in zip(self._tiles, self._file.lines, strict=True):
            fault = segment_fault(tile, required=whole_dragons)
            if fault and whole_dragons:
                raise line.error(fault)
            if third := next((label for label in tile.edges if label in thirds), None):
                one, other = map(quoted, thirds[third][:2])
                fault = f"{quoted(third)} is a third half, beside {one} and {other}"
            if fault and not self._lenient:
                raise line.error(fault)
            if fault:
                self._warn(f"On {line.place}, {fault}.", tile=tile.name)

    def _stated_size(self) -> Size | None:
        if self._overrides.size:
            return self._filled(self._overrides.size)
        return self._setting("size", lambda text: self._filled(places.parse_size(text)))

    def _filled(self, size: Size) -> Size | None:
        check_board(*size)
        lacking = math.prod(size) - cells_covered(self._tiles)
        if self._partial and lacking > 0:
            more = counted(-(-lacking // cells_covered(self._tiles[:1])), "more tile")
            self._warn(f"The set is not whole yet: {size[0]}x{size[1]} takes {more}.")
            self._spare = False
            return None
        try:
            check_size(*size, self._tiles, spare=self._spare)
        except InputError as error:
            if lacking > 0 or lacking % cells_covered(self._tiles[:1]):
                raise
            cause = f"{error.cause}; if some may be left out, add 'spare: yes'"
            raise InputError(cause, settings=[("spare", "yes")]) from None
        return size

    def _likely_size(self, rotate: bool) -> Size:
        if self._spare:
            cause = "with spare tiles the size must be stated, as in 'size: 3x3'"
            raise InputError(cause, settings=[("size", "3x3")])
        size, remark = boards.likely_size(self._file, self._tiles, rotate=rotate)
        if not (self._overrides.size or self._file.setting("size")):
            self._remarks.append(remark)
        return size

    def _border(self, puzzle: Puzzle, spell: Callable[[str], str]) -> str | None:
        option = self._overrides.border
        label = self._setting("border", _parse_label) if option is None else _parse_label(option)
        if label is None:
            label, remark = boards.likely_border(self._file, puzzle)
            self._remarks += [remark] if remark else []
            return label
        if label.casefold() not in map(str.casefold, self._labels()):
            label = _BORDER_WORDS.get(label.casefold(), label)
        return label and spell(label)


def _parse_label(text: str) -> str:
    label = as_typed(text).strip(" []")
    check_label(label)
    return label
