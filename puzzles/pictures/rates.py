"""A bar chart of rates, each with its interval."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop.puzzles.pictures.svg import Svg

_COLORS = ("#93c5fd", "#d1d5db")
_INK = "#1f2937"
_ROW, _TOP, _FULL, _MARGIN, _LETTER = 26, 48, 400, 16, 8


class Bar(NamedTuple):
    name: str
    rate: float
    low: float
    high: float


def rates_drawing(title: str, groups: Sequence[Sequence[Bar]]) -> Svg:
    left = 2 * _MARGIN + _LETTER * max(len(bar.name) for group in groups for bar in group)
    bottom = _TOP + _ROW * sum(len(group) + 0.5 for group in groups) - _ROW / 2
    svg = Svg(left + _FULL + 80, bottom + 2 * _MARGIN, title, font_size=13)
    svg.add("text", title, x=_MARGIN, y=28, font_size=16, font_weight="bold")
    for quarter in range(5):
        x = left + _FULL * quarter / 4
        svg.add("line", x1=x, x2=x, y1=_TOP, y2=bottom, stroke="#e5e7eb")
        svg.add("text", f"{quarter / 4:.0%}", x=x, y=bottom + _MARGIN, text_anchor="middle")
    y = _TOP + _ROW / 2
    for group, color in zip(groups, _COLORS, strict=True):
        for bar in group:
            low, high = left + _FULL * bar.low, left + _FULL * bar.high
            svg.add("text", bar.name, x=left - 8, y=y + 4, text_anchor="end")
            svg.add("rect", x=left, y=y - 9, width=_FULL * bar.rate, height=18, fill=color)
            whisker = f"M{low:.1f},{y - 4}v8m0,-4H{high:.1f}m0,-4v8"
            svg.add("path", d=whisker, stroke=_INK, fill="none")
            svg.add("text", f"{bar.rate:.1%}", x=left + _FULL + 64, y=y + 4, text_anchor="end")
            y += _ROW
        y += _ROW / 2
    return svg
