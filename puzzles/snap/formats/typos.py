"""What in a set looks like a slip of the hand."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tabletop.puzzles.errors import quoted
from tabletop.puzzles.snap.components.tiles import BLANK, Tile, color_of, is_signed
from tabletop.puzzles.snap.formats.reading import Remark
from tabletop.puzzles.snap.rules.puzzle import Puzzle

_MOST_OF_A_KIND = 6
_MARK_OF_A_HALF = re.compile(r"^[+-]|['*]$|(?<=.)[_/.-]?(head|tail|top|bottom)$", re.IGNORECASE)
_LIKE_A_BLANK = ("_", "·", "-")
_MAYBE_A_BLANK = ("x", "0", "o", "*", "w", "none", "empty", "white")


def likely_typos(puzzle: Puzzle) -> list[Remark]:
    """Labels that occur once, lack a sign that they have elsewhere, or have nothing to meet."""
    labels = _Labels(puzzle.tiles, puzzle.mate, puzzle.border)
    return _a_few_of_each(*labels.slips(), _unpaired_labels(puzzle, labels))


def likely_typos_so_far(tiles: Sequence[Tile], mate: Callable[[str], str]) -> list[Remark]:
    """The same for tiles that are only part of a set."""
    return _a_few_of_each(*_Labels(tiles, mate, None).slips())


def _a_few_of_each(*kinds: Iterator[Remark]) -> list[Remark]:
    warnings: list[Remark] = []
    for kind in kinds:
        warnings += islice(kind, _MOST_OF_A_KIND)
        if more := sum(1 for _ in kind):
            warnings.append(Remark(f"The same goes for {more} more.", is_warning=True))
    return warnings


class _Labels:
    """How often each label of a set occurs, and where it does first."""

    def __init__(
        self, tiles: Sequence[Tile], mate: Callable[[str], str], border: str | None
    ) -> None:
        self._tiles, self._mate, self._border = tiles, mate, border
        self.counts = Counter(label for tile in tiles for label in tile.edges)
        self._first_use: dict[str, tuple[str, int]] = {}
        for tile in tiles:
            for connection, label in enumerate(tile.edges):
                self._first_use.setdefault(label, (tile.name, connection))

    def slips(self) -> list[Iterator[Remark]]:
        kinds = (
            self._lone,
            self._missing_signs,
            self._unsigned_halves,
            self._blanks,
            self._strangers,
        )
        return [kind() for kind in kinds]

    def _at(self, label: str, text: str) -> Remark:
        return Remark(text, True, *self._first_use[label])

    def _where(self, label: str) -> str:
        name, connection = self._first_use[label]
        return f"tile {name}, edge {connection + 1}"

    def _lone(self) -> Iterator[Remark]:
        for label in self.counts:
            if sum(self.counts[c] for c in {label, self._mate(label)}) == 1:
                once = f"occurs only once ({self._where(label)})"
                yield self._at(label, f"The label {quoted(label)} {once}: a likely typo.")

    def _missing_signs(self) -> Iterator[Remark]:
        for label in self.counts:
            signed = [c for c in (label + "+", label + "-") if c in self.counts]
            if signed and not is_signed(label) and label != self._border:
                yield self._at(
                    label,
                    f"The label {quoted(label)} is used both without a sign ({self._where(label)}) "
                    f"and with one ({self._where(signed[0])}); the two never match.",
                )

    def _unsigned_halves(self) -> Iterator[Remark]:
        """`+R` and `-R`, or `cat_head` and `cat_tail`, were surely meant to meet."""
        first_with_stem: dict[str, str] = {}
        for label in self.counts:
            if stem := _MARK_OF_A_HALF.sub("", label):
                other = first_with_stem.setdefault(stem, label)
                if other != label and self._mate(label) == label and not stem.isdigit():
                    yield self._at(
                        label,
                        f"The labels {quoted(other)} and {quoted(label)} do not meet; if they "
                        f"should, write {quoted(stem + '+')} and {quoted(stem + '-')}.",
                    )

    def _blanks(self) -> Iterator[Remark]:
        """Blanks that are typed in another way. If only tigers show `.`, some label must be one."""
        if BLANK not in map(color_of, self.counts):
            return
        shown = {color_of(label) for tile in self._tiles if not tile.tiger for label in tile.edges}
        suspects = _LIKE_A_BLANK + _MAYBE_A_BLANK * (BLANK not in shown)
        found = {color_of(c): c for c in self.counts if color_of(c).casefold() in suspects}
        for color, label in found.items():
            cause = "does not meet a blank or a tiger; a blank is '.'."
            yield self._at(label, f"The label {quoted(color)} {cause}")
        if shown and BLANK not in shown and not found:
            yield self._at(
                next(label for label in self.counts if color_of(label) == BLANK),
                "A tiger is blank all round, but no other tile has a blank; a blank is '.'.",
            )

    def _strangers(self) -> Iterator[Remark]:
        """A tile that can meet no other may be a header or a remark."""
        for tile in self._tiles if len(self._tiles) > 3 else ():
            mates = Counter(tile.edges)
            meets = any(self.counts[self._mate(c)] > mates[self._mate(c)] for c in tile.edges)
            if not meets and not tile.tiger:
                text = (
                    f"Tile {tile.name} can meet no other tile; if it is no tile, put # before it."
                )
                yield Remark(text, is_warning=True, tile=tile.name)


def _unpaired_labels(puzzle: Puzzle, labels: _Labels) -> Iterator[Remark]:
    """Without a border the rim can take any label that is left over, and so can spare tiles."""
    if puzzle.border is None or puzzle.tiles_needed < len(puzzle.tiles):
        return
    rim = 2 * (puzzle.width + puzzle.height)
    counts, inner = labels.counts, labels.counts.copy()
    inner[puzzle.border] -= rim
    if inner[puzzle.border] < 0:
        shown = f"only {counts[puzzle.border]} show the border {quoted(puzzle.border)}"
        yield Remark(f"The rim has {rim} edges, but {shown}.", is_warning=True)
    for label, count in inner.items():
        mate = puzzle.mate(label)
        if mate == label and count > 0 and count % 2 and counts[label] > 1:
            fault = f"{counts[label]} times, so one has nothing to meet"
        elif count > inner[mate] >= 0 and count + inner[mate] > 1:
            fault = f"{count} times off the rim and its match {inner[mate]}, so they cannot pair up"
        else:
            continue
        yield Remark(f"The label {quoted(label)} occurs {fault}: a likely typo.", is_warning=True)
