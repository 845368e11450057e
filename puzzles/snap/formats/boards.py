"""The size and the border of a set that states neither, judged from its tiles as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tabletop.puzzles.errors import quoted
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.formats import frames
from tabletop.puzzles.snap.formats.frames import Edges, Size
from tabletop.puzzles.snap.formats.reading import Remark
from tabletop.puzzles.snap.formats.tile_file import TileFile
from tabletop.puzzles.snap.formats.titles import is_number
from tabletop.puzzles.snap.rules.puzzle import Puzzle, cells_covered

_BORDER_LABELS = ("0", "-1", "x", "-", "_", "*", "border", "edge", "gray", "grey", "none")
_NO_BORDER = (("border", "none"),)


def framing_label(file: TileFile, tiles: Sequence[Tile]) -> tuple[str, Size] | None:
    """The label that makes a border in a list from the hobby, and the rectangle that it frames."""
    edges = [tile.edges for tile in tiles]
    labels = sorted({label for piece in edges for label in piece})
    # A set with names and a `size:` line is typed for this program, and states its border.
    is_typed = any(line.text[0].isalpha() for line, _ in file.settings.get("size", []))
    is_numbered_list = all(map(is_number, labels)) and not is_typed
    if len(edges[0]) != 4 or not (file.is_piece_list or is_numbered_list):
        return None
    for label in (label for label in labels if label.casefold() in _BORDER_LABELS):
        size = frames.framed_size(edges, label)
        if size and label == "0" and file.is_piece_list:
            return label, size
        # With few colors, any label makes a frame now and then, so the corners must agree too.
        if size and min(size) > 1 and not _on_opposite_sides(edges, label):
            return label, size
    return None


def likely_size(file: TileFile, tiles: tuple[Tile, ...], *, rotate: bool) -> tuple[Size, Remark]:
    cells = cells_covered(tiles)
    size, why = frames.squarest(cells), "the squarest that the tiles fill"
    if frame := framing_label(file, tiles):
        label, framed = frame
        across = sum(tile.edges[0] == label for tile in tiles)
        framed = (framed[1], framed[0]) if not rotate and across == framed[1] else framed
        if framed != size:
            size, why = framed, f"the one that the edges with {label} frame"
    elif file.shape and sorted(file.shape) == sorted(size):
        size, why = file.shape, "that of the lines"
    return size, Remark(f"No size is stated, so it is {why}, {size[0]}x{size[1]}.")


def size_doubts(file: TileFile, puzzle: Puzzle) -> Iterator[Remark]:
    """Warnings for a size that nothing stated, and that the tiles speak against."""
    size, count = (puzzle.width, puzzle.height), len(puzzle.tiles)
    if framing_label(file, puzzle.tiles):
        return
    if file.shape and file.shape != size and size[0] != size[1]:
        setting = ("size", "{}x{}".format(*file.shape))
        text = f"If the lines are the rows of the board, add '{': '.join(setting)}'."
        yield Remark(text, is_warning=True, settings=(setting,))
    if puzzle.sides == 4 and frames.fills_only_a_row(count):
        yield Remark(
            f"{count} tiles fill only a single row, so a tile may be missing, or a line may be no "
            f"tile; if a row is meant, add 'size: {count}x1'.",
            is_warning=True,
            settings=(("size", f"{count}x1"),),
        )
    elif puzzle.sides == 4 and count > 7:
        for other, fault in ((count + 1, "missing"), (count - 1, "extra")):
            if frames.is_square(other):
                square = "{}x{}".format(*frames.squarest(other))
                yield Remark(f"If the real board is {square}, one tile is {fault}.")


def likely_border(file: TileFile, puzzle: Puzzle) -> tuple[str | None, Remark | None]:
    size, edges = (puzzle.width, puzzle.height), [tile.edges for tile in puzzle.tiles]
    label, framed = framing_label(file, puzzle.tiles) or ("0", None)
    rim, shown = 2 * sum(size), sum(piece.count(label) for piece in edges)
    figures = f"There are {shown} {'zeros' if label == '0' else f'of {label}'} for {rim} rim edges"
    if puzzle.tiles_needed < len(puzzle.tiles):
        fits = file.is_piece_list and frames.can_frame(edges, size, label)
    else:
        fits = shown == rim and bool(file.is_piece_list or framed)
    if puzzle.rotate and fits:
        text = f"{figures}, so {label} is the border; 'border: none' undoes that."
        return label, Remark(text, settings=_NO_BORDER)
    offer, settings = f"if {label} is the border, add 'border: {label}'.", (("border", label),)
    near = puzzle.sides == 4 and (frames.framed_size(edges) or frames.nearly_framed_size(edges))
    if near and (puzzle.rotate or framed) and (sorted(near) != sorted(size) or shown != rim):
        count = near[0] * near[1] - len(edges)
        but = {1: ", but for a missing tile", -1: ", but for an extra tile"}.get(count, "")
        but = but or ("" if frames.framed_size(edges) else ", but for one tile")
        text = f"{figures}, and they would frame {near[0]}x{near[1]}{but}; {offer}"
        return None, Remark(text, is_warning=True, settings=settings)
    # One zero too many or too few may be the very typo that the user is looking for.
    if (puzzle.rotate or framed) and abs(shown - rim) <= 1:
        return None, Remark(f"{figures}; {offer}", settings=settings)
    return None, _other_frame(puzzle)


def _other_frame(puzzle: Puzzle) -> Remark | None:
    """A warning for a label such as `grey` or `a` that would frame the board exactly."""
    size, edges = (puzzle.width, puzzle.height), [tile.edges for tile in puzzle.tiles]
    if puzzle.sides != 4 or min(size) < 3:
        return None
    uses = Counter(label for piece in edges for label in piece)
    for label in (label for label in uses if uses[label] == 2 * sum(size)):
        if frames.framed_size(edges, label) and not _on_opposite_sides(edges, label):
            text = f"The edges with {quoted(label)} would frame the board; if they are its rim, "
            return Remark(f"{text}add 'border: {label}'.", True, settings=(("border", label),))
    return None


def _on_opposite_sides(edges: Edges, label: str) -> bool:
    return any(e[0] == e[2] == label or e[1] == e[3] == label for e in edges)
