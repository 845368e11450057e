"""Unseen shapes over a drawing, which tell a page which tile and edge lie under the pointer."""

from tabletop.puzzles.pictures.svg import Attribute, Node, points
from tabletop.puzzles.snap.pictures.dragon_shapes import CELL
from tabletop.puzzles.snap.pictures.scene import Laid

_REACH = 0.3
"""How far into its cell an edge's shape reaches, as a share of the cell."""


def annotate(page: Node, laid: Laid, origin: complex) -> None:
    """Cover each tile with a `rect`, and each of its edges with a `polygon`.

    Both have `data-tile`. An edge also has `data-edge`, counted from 1. Where it meets another, it
    has `data-meets-tile`, `data-meets-edge`, and `data-join` as `A1:3,B2:6`, the same on both.
    """
    layer = page.add("g", fill="transparent")
    ends = {face: (each.at.tile, n) for each in laid for n, face in enumerate(each.faces, 1)}
    for each in laid:
        at, (right, bottom) = each.at, each.cells[-1]
        corner = origin + complex(at.x, at.y) * CELL
        size = {"width": (right - at.x + 1) * CELL, "height": (bottom - at.y + 1) * CELL}
        layer.add("rect", x=corner.real, y=corner.imag, **size, data_tile=at.tile)
        for edge, (own, facing) in enumerate(each.faces, 1):
            names: dict[str, Attribute] = {"data_tile": at.tile, "data_edge": edge}
            if other := ends.get((facing, own)):
                join = ",".join(f"{name}:{n}" for name, n in sorted([(at.tile, edge), other]))
                names |= {"data_meets_tile": other[0], "data_meets_edge": other[1]}
                names |= {"data_join": join}
            middle = origin + (complex(*own) + 0.5 + 0.5j) * CELL
            outward = (complex(*facing) - complex(*own)) * CELL / 2
            inner = 1 - 2 * _REACH
            corners = (1 + 1j, 1 - 1j, inner * (1 - 1j), inner * (1 + 1j))
            outline = (middle + outward * way for way in corners)
            layer.add("polygon", points=points((p.real, p.imag) for p in outline), **names)
