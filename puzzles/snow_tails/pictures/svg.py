"""A course as SVG, with the sleds' lines and turns on it."""

from collections.abc import Sequence

from tabletop.puzzles.pictures.svg import Node, Point, Svg, number, points
from tabletop.puzzles.snow_tails.components.pieces import LANES, ROW_LENGTH
from tabletop.puzzles.snow_tails.components.sections import Section
from tabletop.puzzles.snow_tails.pictures.geometry import frames_of, heading_at, outline_of
from tabletop.puzzles.snow_tails.pictures.scene import Marker, Scene

COLORS = ("#c62828", "#1565c0", "#00897b", "#7b1fa2", "#8d5a0b", "#546e7a")
_SNOW, _GRID, _BANK, _INK = "#fbfdff", "#9fb9d0", "#a9c4dc", "#263238"
_DRIFT, _CHASM, _DENT, _TREE = "#c9dcec", "#2b3a55", "#ffb300", "#2e7d32"

_MARGIN = 3.4
_LINE_HEIGHT = 20
_HALF_TRACK = LANES / 2
_LARGEST_SIDE = 20_000

Caption = tuple[str, int | None]
"""A line under the title, and the color of the sled that it is about."""


def scene_drawing(scene: Scene, title: str, captions: Sequence[Caption] = ()) -> Svg:
    track = _Track(scene)
    xs, ys = zip(*track.centers.values(), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    wide, high = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    scale = min(30 if scene.labels else 18, _LARGEST_SIDE / max(wide, high))
    head = 34 + _LINE_HEIGHT * len(captions)
    text_width = max([10 * len(title), *(7.5 * len(text) for text, _ in captions)]) + 32
    svg = Svg(max(wide * scale, text_width), head + high * scale, title)
    svg.add("text", title, x=16, y=26, font_size=17, font_weight="bold", fill=_INK)
    for row, (text, color) in enumerate(captions, 1):
        fill = _INK if color is None else COLORS[color]
        svg.add("text", text, x=16, y=28 + row * _LINE_HEIGHT, font_size=13, fill=fill)
    move = f"translate({number(-left * scale)} {number(head - top * scale)})"
    track.draw(
        svg.add(
            "g",
            transform=f"{move} scale({scale:.6g})",
            text_anchor="middle",
            stroke_linejoin="round",
            stroke_linecap="round",
        )
    )
    return svg


class _Track:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._course = scene.course
        self._frames = frames_of(scene.course)
        self.centers = {space: self._center(space) for space in scene.shown_spaces()}

    def draw(self, page: Node) -> None:
        self._draw_ground(page)
        for index in self._scene.sections:
            self._draw_line(page, index)
        for space, (x, y) in self.centers.items():
            if self._course.spaces[space].sapling:
                is_bold = self._scene.has_sapling(space) and not self._scene.labels
                _draw_tree(page, (x, y), 0.9 if is_bold else 0.3)
            if self._scene.labels:
                _write(page, self._course.spaces[space].id, (x, y), 0.4, _INK)
        for trail in self._scene.trails:
            line = points(map(self._center, trail.spaces))
            color = COLORS[trail.color]
            page.add("polyline", points=line, fill="none", stroke=color, stroke_width=0.16)
        for marker in self._scene.markers:
            if marker.space in self.centers:
                self._draw_marker(page, marker)

    def _center(self, number: int) -> Point:
        space = self._course.spaces[number]
        piece = self._course.sections[space.section].piece
        return self._frames[space.section].place(piece.spaces[space.id].center)

    def _draw_ground(self, page: Node) -> None:
        """Each kind of piece is defined once, and laid twice: as its bank, then as its spaces."""
        shapes = page.add("defs")
        banks = page.add("g", fill=_BANK, stroke=_BANK, stroke_width=0.9)
        gaps = page.add("g")
        snow = page.add("g", fill=_SNOW, stroke=_GRID, stroke_width=0.05)
        blocks = page.add("g", fill=_BANK)
        defined = set()
        for index in self._scene.sections:
            section, frame = self._course.sections[index], self._frames[index]
            if section.name not in defined:
                defined.add(section.name)
                self._draw_spaces(shapes.add("g", id=f"piece-{section.name}"), section)
            x, y = map(number, frame.origin)
            laid = f"translate({x} {y}) rotate({number(frame.heading - 90)}) scale(-1 1)"
            for layer in (banks, snow):
                layer.add("use", href=f"#piece-{section.name}", transform=laid)
            if _has_gaps(section):
                box = {"x": -_HALF_TRACK, "width": LANES, "height": section.piece.end.y}
                banks.add("rect", transform=laid, **box)
                fill = _CHASM if "chasm" in section.name else _DRIFT
                gaps.add("rect", transform=laid, fill=fill, **box)
            for space_id in section.blocked:
                outline = points(outline_of(section.piece, space_id))
                blocks.add("polygon", points=outline, transform=laid)

    def _draw_spaces(self, group: Node, section: Section) -> None:
        is_finish = section is self._course.sections[-1]
        for space_id, space in section.piece.spaces.items():
            if not is_finish or space.level < self._scene.finish_rows:
                group.add("polygon", points=points(outline_of(section.piece, space_id)))

    def _draw_line(self, page: Node, index: int) -> None:
        """The line where a piece begins, with its index and any limit beside it."""
        piece, frame = self._course.sections[index].piece, self._frames[index]
        line = points(frame.place((side * _HALF_TRACK, 0)) for side in (-1, 1))
        outside = 1 if piece.bend == "left" else -1
        if index == len(self._frames) - 1:
            self._draw_finish(page)
        elif piece.limit is None:
            page.add("polyline", points=line, stroke=_BANK, stroke_width=0.1)
        else:
            page.add("polyline", points=line, stroke=_DENT, stroke_width=0.25)
            x, y = frame.place((outside * (_HALF_TRACK + 1.2), 0))
            page.add("circle", cx=x, cy=y, r=0.7, fill="white", stroke=_DENT, stroke_width=0.2)
            _write(page, str(piece.limit), (x, y), 0.9, _INK, font_weight="bold")
        if self._scene.labels:
            beside = frame.place((outside * (_HALF_TRACK + 1.2), 1.7 if index else 0.6))
            _write(page, f"{index}/", beside, 0.85, COLORS[1], font_weight="bold")

    def _draw_finish(self, page: Node) -> None:
        frame = self._frames[-1]
        square = 0.25
        for column in range(int(LANES / square)):
            x, y = column * square - _HALF_TRACK, -square * (column % 2)
            corners = (x, y), (x + square, y), (x + square, y + square), (x, y + square)
            page.add("polygon", points=points(map(frame.place, corners)), fill=_INK)
        side = -1 if self._course.flag == "left" else 1
        x, y = frame.place((side * (_HALF_TRACK + 1.2), 0))
        flag = (x - 0.4, y + 0.7), (x - 0.4, y - 0.7), (x + 0.6, y - 0.35), (x - 0.4, y)
        page.add("polyline", points=points(flag), fill=_INK, stroke=_INK, stroke_width=0.1)

    def _draw_marker(self, page: Node, marker: Marker) -> None:
        (x, y), color = self.centers[marker.space], COLORS[marker.color]
        if marker.is_sled:
            space = self._course.spaces[marker.space]
            turn = heading_at(self._course.sections[space.section].piece, space.id)
            angle = number(self._frames[space.section].heading + turn)
            page.add(
                "polygon",
                points="-0.75,-0.45 0.4,-0.45 0.9,0 0.4,0.45 -0.75,0.45",
                transform=f"translate({number(x)} {number(y)}) rotate({angle})",
                fill=color,
                stroke="white",
                stroke_width=0.07,
            )
        else:
            rim, width = (_DENT, 0.2) if marker.dented else ("white", 0.06)
            page.add("circle", cx=x, cy=y, r=0.5, fill=color, stroke=rim, stroke_width=width)
        size = 0.62 if len(marker.text) < 3 else 0.45
        _write(page, marker.text, (x, y), size, "white", font_weight="bold")


def _has_gaps(section: Section) -> bool:
    """Whether it is a straight of the usual width with spaces missing."""
    piece, end = section.piece, section.piece.end
    is_straight = not end.turn and not end.x and end.y > 0
    is_narrow = all(abs(space.center[0]) < _HALF_TRACK for space in piece.spaces.values())
    return is_straight and is_narrow and len(piece.spaces) < LANES * round(end.y / ROW_LENGTH)


def _draw_tree(page: Node, center: Point, opacity: float) -> None:
    x, y = center
    half = [(0, -0.5), (0.27, -0.08), (0.13, -0.08), (0.4, 0.3), (0.07, 0.3), (0.07, 0.46)]
    outline = [(x + dx, y + dy) for dx, dy in half] + [(x - dx, y + dy) for dx, dy in half[::-1]]
    page.add("polygon", points=points(outline), fill=_TREE, opacity=opacity)


def _write(page: Node, text: str, at: Point, size: float, fill: str, **style: str) -> None:
    """Centered text. It is set large and scaled down, since viewers mangle tiny font sizes."""
    place = f"translate({number(at[0])} {number(at[1])}) scale({size / 20:.4g})"
    page.add("text", text, y=7, transform=place, font_size=20, fill=fill, **style)
