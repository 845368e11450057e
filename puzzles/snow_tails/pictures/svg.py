"""A course as SVG, with the sleds' lines and turns on it."""

import zlib
from collections.abc import Iterable, Sequence

from tabletop.puzzles.pictures.svg import Node, Point, Svg, number, points
from tabletop.puzzles.snow_tails.components.layout import lay_out
from tabletop.puzzles.snow_tails.components.pieces import LANES
from tabletop.puzzles.snow_tails.components.shapes.shape import ROW_LENGTH, Cell, Shape
from tabletop.puzzles.snow_tails.pictures import marks
from tabletop.puzzles.snow_tails.pictures.marks import DENT, INK, write
from tabletop.puzzles.snow_tails.pictures.scene import Marker, Scene

COLORS = ("#c62828", "#1565c0", "#00897b", "#7b1fa2", "#8d5a0b", "#546e7a")
LINKS_KEY = "A blue arrow is a drift to the left, a red one to the right; a bold one is corrected."

_SNOW, _GRID, _BANK, _DRIFT, _CHASM = "#fbfdff", "#9fb9d0", "#a9c4dc", "#c9dcec", "#2b3a55"
_LINK_COLORS = (INK, COLORS[1], COLORS[0])

_MARGIN = 3.4
_LINE_HEIGHT = 20
_HALF_TRACK = LANES / 2
_LARGEST_SIDE = 20_000

Caption = tuple[str, int | None]
"""A line under the title, and the color of the sled that it is about."""


