"""SVG as a tree of elements, so that a name can never become markup."""

from collections.abc import Iterable
from xml.etree import ElementTree

from tabletop.puzzles.files import write_text
from tabletop.puzzles.pictures.text import printable

Point = tuple[float, float]
Attribute = str | float


class Node:
    """An element. Attribute names are written with `_` for `-`."""

    def __init__(self, element: ElementTree.Element) -> None:
        self._element = element

    def add(self, tag: str, content: str | None = None, /, **attributes: Attribute) -> "Node":
        """Append a child, with `content` as its text."""
        child = ElementTree.SubElement(self._element, tag, _spelled(attributes))
        if content is not None:
            child.text = printable(content)
        return Node(child)


class Svg(Node):
    """A drawing on a white page."""

    def __init__(self, width: float, height: float, title: str, **attributes: Attribute) -> None:
        page: dict[str, Attribute] = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {number(width)} {number(height)}",
            "width": width,
            "height": height,
            "font_family": "sans-serif",
        }
        super().__init__(ElementTree.Element("svg", _spelled(page | attributes)))
        self.add("title", title)
        self.add("rect", width=width, height=height, fill="white")

    def to_text(self) -> str:
        return ElementTree.tostring(self._element, encoding="unicode") + "\n"

    def save(self, path: str) -> None:
        write_text(path, self.to_text())


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def points(corners: Iterable[Point]) -> str:
    """Points as `polygon`, `polyline` and `path` take them."""
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def _spelled(attributes: dict[str, Attribute]) -> dict[str, str]:
    return {
        name.replace("_", "-"): printable(value) if isinstance(value, str) else number(value)
        for name, value in attributes.items()
    }
