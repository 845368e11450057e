"""The one reader of the `key: value` lines that every game's positions are made of."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.text import (
    Document,
    Line,
    as_document,
    parse_integer,
    parse_yes_no,
    setting_key,
)
from tabletop.puzzles.titles import is_prose, split_titles

T = TypeVar("T")

_NOTHING = ("none", "-")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass(frozen=True)
class PositionText:
    """A position's lines, and where the files that they name come from."""

    game: str
    above: Sequence[Line]
    """The lines above the one that names the game. Only these may be titles."""
    below: Sequence[Line]
    folder: Path
    files: Mapping[str, str | bytes] | None
    """The caller's own files by name. With these, none is opened."""

    def entries(
        self,
        keys: Collection[str],
        *,
        repeated: Collection[str] = (),
        lists: Collection[str] = (),
        keyless: Callable[[Line], tuple[str, str] | None] = lambda _line: None,
        expected: str = "'key: value'",
    ) -> "Entries":
        """The lines by key.

        The keys in `repeated` and `lists` may come again, and a list's cells are joined by commas.
        `keyless` gives the key and value of a line that has a form of its own.
        """
        longest_first = sorted(keys, key=len, reverse=True)
        names = "|".join(key.replace("-", "[ _-]") for key in longest_first)
        # A spreadsheet has the end of a cell where the colon would be.
        form = re.compile(rf'"?({names})"?(?: ?[:=][ ,;]*|[ ,;]+|$)(.*)', re.IGNORECASE | re.ASCII)

        def entry(line: Line) -> tuple[str, str] | None:
            if not (found := form.fullmatch(line.text)):
                return keyless(line)
            key = setting_key(found[1])
            if key in lists:
                found = form.fullmatch(",".join(filter(None, line.cells))) or found
            return key, _bare(found[2])

        titles, _ = split_titles(
            [*self.above, *self.below],
            lambda line: line in self.above and is_prose(line, keys),
            is_setting=lambda line: entry(line) is not None,
        )
        entries = Entries()
        for line in (*self.above, *self.below):
            if line not in titles:
                key, value = entry(line) or _refuse(line, keys, expected)
                entries.add(key, line, value, again=key in repeated or key in lists)
        return entries

    def file(self, name: str, read: Callable[[Path], T], parse: Callable[[Document], T]) -> T:
        """What is in a file that the position names. An error names both files."""
        try:
            if self.files is None:
                return read(self.folder / name)
            if name not in self.files:
                raise InputError("this file was not supplied", name)
            return parse(as_document(self.files[name], name))
        except InputError as error:
            raise InputError(str(error)) from None


class Entries:
    """The values of a position's keys. Every error names the line that caused it."""

    def __init__(self) -> None:
        self._found: dict[str, list[tuple[Line, str]]] = {}

    def add(self, key: str, line: Line, value: str, *, again: bool) -> None:
        if key in self._found and not again:
            raise line.error(f"{key} is already given in {self._found[key][0][0].place}")
        self._found.setdefault(key, []).append((line, value))

    def __contains__(self, key: str) -> bool:
        return key in self._found

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def lines(self, key: str) -> list[tuple[Line, str]]:
        """Each line with this key and its value, which is empty for "none"."""
        found = self._found.get(key, [])
        return [(line, "" if value.casefold() in _NOTHING else value) for line, value in found]

    def need(self, key: str, example: str) -> None:
        if key not in self._found:
            raise InputError(f"a position needs a line such as '{key}: {example}'")

    def each(self, key: str, parse: Callable[[str], T]) -> list[T]:
        """What `parse` makes of each value that is not empty."""
        values = []
        for line, text in self.lines(key):
            with line.blamed():
                values += [parse(text)] if text else []
        return values

    def read(self, key: str, parse: Callable[[str], T]) -> T:
        """What `parse` makes of a key's value. A key that is left out reads as empty."""
        for line, text in self.lines(key):
            with line.blamed():
                return parse(text)
        return parse("")

    def number(self, key: str, allowed: range, default: int = 0) -> int:
        return self.read(key, lambda text: number_in(text, key, allowed) if text else default)

    def yes_no(self, key: str, default: bool = False) -> bool:
        return self.read(key, lambda text: parse_yes_no(text, key) if text else default)


def number_in(text: str, what: str, allowed: range) -> int:
    """A number or an ordinal such as "2nd", which must be one of `allowed`."""
    number = parse_integer(re.sub(r"(?<=\d)(st|nd|rd|th)$", "", text.casefold()), what)
    if number not in allowed:
        raise InputError(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {number}")
    return number


def writable_name(name: str) -> str:
    """A player's name without what would end its line or start a comment."""
    return " ".join(re.sub(r'[#";]', " ", name).split())


def _bare(value: str) -> str:
    """Without the quotes that a spreadsheet puts round a cell that holds commas."""
    value = value.rstrip(" ,;")
    if found := _QUOTED.fullmatch(value):
        return found[1].replace('""', '"')
    return value.strip('"') if value.count('"') == 1 else value


def _refuse(line: Line, keys: Collection[str], expected: str) -> tuple[str, str]:
    if setting := line.setting():
        raise line.error(f"{unknown('key', setting[0], keys)} (the keys are {', '.join(keys)})")
    raise line.error(f"expected {expected}, not {quoted(line.text)}; start a comment with #")
