"""The map as SVG: state outlines, with travel, stops and captions on top."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from tabletop.puzzles.pictures.svg import Attribute, Node, Point, Svg, points
from tabletop.puzzles.snapshots.components.board import (
    ALASKA_ROAD,
    DATA,
    NAMES,
    SPACES,
    neighbors,
    waters_of,
)
from tabletop.puzzles.snapshots.components.cards import Ticket

INK = "#1f2937"
GOLD = "#fde68a"
GREEN = "#bbf7d0"
RED = "#f5b5b5"
BLUE = "#1d4ed8"

_LAND = "#eeeae2"
_WIDTH, _MAP_BOTTOM = 1080, 665
_SCALE, _LEFT, _TOP = 0.5, 75, 48
_ROW = 20
_LONGEST_TITLE, _LONGEST_CAPTION = 100, 156
_MOST_CAPTIONS, _MOST_ROWS = 120, 30
# Color, dashes, and how far the line bows out.
_TRAVEL = {
    "car": ("#374151", "none", 0.06),
    "train": ("#b91c1c", "11 6", 0.12),
    "plane": ("#7e22ce", "14 6 1 6", 0.2),
    "boat": ("#0369a1", "0.5 7", 0.26),
}
_WATER_COLORS = {
    "pacific": "#0d9488",
    "atlantic": "#1d4ed8",
    "gulf": "#ea580c",
    "great-lakes": "#38bdf8",
    "mississippi": "#a21caf",
}
# Codes of the smallest states are written out at sea.
_OFFSHORE = {"MA": (48, -6), "RI": (26, 24), "CT": (20, 36), "NJ": (32, 12), "DE": (36, 12)}


class MapDrawing:
    """Add travel and stops in any order; stops stay on top.

    With `tagged`, each space's shape has its code in `data-state`, and takes the clicks over it.
    """

    def __init__(
        self,
        title: str,
        fills: Mapping[str, str],
        captions: Sequence[str] = (),
        *,
        tagged: bool = False,
    ) -> None:
        all_short = all(len(text) <= _LONGEST_CAPTION // 2 for text in captions)
        columns = 2 if len(captions) > (6 if all_short else _MOST_ROWS) else 1
        shown = [_cut(text, _LONGEST_CAPTION // columns) for text in captions[:_MOST_CAPTIONS]]
        if len(captions) > len(shown):
            shown.append(f"and {len(captions) - len(shown)} more")
        rows = math.ceil(len(shown) / columns)
        self.svg = Svg(_WIDTH, _MAP_BOTTOM + 50 + _ROW * rows, title, font_size=13, fill=INK)
        self.svg.add("text", _cut(title, _LONGEST_TITLE), x=24, y=32, font_size=19)
        self._draw_land(fills, tagged)
        above = self.svg.add("g", pointer_events="none") if tagged else self.svg
        self._lines = above.add("g", fill="none", stroke_linecap="round")
        self._draw_codes(above)
        self._stops = above.add("g", font_size=11, font_weight="bold", text_anchor="middle")
        self._key_end = 24.0
        self._keyed: set[str] = set()
        for index, caption in enumerate(shown):
            column, row = divmod(index, rows)
            self.svg.add("text", caption, x=24 + 530 * column, y=_MAP_BOTTOM + 50 + _ROW * row)

    def travel(self, origin: str, end: str, ticket: Ticket | None, color: str = "") -> None:
        """An arrow in the style of its vehicle, and one back for a round trip."""
        if origin == end:
            return
        vehicle = ticket.vehicle if ticket else "car"
        style = _line_style(vehicle, color)
        if key := self._key(vehicle):
            swatch = f"M{points([key])} h38"
            self._lines.add("path", d=swatch, **_line_style(vehicle, INK if color else ""))
        there = (origin, end)
        for start, stop in (there, there[::-1]) if ticket and ticket.round_trip else (there,):
            curve = _curve(start, stop, _TRAVEL[vehicle][2])
            self._lines.add("path", d=f"M{points(curve[:1])} Q{points(curve[1:])}", **style)
            self._lines.add("polygon", points=points(_arrowhead(*curve)), fill=style["stroke"])

    def borders(self, spaces: Iterable[str], four_corners: bool) -> None:
        """A thin line from each of these spaces to those that it touches."""
        pairs = {(min(a, b), max(a, b)) for a in spaces for b in neighbors(a, four_corners)}
        for pair in sorted(pairs):
            curve = _curve(*pair, 0)
            path = f"M{points(curve[:1])} Q{points(curve[1:])}"
            self._lines.add("path", d=path, stroke="#64748b", stroke_width=1.1)
        for space in sorted({space for pair in pairs for space in pair}):
            x, y = _center(space)
            self._stops.add("circle", cx=x, cy=y, r=2.5, fill="#475569")

    def waters(self, spaces: Iterable[str]) -> None:
        """A colored square beside each of these spaces for each water that it lies on."""
        for space in spaces:
            x, y = _center(space)
            for index, water in enumerate(waters_of(space)):
                square = {"x": x + 4 + 9 * index, "y": y + 3, "width": 8, "height": 8}
                self._stops.add("rect", **square, fill=_WATER_COLORS[water])
                self.explain(_WATER_COLORS[water], water)

    def stop(self, space: str, text: str, *, solid: bool, color: str = INK) -> None:
        """A badge on a space."""
        text = _cut(text, 14)
        (x, y), width = _center(space), max(18.0, 10 + 6.4 * len(text))
        box: dict[str, Attribute] = {"x": x - width / 2, "y": y - 9, "width": width, "height": 18}
        fill = color if solid else "white"
        self._stops.add("rect", **box, rx=9, fill=fill, stroke=color, stroke_width=1.5)
        self._stops.add("text", text, x=x, y=y + 4, fill="white" if solid else color)

    def cross_out(self, space: str) -> None:
        """A cross on a space that is avoided, which shows without color too."""
        x, y = _center(space)
        cross = f"M{points([(x - 5, y - 5)])} l10,10 m0,-10 l-10,10"
        self._lines.add("path", d=cross, stroke="#991b1b", stroke_width=2.4)
        self.explain(RED, "avoided")

    def ring(self, space: str) -> None:
        """A ring round a space in which the trip may end."""
        style: dict[str, Attribute] = {"fill": "none", "stroke": BLUE, "stroke_width": 2.4}
        x, y = _center(space)
        self._lines.add("circle", cx=x, cy=y - 3, r=22, **style)
        if key := self._key("end"):
            self._lines.add("circle", cx=key[0] + 28, cy=key[1], r=8, **style)

    def explain(self, fill: str, meaning: str) -> None:
        """Add a color to the key."""
        if key := self._key(meaning):
            self.svg.add("rect", x=key[0] + 14, y=key[1] - 7, width=24, height=14, fill=fill)

    def _key(self, meaning: str) -> Point | None:
        """Write a new entry of the key, and return the place for its sample."""
        if meaning in self._keyed:
            return None
        self._keyed.add(meaning)
        x, y = self._key_end, _MAP_BOTTOM + 14
        self.svg.add("text", meaning, x=x + 46, y=y + 4)
        self._key_end += 70 + 7 * len(meaning)
        return x, y

    def _draw_land(self, fills: Mapping[str, str], tagged: bool) -> None:
        def look(space: str) -> dict[str, Attribute]:
            return {"fill": fills.get(space, _LAND), **({"data_state": space} if tagged else {})}

        land = self.svg.add("g", stroke="#a8a29e", stroke_width=0.8, stroke_linejoin="round")
        for state, shape in _outlines().items():
            rings = "".join(f"M{points(map(_placed, ring))}Z" for ring in shape["rings"])
            land.add("path", d=rings, **look(state)).add("title", NAMES[state])
        for state in ("WA", "AK"):
            curve = _curve(state, ALASKA_ROAD, 0)
            path = f"M{points(curve[:1])} Q{points(curve[1:])}"
            land.add("path", d=path, fill="none", stroke_dasharray="3 3")
        x, y = _center(ALASKA_ROAD)
        land.add("circle", cx=x, cy=y, r=25, **look(ALASKA_ROAD))

    def _draw_codes(self, layer: Node) -> None:
        codes = layer.add("g", font_size=10, fill="#57534e", text_anchor="middle")
        for space in SPACES:
            x, y = _center(space)
            across, down = _OFFSHORE.get(space, (0, -12))
            if space in _OFFSHORE:
                end = (x + across - 9, y + down - 4)
                self._lines.add("path", d=f"M{points([(x, y), end])}", stroke="#c4c0ba")
            codes.add("text", space, x=x + across, y=y + down)


@cache
def _outlines() -> dict[str, Any]:
    text = (DATA / "us-outlines.json").read_text(encoding="utf-8")
    states: dict[str, Any] = json.loads(text)["states"]
    return states


def _placed(point: Sequence[float]) -> Point:
    return _LEFT + _SCALE * point[0], _TOP + _SCALE * point[1]


def _center(space: str) -> Point:
    return (62, 105) if space == ALASKA_ROAD else _placed(_outlines()[space]["label"])


def _curve(origin: str, end: str, bow: float) -> tuple[Point, Point, Point]:
    """The three points of an arc. The road to the Alaska inset keeps off the coast."""
    (x1, y1), (x2, y2) = start, stop = _center(origin), _center(end)
    if {origin, end} == {"AK", ALASKA_ROAD}:
        return start, (-10 if origin == "AK" and bow else 10, 520), stop
    return start, ((x1 + x2) / 2 + bow * (y2 - y1), (y1 + y2) / 2 - bow * (x2 - x1)), stop


def _arrowhead(start: Point, control: Point, stop: Point) -> list[Point]:
    """A triangle halfway along an arc, where it runs parallel to its chord."""
    first, pull, last = (complex(*point) for point in (start, control, stop))
    middle, ahead = (first + 2 * pull + last) / 4, (last - first) / abs(last - first)
    corners = (middle + ahead * offset for offset in (7, -5 + 5.5j, -5 - 5.5j))
    return [(corner.real, corner.imag) for corner in corners]


def _line_style(vehicle: str, color: str) -> dict[str, Attribute]:
    own_color, dashes, _ = _TRAVEL[vehicle]
    width = 3.5 if vehicle == "boat" else 2.4
    return {"stroke": color or own_color, "stroke_dasharray": dashes, "stroke_width": width}


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."