def scene_drawing(
    scene: Scene, title: str, captions: Sequence[Caption] = (), *, data_spaces: bool = False
) -> Svg:
    track = _Track(scene)
    xs, ys = zip(*track.centers.values(), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    wide, high = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    scale = min(42 if scene.links else 30 if scene.labels else 18, _LARGEST_SIDE / max(wide, high))
    captions = [*captions, *[(LINKS_KEY, None)] * scene.links]
    head = 34 + _LINE_HEIGHT * len(captions)
    text_width = max([10 * len(title), *(7.5 * len(text) for text, _ in captions)]) + 32
    svg = Svg(max(wide * scale, text_width), head + high * scale, title)
    svg.add("text", title, x=16, y=26, font_size=17, font_weight="bold", fill=INK)
    for row, (text, color) in enumerate(captions, 1):
        fill = INK if color is None else COLORS[color]
        svg.add("text", text, x=16, y=28 + row * _LINE_HEIGHT, font_size=13, fill=fill)
    move = f"translate({number(-left * scale)} {number(head - top * scale)})"
    page = svg.add(
        "g",
        transform=f"{move} scale({scale:.6g})",
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    track.draw(page)
    if data_spaces:
        track.add_targets(page.add("g", fill="transparent"))
    return svg


class _Track:
    """The course on the page, where the start points to the right and y points down."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._course = scene.course
        self._laid = lay_out(scene.course.sections)
        self.centers = {space: self._center(space) for space in scene.shown_spaces()}

    def draw(self, page: Node) -> None:
        scene = self._scene
        self._draw_ground(page)
        for index in scene.sections:
            self._draw_line(page, index)
        for space, center in self.centers.items():
            if self._course.spaces[space].sapling:
                is_bold = scene.has_sapling(space) and not scene.labels
                marks.draw_tree(page, center, 0.9 if is_bold else 0.3)
            if scene.links:
                self._draw_links(page, space)
            if scene.labels:
                write(page, self._course.spaces[space].id, center, 0.36, INK)
        for trail in scene.trails:
            line = points(map(self._center, trail.spaces))
            color = COLORS[trail.color]
            page.add("polyline", points=line, fill="none", stroke=color, stroke_width=0.16)
        for marker in scene.markers:
            if marker.space in self.centers:
                self._draw_marker(page, marker)

    def add_targets(self, layer: Node) -> None:
        """An unseen shape over each space, for a page to find, color and take clicks on."""
        for index in self.centers:
            space = self._course.spaces[index]
            outline = self._points(space.section, self._cell(index).outline)
            layer.add("polygon", points=outline, data_space=space.label).add("title", space.label)

    def _place(self, section: int, point: Point) -> Point:
        across, along = self._laid[section].entry.place(point)
        return along, across

    def _points(self, section: int, corners: Iterable[Point]) -> str:
        return points(self._place(section, corner) for corner in corners)

    def _cell(self, number: int) -> Cell:
        space = self._course.spaces[number]
        return self._laid[space.section].shape.cells[space.id]

    def _center(self, number: int) -> Point:
        return self._place(self._course.spaces[number].section, self._cell(number).middle.point)

    def _draw_ground(self, page: Node) -> None:
        """Each kind of piece is defined once, and laid twice: as its bank, then as its spaces."""
        definitions = page.add("defs")
        banks = page.add("g", fill=_BANK, stroke=_BANK, stroke_width=0.9)
        gaps = page.add("g")
        snow = page.add("g", fill=_SNOW, stroke=_GRID, stroke_width=0.05)
        blocks = page.add("g", fill=_BANK)
        ids: dict[str, str] = {}
        for index in self._scene.sections:
            section, shape = self._course.sections[index], self._laid[index].shape
            if section.name not in ids:
                ids[section.name] = self._define(definitions, index)
            x, y = map(number, self._place(index, (0, 0)))
            turn = number(self._laid[index].entry.heading - 90)
            laid = f"translate({x} {y}) rotate({turn}) scale(-1 1)"
            for layer in (banks, snow):
                layer.add("use", href=f"#{ids[section.name]}", transform=laid)
            if _has_gaps(shape):
                box = {"x": -_HALF_TRACK, "width": LANES, "height": shape.exit.point[1]}
                banks.add("rect", transform=laid, **box)
                fill = _CHASM if "chasm" in section.name else _DRIFT
                gaps.add("rect", transform=laid, fill=fill, **box)
            for space_id in section.blocked:
                blocks.add("polygon", points=self._points(index, shape.cells[space_id].outline))
            for barrier in shape.barriers:
                line = self._points(index, barrier)
                blocks.add("polyline", points=line, stroke=_BANK, stroke_width=0.35)

    def _define(self, definitions: Node, index: int) -> str:
        """Its id has a checksum, so that pictures on one web page never mix up their pieces."""
        section, is_finish = self._course.sections[index], index == len(self._laid) - 1
        outlines = [
            points(cell.outline)
            for space_id, cell in self._laid[index].shape.cells.items()
            if not is_finish or section.piece.spaces[space_id].level < self._scene.finish_rows
        ]
        name = f"piece-{section.name}-{zlib.crc32(' '.join(outlines).encode()):08x}"
        group = definitions.add("g", id=name)
        for outline in outlines:
            group.add("polygon", points=outline)
        return name

    def _draw_line(self, page: Node, index: int) -> None:
        """The line where a piece begins, with its index and any limit beside it."""
        piece = self._course.sections[index].piece
        line = self._points(index, [(-_HALF_TRACK, 0), (_HALF_TRACK, 0)])
        outside = (_HALF_TRACK + 1.2) * (1 if piece.bend == "left" else -1)
        if index == len(self._laid) - 1:
            self._draw_finish(page, index)
        elif piece.limit is None:
            page.add("polyline", points=line, stroke=_BANK, stroke_width=0.1)
        else:
            page.add("polyline", points=line, stroke=DENT, stroke_width=0.25)
            x, y = self._place(index, (outside, 0))
            page.add("circle", cx=x, cy=y, r=0.7, fill="white", stroke=DENT, stroke_width=0.2)
            write(page, str(piece.limit), (x, y), 0.9, INK, font_weight="bold")
        if self._scene.labels:
            beside = self._place(index, (outside, 1.7 if index else 0.6))
            write(page, f"{index}/", beside, 0.85, COLORS[1], font_weight="bold")

    def _draw_finish(self, page: Node, index: int) -> None:
        square = 0.25
        for column in range(int(LANES / square)):
            x, y = column * square - _HALF_TRACK, -square * (column % 2)
            corners = (x, y), (x + square, y), (x + square, y + square), (x, y + square)
            page.add("polygon", points=self._points(index, corners), fill=INK)
        side = -1 if self._course.flag == "left" else 1
        x, y = self._place(index, (side * (_HALF_TRACK + 1.2), 0))
        flag = (x - 0.4, y + 0.7), (x - 0.4, y - 0.7), (x + 0.6, y - 0.35), (x - 0.4, y)
        page.add("polyline", points=points(flag), fill=INK, stroke=INK, stroke_width=0.1)

    def _draw_links(self, page: Node, number: int) -> None:
        """The lanes show the forward links, so one has an arrow only if it is corrected."""
        space = self._course.spaces[number]
        section = self._course.sections[space.section]
        links = section.piece.spaces[space.id].links, section.printed.spaces[space.id].links
        for step, (ahead, now, printed) in enumerate(zip(space.ahead, *links, strict=True)):
            if ahead in self.centers and number < self._course.line and (step or now != printed):
                width = 0.04 if now == printed else 0.13
                ends = self.centers[number], self.centers[ahead]
                marks.draw_arrow(page, *ends, _LINK_COLORS[step], width)

    def _draw_marker(self, page: Node, marker: Marker) -> None:
        center, color = self.centers[marker.space], COLORS[marker.color]
        if marker.is_sled:
            entry = self._laid[self._course.spaces[marker.space].section].entry
            marks.draw_sled(
                page, center, entry.heading + self._cell(marker.space).middle.heading, color
            )
        else:
            marks.draw_disc(page, center, color, dented=marker.dented)
        size = 0.62 if len(marker.text) < 3 else 0.45
        write(page, marker.text, center, size, "white", font_weight="bold")


def _has_gaps(shape: Shape) -> bool:
    """Whether it is a straight of the usual width with spaces missing."""
    aside, length = shape.exit.point
    is_straight = not shape.exit.heading and not aside and length > 0
    is_narrow = all(abs(cell.middle.point[0]) < _HALF_TRACK for cell in shape.cells.values())
    return is_straight and is_narrow and len(shape.cells) < LANES * round(length / ROW_LENGTH)
