"""Corrected links: an owner's fixes to the pieces, made with the box in hand."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import check_limit
from tabletop.puzzles.snow_tails.components.pieces import LINK_NAMES, Piece, check_piece
from tabletop.puzzles.snow_tails.components.sections import IDS_HINT, plain_name

Corrections = dict[str, dict[str, dict[str, str | None]]]
"""By piece, space and `forward`, `left` or `right`: where that step leads. None is a crash."""

MAX_CORRECTIONS = 500
LINK_LINE = re.compile(r"links?(?: ?[:=,;]|(?= .* (?:forward|left|right)\b))", re.I)

_EXAMPLE = "link: corner-right 4.3 right 5.4"
_PARTS = re.compile(
    r"(.+) (\S+) (forward|left|right)(?: ?(?:->|→|[:=]) ?| (?:to )?)((?:next ?: ?)?\S+)", re.I
)
_NOWHERE = {"none", "null", "side", "crash"}


class Corrector:
    """Applies corrections one by one, and keeps the pieces sound."""

    def __init__(self, printed: Mapping[str, Piece]) -> None:
        self._printed = printed
        self._given: dict[tuple[str, str, str], str | None] = {}
        self.pieces: dict[str, Piece] = {}
        """Those that are corrected."""
        self.links: Corrections = {}
        """The corrections that change something."""

    def add_line(self, text: str) -> None:
        """Take a line such as `link: corner-right 4.3 right 5.4`."""
        words = " ".join(re.sub("[,;]", " ", LINK_LINE.sub("", text, count=1)).split())
        if not (found := _PARTS.fullmatch(words)):
            wanted = "a piece's name, a space, `forward`, `left` or `right`, and where that leads"
            raise InputError(f"a link needs {wanted}, as in `{_EXAMPLE}`")
        piece, space_id, step, target = found.groups()
        if target.casefold().startswith("next"):
            target = re.sub(r"(?i)^next ?: ?", "next:", target)
        self._add(piece, space_id, step, None if target.casefold() in _NOWHERE else target)

    def add_all(self, links: Corrections) -> None:
        """Take the corrections of a course's JSON form."""
        try:
            for piece, spaces in links.items():
                for space_id, steps in spaces.items():
                    for step, target in steps.items():
                        self._add(piece, space_id, step, target)
        except InputError as error:
            raise error.within("", "links") from None

    def _add(self, given_name: str, space_id: str, step: str, target: str | None) -> None:
        name, step = plain_name(given_name), step.casefold()
        if name not in self._printed:
            raise InputError(unknown("piece", given_name, self._printed))
        if name == "finish":
            raise InputError("the links of the `finish` cannot be changed")
        piece = self.pieces.get(name, self._printed[name])
        if space_id not in piece.spaces:
            raise InputError(f"{name} has no space {quoted(space_id)}; {IDS_HINT}")
        if step not in LINK_NAMES:
            raise InputError(unknown("link", step, LINK_NAMES))
        if self._given.setdefault((name, space_id, step), target) != target:
            raise InputError(f"the {step} link of {name} {space_id} is corrected in two ways")
        check_limit(len(self._given), MAX_CORRECTIONS, "corrected links")
        if getattr(piece.spaces[space_id], step) != target:
            space = replace(piece.spaces[space_id], **{step: target})
            self.pieces[name] = replace(piece, spaces=piece.spaces | {space_id: space})
            check_piece(self.pieces[name])
            self.links.setdefault(name, {}).setdefault(space_id, {})[step] = target
