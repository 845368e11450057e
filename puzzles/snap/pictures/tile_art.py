"""One tile in SVG: dragons where it has segments, a tiger, or else a wedge for each label."""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len

from tabletop.puzzles.pictures.svg import Node, number, points
from tabletop.puzzles.snap.components.tiles import BLANK, Tile, color_of, segment_fault
from tabletop.puzzles.snap.pictures import dragon_shapes
from tabletop.puzzles.snap.pictures.dragon_shapes import BODY_WIDTH, CELL, Curve, End, Limb, Port
from tabletop.puzzles.snap.pictures.palette import Paint, Palette

INK = "#2b2620"
MARK = "#1457d6"

_CARD = "#fbf4e2"
_CUT = "#7d705a"
_FUR = "#f59a2e"
_LONGEST_TEXT = 16
_CURVES_REMEMBERED = 2048
# Scales along the spine differ by color, for gray printers and color-blind eyes.
_SCALES = ((7, "0.1 12"), (3, "0.1 6"), (5, "0.1 6 0.1 12"), (4, "3 9"), (2, "30 0"), (9, "0.1 18"))
_SKULL = "M-1,-8C2,-15 12,-16 17,-10Q20,-6 25,-7.5C35,-9 35,9 25,7.5Q20,6 17,10C12,16 2,15 -1,8"
_HORNS = "M11,-11Q6,-20 -4,-19Q2,-14 4,-7ZM11,11Q6,20 -4,19Q2,14 4,7Z"
_SPADE = "M0,-2.5L-3,-9Q8,-7 16,0Q8,7 -3,9L0,2.5"
_FACE_STRIPES = (
    "M-11,-25L0,-22L11,-25M-8,-18L0,-15L8,-18M0,-28V-12M-31,-4L-22,-1M31,-4L22,-1"
    "M-31,6L-23,6M31,6L23,6M0,11V15Q-4,21 -9,17M0,15Q4,21 9,17"
)


def define_glyphs(page: Node) -> None:
    """The shapes that tiles refer to. A head takes its color from where it is used."""
    defs = page.add("defs")
    head = defs.add("g", id="head", stroke=INK, stroke_width=1.6, stroke_linejoin="round")
    head.add("path", d="M32,0H37L41,-3M37,0L41,3", fill="none", stroke="#b3122a")
    head.add("path", d=_SKULL)
    head.add("path", d=_HORNS, fill="#fffdf5", stroke_width=1.2)
    for side in (-1, 1):
        head.add("circle", cx=13, cy=6 * side, r=3.7, fill="white", stroke_width=1)
        head.add("circle", cx=14, cy=5.8 * side, r=1.8, fill=INK, stroke="none")
        head.add("circle", cx=28, cy=3 * side, r=1.2, fill=INK, stroke="none")

    tiger = defs.add("g", id="tiger", stroke=INK, stroke_width=2, stroke_linecap="round")
    for side in (-1, 1):
        tiger.add("circle", cx=22 * side, cy=-23, r=9, fill=_FUR)
        tiger.add("circle", cx=22 * side, cy=-23, r=4, fill="white", stroke="none")
    tiger.add("ellipse", rx=32, ry=29, fill=_FUR)
    tiger.add("ellipse", cy=14, rx=16, ry=12, fill="white", stroke="none")
    for side in (-1, 1):
        tiger.add("ellipse", cx=12 * side, cy=-5, rx=5.5, ry=4, fill="white", stroke_width=1)
        tiger.add("circle", cx=12 * side, cy=-5, r=2.4, fill=INK, stroke="none")
    tiger.add("path", d="M-5,6H5L0,11Z", fill="#c9566a", stroke_width=1.2)
    tiger.add("path", d=_FACE_STRIPES, fill="none", stroke_width=2.6)


