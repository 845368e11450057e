"""The small things that are drawn on a track: trees, sleds, discs, arrows and text."""

import math

from tabletop.puzzles.pictures.svg import Node, Point, number, points

INK, DENT = "#263238", "#ffb300"
_TREE = "#2e7d32"
_CLEAR_OF_A_LABEL = 0.36
_ARROWHEAD = 0.22


def draw_tree(page: Node, center: Point, opacity: float) -> None:
    x, y = center
    half = [(0, -0.5), (0.27, -0.08), (0.13, -0.08), (0.4, 0.3), (0.07, 0.3), (0.07, 0.46)]
    outline = [(x + dx, y + dy) for dx, dy in half] + [(x - dx, y + dy) for dx, dy in half[::-1]]
    page.add("polygon", points=points(outline), fill=_TREE, opacity=opacity)


def draw_sled(page: Node, center: Point, heading: float, color: str) -> None:
    page.add(
        "polygon",
        points="-0.75,-0.45 0.4,-0.45 0.9,0 0.4,0.45 -0.75,0.45",
        transform=f"translate({number(center[0])} {number(center[1])}) rotate({number(heading)})",
        fill=color,
        stroke="white",
        stroke_width=0.07,
    )


def draw_disc(page: Node, center: Point, color: str, *, dented: bool) -> None:
    rim, width = (DENT, 0.2) if dented else ("white", 0.06)
    page.add(
        "circle", cx=center[0], cy=center[1], r=0.5, fill=color, stroke=rim, stroke_width=width
    )


def draw_arrow(page: Node, start: Point, end: Point, color: str, width: float) -> None:
    """From near one label to near another."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])

    def moved(point: Point, distance: float, turn: float = 0) -> Point:
        x, y = point
        return x + distance * math.cos(angle + turn), y + distance * math.sin(angle + turn)

    gap = min(_CLEAR_OF_A_LABEL, math.dist(start, end) / 4)
    tail, tip = moved(start, gap), moved(end, -gap)
    line = [tail, tip, moved(tip, -_ARROWHEAD, 0.4), moved(tip, -_ARROWHEAD, -0.4), tip]
    page.add("polyline", points=points(line), fill=color, stroke=color, stroke_width=width)


def write(page: Node, text: str, at: Point, size: float, fill: str, **style: str) -> None:
    """Centered text. It is set large and scaled down, since viewers mangle tiny font sizes."""
    place = f"translate({number(at[0])} {number(at[1])}) scale({size / 20:.4g})"
    page.add("text", text, y=7, transform=place, font_size=20, fill=fill, **style)
