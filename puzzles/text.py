"""The one reader of files as people save them: any encoding, line end, spacing or spreadsheet."""

import codecs
import csv
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_DIGITS, MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES

FilePath = str | os.PathLike[str]

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or word-processor file",
    b"\xd0\xcf\x11\xe0": "a workbook or word-processor file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
_AS_TYPED = str.maketrans(
    {"…": "...", "：": ":", "，": ","}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a", "")
)
# Normalizing takes quadratic time on a long run of accents, so such a run is cut up.
_LONG_RUN = re.compile(r"([^\x00-\x7f]{400})")
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
# "#2" is part of a name, as in "train 3 #2", and "#N/A" is a cell that a spreadsheet spoiled.
_COMMENT = re.compile(r'(?:^"?|\s)#(?!\d|N/A|DIV/0|NAME\?|(?:REF|VALUE|NUM|NULL|ERROR)!)')
_SEPARATOR_NOTE = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_SETTING = re.compile(r"([^\W\d][\w -]*?) ?[:=] ?(.*)")
_INTEGER = re.compile(rf"([+-]?\d{{1,{MAX_DIGITS}}})(?:\.0+)?")
_SEPARATORS = "\t;,"


@dataclass(frozen=True)
class Line:
    """A line that says something, tidied and without its comment."""

    text: str
    """The whole line, with single spaces."""
    cells: tuple[str, ...]
    """Its spreadsheet cells, or the text alone when the file is no table."""
    source: str
    place: str
    width: int = 1
    """Its cells as saved, counting the empty last ones that `cells` leaves out."""

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.source, self.place)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this line's place to any `InputError` raised inside."""
        try:
            yield
        except InputError as error:
            raise error.within(self.source, self.place) from None

    def setting(self) -> tuple[str, str] | None:
        """The key, in lower case with hyphens, and the value of a `key: value` line."""
        found = _SETTING.fullmatch(self.text)
        return (setting_key(found[1]), found[2]) if found else None


@dataclass(frozen=True)
class Document:
    """A file's text, and the name that errors call it by."""

    text: str
    source: str = ""

    @property
    def is_json(self) -> bool:
        return self.text.lstrip("\ufeff \t\r\n").startswith("{")

    def lines(self, separators: str = "\t;") -> list[Line]:
        """The lines that say something.

        When most of them hold one of `separators` the file is a table, and a line's text is
        its cells joined by spaces. A format whose values hold no commas passes those too.
        """
        kept = list(self._numbered_lines())
        separator = _separator_of([text for _, text in kept], separators)
        lines = []
        for number, text in kept:
            row = _cells(text, separator)
            if filled := [index for index, cell in enumerate(row) if cell]:
                joined = " ".join(row[index] for index in filled)
                cells = row[: filled[-1] + 1]
                lines.append(Line(joined, cells, self.source, f"line {number}", len(row)))
        return lines

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        raw_lines = _LINE_END.split(self.text, maxsplit=MAX_LINES)
        if len(raw_lines) > MAX_LINES:
            raise InputError(f"more than the limit of {MAX_LINES:,} lines", self.source)
        for number, raw in enumerate(raw_lines, 1):
            if len(raw) > MAX_LINE_LENGTH:
                cause = f"longer than the limit of {MAX_LINE_LENGTH:,} characters"
                raise InputError(cause, self.source, f"line {number}")
            text = _COMMENT.split(as_typed(raw), maxsplit=1)[0]
            if text.strip(_SEPARATORS + ' "') and not _SEPARATOR_NOTE.fullmatch(text):
                yield number, text


def read_document(path: FilePath) -> Document:
    """Read a text file in any common encoding. The path `-` is standard input."""
    from_stdin = os.fspath(path) == "-"
    source = "standard input" if from_stdin else os.fspath(path)
    try:
        if from_stdin:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot be read: {cause.lower()}", source) from None
    return decode_document(data, source)


def decode_document(data: bytes, source: str = "") -> Document:
    """The text of a file's bytes."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES:,} bytes", source)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}; save it as plain text or CSV", source)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return Document(text, source)
    raise InputError("this is not text in a known encoding; save it as UTF-8", source)


def as_typed(text: str) -> str:
    """Undo what word processors do to typed text: `…`, long dashes, curly quotes, odd spaces."""
    if text.isascii():
        return text.replace("\x1a", "")
    parts = (unicodedata.normalize("NFC", part) for part in _LONG_RUN.split(text))
    return "".join(parts).translate(_AS_TYPED)


def setting_key(typed: str) -> str:
    """A key however it was typed, in lower case with hyphens."""
    return re.sub("[ _]", "-", typed.casefold())


def parse_integer(word: str, what: str) -> int:
    """A whole number, also as a spreadsheet writes it (`3.0`)."""
    found = _INTEGER.fullmatch(as_typed(word).strip())
    if not found:
        raise InputError(f"{what} must be a whole number, not {quoted(word)}")
    return int(found[1])


def parse_yes_no(word: str, what: str) -> bool:
    """Yes or no, in any of the usual spellings."""
    answer = word.strip().casefold()
    if answer in ("yes", "y", "true", "on", "1"):
        return True
    if answer in ("no", "n", "false", "off", "0"):
        return False
    raise InputError(f"{what} must be yes or no, not {quoted(word)}")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data.count(0) > len(data) // 4:
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")


def _separator_of(lines: list[str], separators: str) -> str | None:
    uses = {mark: sum(mark in line.strip(mark + " ") for line in lines) for mark in separators}
    best = max(uses, key=uses.__getitem__, default=None)
    return best if best and 2 * uses[best] > len(lines) else None


def _cells(text: str, separator: str | None) -> tuple[str, ...]:
    """A row's cells, without the quotes that spreadsheets add."""
    if separator is None:
        text = text.strip(_SEPARATORS + " ")
        if not (text.startswith('"') and text.endswith('"')):
            return (" ".join(text.split()),)
    row = next(csv.reader([text], delimiter=separator or ",", skipinitialspace=True))
    return tuple(" ".join(cell.split()) for cell in row)
