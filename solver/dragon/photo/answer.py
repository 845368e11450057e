"""What was seen in the photos, and the picture that was made of it."""

import base64
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.snap.formats.tile_set import puzzle_text
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.words import counted
from tabletop.solver.dragon.photo.photos import Photo

if TYPE_CHECKING:
    from tabletop.solver.dragon.photo.sighting import Sighting

Point = tuple[float, float]
Kind = Literal["picture", "halves"]
DoubtKind = Literal["join", "label", "pairing", "tiles"]


@dataclass(frozen=True)
class SeenTile:
    """A tile where it lies. Points are in its photo's pixels, as the photo is displayed."""

    name: str
    """Its number in the order of laying; without a layout, in the order of the photos."""
    photo: int
    """An index into `Assembly.photos`."""
    corners: tuple[Point, ...]
    """Four, clockwise from the tile's own top left."""
    center: Point
    angle: float
    """Degrees clockwise from the photo's x axis to the tile's own."""
    edges: tuple[str, ...]
    """Its labels, clockwise from the top; none if the tiles were not read."""


@dataclass(frozen=True)
class HalfPicture:
    """A group of edges that show the same half of a picture."""

    label: str
    mate: str
    """The label of the half that completes it, which may be its own."""
    edges: tuple[tuple[str, int], ...]
    """Each a tile's name and a connection counted from 0."""


@dataclass(frozen=True)
class Doubt:
    """Something to look at by eye."""

    kind: DoubtKind
    reason: str
    edges: tuple[tuple[str, int], ...] = ()
    """Each a tile's name and a connection counted from 0."""

    def to_json(self) -> dict[str, Any]:
        edges = [f"{name}:{connection + 1}" for name, connection in self.edges]
        return {"kind": self.kind, "reason": self.reason, "edges": edges}


@dataclass(frozen=True, repr=False, eq=False)
class Assembly:
    """The tiles that were seen and, if one was found, their layout. No image of it has metadata."""

    photos: tuple[Photo, ...]
    tiles: tuple[SeenTile, ...]
    _: KW_ONLY
    kind: Kind | None = None
    """Whether the tiles are cut from one picture or repeat a few halves; None if not read."""
    puzzle: Puzzle | None = None
    layout: Layout | None = None
    """The referee has checked it against `puzzle`."""
    confident: bool = False
    """True only when the evidence singles out this picture."""
    doubts: tuple[Doubt, ...] = ()
    groups: tuple[HalfPicture, ...] = ()
    problem: str = ""
    """What is wrong with the photos and what to do about it, when that stopped the reading."""
    _sighting: "Sighting" = field(kw_only=True)

    def tiles_text(self) -> str:
        """The tile set that was read, as a file for `solve`, `check` and `show`."""
        if self.puzzle is None:
            raise InputError("no tile set was read")
        return puzzle_text(self.puzzle)

    def picture(self, file_format: str = "png") -> bytes:
        """The tiles' own images put together and numbered, as "png", "jpeg" or "tiff"."""
        from tabletop.solver.dragon.photo import pictures, pixels

        if self.layout is None:
            raise InputError("there is no layout to draw")
        return pixels.encode(pictures.assembled(self, self._sighting), file_format)

    def marked(self, file_format: str = "png", *, photo: int | None = None) -> bytes:
        """One photo, or all on one sheet, with each tile outlined and named."""
        from tabletop.solver.dragon.photo import pictures, pixels

        if photo is not None and not 0 <= photo < len(self.photos):
            raise InputError(f"there is no photo {photo}; they are counted from 0")
        which = range(len(self.photos)) if photo is None else [photo]
        return pixels.encode(pictures.marked(self, self._sighting, which), file_format)

    def tile_image(self, name: str, file_format: str = "png") -> bytes:
        """A tile straightened, with its first connection at the top."""
        from tabletop.solver.dragon.photo import pictures, pixels

        piece = self._sighting.pieces[self._index(name)]
        return pixels.encode(pictures.portrait(piece), file_format)

    def edge_image(self, name: str, connection: int, file_format: str = "png") -> bytes:
        """The half of a cell beside a connection (counted from 0), with that edge at the top."""
        from tabletop.solver.dragon.photo import pictures, pixels

        piece = self._sighting.pieces[self._index(name, connection)]
        return pixels.encode(pictures.beside_edge(piece, connection), file_format)

    def to_json(self) -> dict[str, Any]:
        """The fields that the command prints. With a layout, `read_layout` reads them too."""
        tiles = [
            {
                "name": tile.name,
                "photo": self.photos[tile.photo].name,
                "center": list(tile.center),
                "angle": tile.angle,
                "corners": [list(corner) for corner in tile.corners],
                "edges": list(tile.edges),
            }
            for tile in self.tiles
        ]
        return (self.layout.to_json() if self.layout else {}) | {
            "confident": self.confident,
            "kind": self.kind,
            "tiles": tiles,
            "doubts": [doubt.to_json() for doubt in self.doubts],
        }

    def to_svg(self) -> str:
        """The picture, or without a layout the marked photos, as SVG text."""
        data = self.picture("jpeg") if self.layout else self.marked("jpeg")
        width, height = Photo(data).size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
            f'<image width="{width}" height="{height}" '
            f'href="data:image/jpeg;base64,{base64.b64encode(data).decode()}"/></svg>\n'
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        seen = counted(len(self.tiles), "tile")
        if self.layout is None:
            return f"<Assembly of {seen}, with no layout>"
        sure = "confident" if self.confident else "not confident"
        return f"<Assembly of {seen} on {self.layout.width}x{self.layout.height}, {sure}>"

    def _index(self, name: str, connection: int = 0) -> int:
        names = [tile.name for tile in self.tiles]
        if name not in names:
            raise InputError(unknown("tile", name, names))
        sides = 2 * self._sighting.pieces[0].cells + 2
        if not 0 <= connection < sides:
            raise InputError(
                f"a tile has no connection {connection + 1}; they run from 1 to {sides}"
            )
        return names.index(name)
