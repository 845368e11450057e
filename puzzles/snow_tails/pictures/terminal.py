"""A course in the terminal: unrolled from left to right, with the left lane on top."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from tabletop.puzzles.pictures.text import Terminal, printable
from tabletop.puzzles.snow_tails.components.pieces import LINK_NAMES
from tabletop.puzzles.snow_tails.pictures.scene import Scene

STYLES = ("bold red", "bold blue", "bold cyan", "bold magenta", "bold yellow", "bold")
_PAGE_WIDTH = 96

Cell = tuple[str, str]
"""Its text and its style."""


@dataclass(frozen=True)
class _Block:
    """A piece as a grid: a row for each lane and a column for each level."""

    title: str
    columns: int
    cells: dict[tuple[int, int], Cell]
    entry_rows: frozenset[int]


def scene_picture(scene: Scene, terminal: Terminal) -> Text:
    cells = _cells(scene)
    width = 1 + max(len(text) for text, _ in cells.values())
    page = min(_PAGE_WIDTH, terminal.columns or _PAGE_WIDTH)
    lines: list[Text] = []
    for band in _bands(list(_blocks(scene, cells)), width, page):
        lines += [*_band_lines(band, width), Text()]
    lines.append(Text(_legend(scene, cells)))
    return Text("\n").join([*lines, *map(Text, _link_tables(scene) if scene.links else ())])


def _cells(scene: Scene) -> dict[int, Cell]:
    cells: dict[int, Cell] = {}
    for number in scene.shown_spaces():
        label = printable(scene.course.spaces[number].id) if scene.labels else ""
        cells[number] = (
            (label + "^", "green") if scene.has_sapling(number) else (label or ".", "dim")
        )
    for trail in scene.trails:
        cells |= {space: ("*", STYLES[trail.color]) for space in trail.spaces if space in cells}
    for marker in scene.markers:
        if marker.space in cells:
            cells[marker.space] = marker.text, STYLES[marker.color] + " reverse"
    return cells


def _blocks(scene: Scene, cells: dict[int, Cell]) -> Iterator[_Block]:
    """Each is shifted up or down so that the lanes run on from the one before."""
    spaces = scene.course.spaces
    arrivals: dict[int, int] = {}
    for index, group in groupby(cells, lambda number: spaces[number].section):
        numbers = list(group)
        section = scene.course.sections[index]
        lanes = sorted({space.lane for space in section.piece.spaces.values()})
        levels = sorted({spaces[number].level for number in numbers})
        rows = {number: lanes.index(spaces[number].lane) for number in numbers}
        shift = next((arrivals[n] - rows[n] for n in numbers if n in arrivals), 0)
        grid = {(rows[n] + shift, levels.index(spaces[n].level)): cells[n] for n in numbers}
        for n in numbers:  # Where a lane skips a level, show that it runs on.
            if (to := spaces[n].ahead[0]) is not None and to in rows:
                skipped = range(levels.index(spaces[n].level) + 1, levels.index(spaces[to].level))
                grid = {(rows[n] + shift, column): ("-", "dim") for column in skipped} | grid
        entries = (rows[n] + shift for n in numbers if spaces[n].id in section.piece.entry)
        limit = "" if section.piece.limit is None else f" max {section.piece.limit}"
        yield _Block(f"{index} {section.name}{limit}", len(levels), grid, frozenset(entries))
        arrivals = {to: rows[n] + shift for n in numbers if (to := spaces[n].ahead[0]) is not None}


def _bands(blocks: list[_Block], width: int, page: int) -> list[list[_Block]]:
    bands: list[list[_Block]] = [[]]
    for block in blocks:
        if bands[-1] and sum(_span(each, width) for each in (*bands[-1], block)) > page:
            bands.append([])
        bands[-1].append(block)
    return bands


def _span(block: _Block, width: int) -> int:
    return 2 + block.columns * width


def _band_lines(band: list[_Block], width: int) -> Iterator[Text]:
    titles = ""
    for block in band:
        span = _span(block, width)
        fits = len(block.title) < span or block is band[-1]
        short = block.title[: span - 1] if span > 8 else block.title.split()[0]
        titles += (block.title if fits else short).ljust(span)
    yield Text(titles.rstrip())
    rows = [row for block in band for row, _ in block.cells]
    for row in range(min(rows), max(rows) + 1):
        line = Text()
        for block in band:
            line.append("| " if row in block.entry_rows else "  ")
            for column in range(block.columns):
                text, style = block.cells.get((row, column), ("", ""))
                line.append(text, style)
                line.append(" " * (width - len(text)))
        line.rstrip()
        yield line


def _link_tables(scene: Scene) -> Iterator[str]:
    """Where each step leads, once for each kind of piece that is a bend or is corrected."""
    shown = (scene.course.sections[index] for index in scene.sections)
    kinds = {each.name: each for each in shown if each.piece.bend or each.piece != each.printed}
    for name, section in kinds.items():
        rows: list[tuple[str, ...]] = [("space", *LINK_NAMES)]
        for space_id, space in section.piece.spaces.items():
            pairs = zip(space.links, section.printed.spaces[space_id].links, strict=True)
            rows.append((space_id, *((now or "none") + "*" * (now != was) for now, was in pairs)))
        width = 2 + max(len(text) for row in rows for text in row)
        yield from ("", f"The links of {name}:")
        yield from (printable("".join(text.ljust(width) for text in row).rstrip()) for row in rows)
    key = "`none` hits the side, `next:0` is the left lane of the next piece, and * is corrected."
    yield from ("", key if kinds else "It has no bends. On a straight, a drift goes one row on.")


def _legend(scene: Scene, cells: dict[int, Cell]) -> str:
    parts = ["Sleds run left to right, with the left lane on top."]
    if any(scene.course.sections[index].piece.bend for index in scene.sections):
        parts.append("A lane runs on through a -.")
    if any(text.endswith("^") for text, _ in cells.values()):
        parts.append("^ is a sapling.")
    return " ".join(parts) + "\nSpace 4.2 of piece 3 is written 3/4.2." * scene.labels