def draw_tile(
    parent: Node,
    tile: Tile,
    palette: Palette,
    corner: complex,
    rotation: int = 0,
    *,
    mark: str = "",
    arrow: bool = True,
) -> None:
    """Draw a tile with its top-left at `corner`. Its picture turns; its words stay upright."""
    size = dragon_shapes.tile_size(tile)
    turn = 1j ** (rotation // 90)
    middle = corner + complex(abs((size * turn).real), abs((size * turn).imag)) / 2
    group = parent.add("g", transform=_moved(middle - size / 2 * turn, turn))
    ports = dragon_shapes.ports_of(tile)
    outline = "M" + "".join(_edge_path(port) for port in ports)[1:] + "Z"
    group.add("path", d=outline, fill=_CARD)

    title = shortened(f"{mark}: {tile.name}" if mark else tile.name)
    width = 8.2 * cell_len(title) + 11 + 14 * arrow
    spot = size / 2
    if tile.tiger:
        spot = _draw_tiger(group, size, turn)
    elif tile.segments and not segment_fault(tile):
        tile = dragon_shapes.hashable(tile)
        limbs = dragon_shapes.limbs_of(tile)
        for limb in limbs:
            _draw_limb(group, limb, palette[limb.label] or Paint(_CARD, 0))
        spot = dragon_shapes.roomiest_point(tile, (width / 2 - 9) / turn)
    else:
        _draw_wedges(group, tile, ports, palette, turn)
    group.add("path", d=outline, fill="none", stroke=_CUT, stroke_width=2.4)
    room = abs((size * turn).real) - 8 if len(ports) == 6 or tile.segments else 0.46 * CELL
    badge = group.add("g", transform=_moved(spot, min(1, room / width) / turn))
    _draw_badge(badge, title, width, turn if arrow else None, marked=bool(mark))


def shortened(text: str, longest: int = _LONGEST_TEXT) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _draw_badge(
    badge: Node, title: str, width: float, turn: complex | None, *, marked: bool
) -> None:
    paper, ink = (MARK, "white") if marked else ("white", INK)
    box = {"x": -width / 2, "y": -9.5, "width": width, "height": 19, "rx": 6}
    badge.add("rect", fill=paper, stroke=_CUT, stroke_width=0.8, **box)
    badge.add("text", title, x=-7 if turn else 0, y=4.6, fill=ink, font_size=13, font_weight="bold")
    if turn:
        shape = "M0,-6.5L4.5,0H1.5V6H-1.5V0H-4.5Z"
        badge.add("path", d=shape, fill=ink, transform=_moved(width / 2 - 10, turn))


def _draw_tiger(group: Node, size: complex, turn: complex) -> complex:
    """Give the place that is left for the name."""
    if size.real == CELL:
        group.add("use", href="#tiger", transform=_moved(size / 2 - 9j / turn, 0.85 / turn))
        return size / 2 + 29j / turn
    tail = "M158,50Q184,56 180,30Q178,20 170,22"
    group.add("path", d=tail, fill="none", stroke=INK, stroke_width=11, stroke_linecap="round")
    group.add("path", d=tail, fill="none", stroke=_FUR, stroke_width=7, stroke_linecap="round")
    body = group.add("g", fill=_FUR, stroke=INK, stroke_width=2)
    body.add("rect", x=60, y=26, width=106, height=52, rx=26)
    for x in (62, 124):
        body.add("rect", x=x, y=70, width=32, height=13, rx=6.5)
    stripes = "".join(
        f"M{x},27l6,{20 - x % 3 * 3}l3,-{20 - x % 3 * 3}Z" for x in (90, 106, 122, 137)
    )
    group.add("path", d=stripes, fill=INK)
    group.add("use", href="#tiger", transform=_moved(50 + 48j, 1))
    return 122 + 58j


def _draw_limb(group: Node, limb: Limb, paint: Paint) -> None:
    necks = [end.curve for end in limb.ends if end.is_head]
    body = "".join(map(_curve_path, limb.curves + necks))
    tails = "".join(_tail_path(end) for end in limb.ends if not end.is_head)
    if spikes := "".join(map(_spikes_path, limb.curves + necks)):
        group.add("path", d=spikes, fill=paint.fill, stroke=INK, stroke_width=1.2)
    # All outlines go under all fills, so that branches merge.
    for color, extra in ((INK, 3.2), (paint.fill, 0)):
        if body:
            group.add("path", d=body, fill="none", stroke=color, stroke_width=BODY_WIDTH + extra)
        if tails and extra:
            group.add("path", d=tails, fill="none", stroke=color, stroke_width=extra)
    if tails:
        group.add("path", d=tails, fill=paint.fill)
    scale_width, scales = _SCALES[paint.number % len(_SCALES)]
    group.add(
        "path",
        d=body + "".join(_curve_path(e.curve, 0.55) for e in limb.ends if not e.is_head),
        fill="none",
        stroke=paint.text,
        stroke_opacity=0.45,
        stroke_width=scale_width,
        stroke_linecap="round",
        stroke_dasharray=scales,
        stroke_dashoffset=-6,
    )
    for end in limb.ends:
        place = _moved(end.curve[3], end.heading * end.size)
        if end.is_head:
            group.add("use", href="#head", fill=paint.fill, transform=place)
        else:
            group.add(
                "path", d=_SPADE, fill=paint.fill, stroke=INK, stroke_width=1.4, transform=place
            )


def _draw_wedges(
    group: Node, tile: Tile, ports: list[Port], palette: Palette, turn: complex
) -> None:
    for port, label in zip(ports, tile.edges, strict=True):
        if paint := palette[label]:
            apex = port.middle + port.inward * CELL / 2
            path = f"M{_pairs([apex])}{_edge_path(port)}Z"
            group.add("path", d=path, fill=paint.fill, stroke=_CARD, stroke_width=1.2)
    for port, label in zip(ports, tile.edges, strict=True):
        if color_of(label) == BLANK:
            continue
        paint, text = palette[label], shortened(label)
        way = port.inward * turn
        # A long word runs along its edge.
        along = 1j * way.real if len(text) > 2 and way.real else 1
        spot = port.middle + port.inward * (13 + max(0, -port.bulge))
        scale = min(1, 6 / max(1, cell_len(text)))
        place = _moved(spot, scale * along / turn)
        ink = paint.text if paint else INK
        group.add("text", text, y=5, fill=ink, font_size=15, transform=place)


def _edge_path(port: Port) -> str:
    """Lines along one edge, clockwise, with its knob or socket."""
    along, out = port.inward * -1j, -port.inward * port.bulge
    path = f"L{_pairs([port.middle - along * CELL / 2])}"
    if port.bulge:
        left, right = port.middle - along * 17, port.middle + along * 17
        curve = [left - along * 2 + out * 1.35, right + along * 2 + out * 1.35, right]
        path += f"L{_pairs([left])}C{_pairs(curve)}"
    return path + f"L{_pairs([port.middle + along * CELL / 2])}"


@lru_cache(maxsize=_CURVES_REMEMBERED)
def _curve_path(curve: Curve, upto: float = 1) -> str:
    a, b, c, _ = curve
    first, second = a + (b - a) * upto, b + (c - b) * upto
    controls = [first, first + (second - first) * upto, dragon_shapes.point_on(curve, upto)]
    return f"M{_pairs([a])}C{_pairs(controls)}"


@lru_cache(maxsize=_CURVES_REMEMBERED)
def _spikes_path(curve: Curve) -> str:
    """Diamonds under a body, whose tips show as a crest on both sides."""
    length = sum(
        abs(dragon_shapes.point_on(curve, (n + 1) / 8) - dragon_shapes.point_on(curve, n / 8))
        for n in range(8)
    )
    count = int(length / 17)
    path = ""
    for step in range(count):
        t = (step + 0.8) / (count + 0.6)
        at, along = dragon_shapes.point_on(curve, t), dragon_shapes.heading_on(curve, t)
        corners = (at + along * offset for offset in (10, 14j, -10, -14j))
        path += f"M{points((round(z.real), round(z.imag)) for z in corners)}Z"
    return path


def _tail_path(end: End) -> str:
    """The outline of a tail, which narrows toward its tip."""
    left, right = [], []
    for step in range(7):
        t = step / 6
        half = (
            (BODY_WIDTH / 2 * (1 - t * t) + 2.2 * t * t)
            * 1j
            * dragon_shapes.heading_on(end.curve, t)
        )
        left.append(dragon_shapes.point_on(end.curve, t) - half)
        right.append(dragon_shapes.point_on(end.curve, t) + half)
    return f"M{_pairs(left + right[::-1])}"


def _pairs(corners: Iterable[complex]) -> str:
    return points((round(z.real, 1), round(z.imag, 1)) for z in corners)


def _moved(to: complex, by: complex) -> str:
    """The transform that turns and scales as multiplying `by` does, then moves the origin `to`."""
    scale, angle = cmath.polar(by)
    turned = f" rotate({round(math.degrees(angle))})" if angle else ""
    return f"translate({_pairs([to])}){turned}" + (
        f" scale({number(scale)})" if number(scale) != "1" else ""
    )
