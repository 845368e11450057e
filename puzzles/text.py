"""The one reader of files as people save them: any encoding, line end, spacing or spreadsheet."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from tabletop.puzzles import sheets
from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_DIGITS, MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES

T = TypeVar("T")
FilePath = str | os.PathLike[str]

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_ZIP = b"PK\x03\x04"
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office file; save it as .xlsx, CSV or plain text",
    b"%PDF": "a PDF; save it as plain text or CSV",
    b"{\\rtf": "rich text; save it as plain text or CSV",
}
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|\0...ftyp(hei|mif|avi)",
    re.DOTALL,
)
_SHEET_IN_PATH = re.compile(r"(.+\.(?:xlsx|xlsm|ods))#(.+)", re.IGNORECASE)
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
_SETTING = re.compile(r"([^\W\d][\w -]*?) ?[:=] ?(.*)")
_INTEGER = re.compile(rf"([+-]?\d{{1,{MAX_DIGITS}}})(?:\.0+)?")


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
    saved: tuple[str, ...] = ()
    """The cells again, but a quoted last one keeps what could be a comment, as a name must."""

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
    """A file's text, and the name that errors call it by. A workbook's text is its first sheet."""

    text: str
    source: str = ""
    sheet: str | None = None
    """The name of the workbook's sheet that `text` holds, with tabs between its cells."""
    other_sheets: tuple["Document", ...] = ()

    @property
    def is_json(self) -> bool:
        return self.text.lstrip("\ufeff \t\r\n").startswith("{")

    def lines(self, separators: str = "\t;") -> list[Line]:
        """The lines that say something.

        When most of them hold one of `separators` the file is a table, and a line's text is
        its cells joined by spaces. A format whose values hold no commas passes those too.
        """
        known = "\t" if self.sheet is not None and "\t" in self.text else None
        lines = []
        for number, row, saved in sheets.rows(list(self.records()), separators, known):
            if filled := [index for index, cell in enumerate(row) if cell]:
                joined = " ".join(row[index] for index in filled)
                cells = row[: filled[-1] + 1]
                lines.append(Line(joined, cells, self.source, f"line {number}", len(row), saved))
        return lines

    def records(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, comments included. A quoted cell may run over several."""
        raw_lines = _LINE_END.split(self.text.removeprefix("\ufeff"), maxsplit=MAX_LINES)
        if len(raw_lines) > MAX_LINES:
            raise InputError(f"more than the limit of {MAX_LINES:,} lines", self.source)
        for number, record in sheets.records(raw_lines):
            if len(record) > MAX_LINE_LENGTH:
                cause = f"longer than the limit of {MAX_LINE_LENGTH:,} characters"
                raise InputError(cause, self.source, f"line {number}")
            yield number, as_typed(record)

    def parsed(
        self, parse: Callable[["Document"], T], is_real: Callable[[T], bool] = lambda _value: True
    ) -> tuple[T, tuple[str, ...]]:
        """What `parse` makes of the one sheet that it can read, and a note if there are others.

        `is_real` tells a real value from what a sheet of remarks happens to read as.
        """
        if not self.other_sheets:
            return parse(self), ()
        read, refusals = [], []
        for sheet in (replace(self, other_sheets=()), *self.other_sheets):
            named = replace(sheet, source=f"{sheet.source}#{sheet.sheet}")
            try:
                read.append((named, parse(named)))
            except InputError as error:
                refusals.append((len(sheet.text.splitlines()), error))
        real = [(sheet, value) for sheet, value in read if is_real(value)]
        if refusals and not real:
            raise max(refusals, key=lambda refusal: refusal[0])[1]
        (sheet, value), *others = real or read
        if rival := next((other for other, its in others if its != value), None):
            raise InputError(
                f"the sheets {quoted(sheet.sheet or '')} and {quoted(rival.sheet or '')} could "
                f"both be meant; name one after the file, as in {quoted(sheet.source)}",
                self.source,
            )
        return value, (f"Only the sheet {quoted(sheet.sheet or '')} is read.",)


def read_document(path: FilePath) -> Document:
    """Read a text file in any common encoding, or a workbook.

    The path `-` is standard input, and `book.xlsx#Tiles` is one sheet of a workbook.
    """
    name = os.fspath(path)
    if (found := _SHEET_IN_PATH.fullmatch(name)) and not os.path.exists(name):  # noqa: PTH110
        return _sheet_named(read_document(found[1]), found[2])
    source = "standard input" if name == "-" else name
    return decode_document(read_bytes(path, MAX_FILE_BYTES, source), source)


def read_bytes(path: FilePath, limit: int, source: str) -> bytes:
    """A file, or standard input for `-`, up to one byte past the limit so that excess shows."""
    try:
        if os.fspath(path) == "-":
            return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot be read: {cause.lower()}", source) from None


def as_document(content: "str | bytes | Document", source: str = "") -> Document:
    """A file's content, however the caller holds it."""
    if isinstance(content, Document):
        return content
    if isinstance(content, str):
        return Document(content, source)
    return decode_document(bytes(content), source)


def decode_document(data: bytes, source: str = "") -> Document:
    """The text of a file's bytes, in any common encoding, or the sheets of a workbook."""
    if _PICTURE.match(data):
        raise InputError("this is a picture, not text; `tabletop dragon photo` reads one", source)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES:,} bytes", source)
    if data.startswith(_ZIP):
        return _workbook(data, source)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}", source)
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


def _workbook(data: bytes, source: str) -> Document:
    from tabletop.puzzles.workbooks import sheets_as_text

    try:
        first, *others = (Document(text, source, name) for name, text in sheets_as_text(data))
    except InputError as error:
        raise error.within(source) from None
    return replace(first, other_sheets=tuple(others))


def _sheet_named(book: Document, name: str) -> Document:
    named = {sheet.sheet or "": sheet for sheet in (book, *book.other_sheets)}
    for title, sheet in named.items():
        if title.casefold() == name.casefold():
            return replace(sheet, source=f"{book.source}#{title}", other_sheets=())
    raise InputError(unknown("or empty sheet", name, named), book.source)
