"""The board as a value that a front end can list, describe and draw."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.snapshots.components.board import (
    NAMES,
    SPACES,
    neighbors,
    parse_space,
    waters_of,
)

if TYPE_CHECKING:
    from rich.text import Text


@dataclass(frozen=True)
class Board(Drawable):
    """The 51 spaces. A method that is given a space, by code or name, tells of that one alone."""

    four_corners: bool = False

    def to_json(self, space: str | None = None) -> dict[str, Any]:
        """A space's `space`, `name`, `neighbors` and `waters`; or a list of those in `spaces`."""
        if space is None:
            return {"spaces": [self.to_json(each) for each in SPACES]}
        code = parse_space(space)
        touching, waters = list(neighbors(code, self.four_corners)), list(waters_of(code))
        return {"space": code, "name": NAMES[code], "neighbors": touching, "waters": waters}

    def in_words(self, space: str) -> list[str]:
        """A line each for its name, its neighbors and its waters."""
        code = parse_space(space)
        title = f"{NAMES[code]} ({code})" if NAMES[code] != code else f"{code}, the road to Alaska"
        touching = ", ".join(NAMES[other] for other in neighbors(code, self.four_corners))
        waters = ", ".join(waters_of(code))
        return [title, f"Touches: {touching or 'nothing'}", f"Waters: {waters or 'none'}"]

    def to_svg(self, space: str | None = None, *, tagged: bool = False) -> str:
        """The borders and waters. With `tagged`, each space's shape has a `data-state` code."""
        from tabletop.puzzles.snapshots.pictures.svg import GOLD, GREEN, MapDrawing

        shown = SPACES if space is None else (parse_space(space),)
        if space is None:
            drawing = MapDrawing("The board: lines join the spaces that touch", {}, tagged=tagged)
        else:
            fills = dict.fromkeys(neighbors(shown[0], self.four_corners), GOLD) | {shown[0]: GREEN}
            title, *facts = self.in_words(space)
            drawing = MapDrawing(title, fills, facts, tagged=tagged)
            drawing.explain(GOLD, "one drive away")
        drawing.borders(shown, self.four_corners)
        drawing.waters(shown)
        return drawing.svg.to_text()

    def to_terminal(self, space: str | None = None) -> "Text":
        """The spaces roughly where they lie, as rich text."""
        from tabletop.puzzles.snapshots.pictures.terminal import grid_picture

        if space is None:
            return grid_picture({})
        code = parse_space(space)
        return grid_picture(dict.fromkeys(neighbors(code, self.four_corners), "") | {code: "*"})
