"""The cards of a spreadsheet with a header: a deck, or a list of places and their states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.puzzles.errors import InputError, closest, quoted, unknown
from tabletop.puzzles.sheets import without_comment
from tabletop.puzzles.snapshots.components.board import find_space, spelling
from tabletop.puzzles.snapshots.components.card_lines import (
    copies_of,
    parse_copies,
    split_copies,
    split_name,
)
from tabletop.puzzles.snapshots.components.card_text import CARD_WORDS, are_states, starts_like_card
from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.puzzles.text import parse_yes_no

Cells = Sequence[str]

_LONGEST_HEADING = 60
_COLUMNS = {
    heading: role
    for role, headings in {
        "name": "name cardname title",
        "copies": "copies count quantity qty amount numberofcopies numberofcards howmany",
        "kind": "card kind type text cardtype cardtext",
        "detail": "state states spaces water waters details",
        "from": "from origin onlyfrom",
        "to": "to destination destinations onlyto",
        "round-trip": "roundtrip",
        "note": "note notes comment comments remark remarks",
    }.items()
    for heading in headings.split()
}
# These count only in a table that has no other column for the purpose.
_LIKE_A_NAME = re.compile(r".*name|(national)?park|attraction|place|landmark|site|sight|monument")
_LIKE_STATES = re.compile(r".*(state|location).*|where|st|region")
# Lists copied from an encyclopedia have footnotes, and coordinates after the state.
_CLUTTER = re.compile(r"\[\w{1,3}\]|[*†‡]+|\d[\d.]*°.*")


def is_header(cells: Cells) -> bool:
    """Whether a row names a column of cards, or one of places and one of their states."""
    keys = list(map(_key, cells))
    if any(":" in cell for cell in cells):
        return False
    if "kind" in map(_COLUMNS.get, keys) and not any(map(starts_like_card, cells)):
        return True
    has_names = any(_COLUMNS.get(key) == "name" or _LIKE_A_NAME.fullmatch(key) for key in keys)
    has_states = any(map(_LIKE_STATES.fullmatch, keys))
    return len(cells) > 1 and has_names and has_states and not any(map(_is_content, cells))


@dataclass(frozen=True)
class Columns:
    """The role of each column. Those that say nothing of a card have the role `note`."""

    headings: Cells
    roles: list[str]

    @classmethod
    def of(cls, headings: Cells, rows: Sequence[Cells]) -> "Columns":
        """The roles that the headings name, and for other headings those that the rows show."""
        keys = list(map(_key, headings))
        values = [[row[i] for row in rows if row[i:] and row[i]] for i in range(len(keys))]
        roles = [_COLUMNS.get(key, "") if key else "detail" for key in keys]
        if not keys[0] and values[0] and all(map(str.isdigit, values[0])):
            roles[0] = "note"

        def assign(role: str, like: re.Pattern[str]) -> None:
            fits = [i for i, key in enumerate(keys) if not roles[i] and like.fullmatch(key)]
            if role == "detail":
                fits.sort(key=lambda i: -sum(are_states(_plain(v)) for v in values[i][:50]))
            if fits and not any(key and has == role for key, has in zip(keys, roles, strict=True)):
                roles[fits[0]] = role

        assign("name", _LIKE_A_NAME)
        has_states = any(map(_LIKE_STATES.fullmatch, keys))
        for column, key in enumerate(keys):
            # In a list of parks, the type is "national park" or "monument".
            if (
                has_states
                and key in ("type", "kind")
                and not any(map(_names_a_kind, values[column]))
            ):
                roles[column] = ""
        kinds = [v for i, role in enumerate(roles) if role == "kind" for v in values[i]]
        if not kinds or any(kind.casefold() in ("attraction", "weather") for kind in kinds):
            assign("detail", _LIKE_STATES)
        for heading, key, role in zip(headings, keys, roles, strict=True):
            meant = None if role or key in _COLUMNS or len(key) < 5 else closest(key, _COLUMNS)
            if meant and _COLUMNS[meant] not in (*roles, "note"):
                raise InputError(unknown("column", heading, [meant]))
        return cls(headings, [role or "note" for role in roles])

    @property
    def notes(self) -> list[str]:
        pairs = zip(self.headings, self.roles, strict=True)
        unread = [h for h, role in pairs if h and role == "note" and _COLUMNS.get(_key(h)) != role]
        notes = [f"Columns not read: {', '.join(map(quoted, unread))}."] * bool(unread)
        return [PLACES_NOTE] * ("kind" not in self.roles) + notes

    def cards(self, cells: Cells) -> list[Card]:
        values = dict.fromkeys(_COLUMNS.values(), "")
        for role, cell in zip(self._run_on(cells), cells, strict=False):
            if text := cell if role == "name" else without_comment(cell) if " #" in cell else cell:
                values[role] += f",{text}" if values[role] else text
        if "kind" not in self.roles:
            values |= {"kind": "attraction", "name": _plain(values["name"])}
            values |= {"detail": _plain(values["detail"]), "from": "", "to": ""}
        if not values["name"]:
            values["name"], values["kind"] = split_name(values["kind"])
        words = [values["kind"], values["detail"]]
        words += [f"{role} {values[role]}" for role in ("from", "to") if values[role]]
        if values["round-trip"] and parse_yes_no(values["round-trip"], "round-trip"):
            words.append("round-trip")
        copies = parse_copies(values["copies"].rstrip("xX×") or "1")
        more, name = split_copies(values["name"].removesuffix(":"))
        return copies_of(name, " ".join(words), copies * more)

    def stray_state(self, cells: Cells) -> str | None:
        """A skipped cell that names states: likely the rest of a list that lacks its quotes."""
        roles = self._run_on(cells)
        for before, role, cell in zip(roles, roles[1:], cells[1:], strict=False):
            if role == "note" and before not in ("note", "name", "copies") and are_states(cell):
                return cell
        return None

    def _run_on(self, cells: Cells) -> list[str]:
        """Each cell's role: unquoted commas may carry the last column on, but no earlier one."""
        roles = self.roles
        if any(cells[len(roles) :]) and roles[-1] not in ("kind", "detail"):
            last_read = max(
                i for i, role in enumerate(roles[:-1] or roles) if role != "note" or not i
            )
            spilled = cells[min(last_read + 1, len(roles) - 1) :]
            if any(map(find_space, spilled)) and (roles[-1] != "to" or "from" in roles):
                raise InputError("more cells than the header has; put a list of states in quotes")
        return roles + [roles[-1]] * (len(cells) - len(roles))


PLACES_NOTE = "This is a list of places and their states, so each is read as an attraction."


def _key(heading: str) -> str:
    return re.sub(r"\d+$|\(.*?\)|\[.*?\]|[?#]", "", spelling(heading[:_LONGEST_HEADING]))


def _is_content(cell: str) -> bool:
    return are_states(cell) or (starts_like_card(cell) and not _LIKE_A_NAME.fullmatch(_key(cell)))


def _names_a_kind(cell: str) -> bool:
    return starts_like_card(cell) or bool(closest(cell.split()[0], CARD_WORDS))


def _plain(cell: str) -> str:
    return _CLUTTER.sub("", cell).strip()
