"""The sheets of an .xlsx or .ods workbook, as tab-separated text.

python-calamine reads the cells. It unpacks whatever it is given, and allocates the whole rectangle
up to the farthest cell, so a small file could take all memory. The parts are therefore unpacked
and measured here first, and it sees only a copy that is within the limits.
"""

import csv
import datetime
import io
import re
import zipfile
import zlib
from xml.parsers import expat

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import (
    MAX_FILE_BYTES,
    MAX_SHEET_CELLS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    check_limit,
)

_DAMAGED = "this workbook is damaged or locked; save it again, or as CSV"
_NEEDED = re.compile(
    r"mimetype|content\.xml|META-INF/manifest\.xml|\[Content_Types\]\.xml|.*\.rels"
    r"|xl/(worksheets/)?[^/]*\.xml"
)
_MOST_PARTS = 1_000
_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,12})")
# The library reads an error, or a formula that was never worked out, as an empty cell: a blank.
_ERROR_TYPE = re.compile(rb'(<c [^<>]{0,200}?t=")e"')
_NO_RESULT = re.compile(
    rb'(<c (?![^<>]{0,200}t=")[^<>]{0,200})>(<f>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def sheets_as_text(data: bytes) -> list[tuple[str, str]]:
    """The name and text of each visible sheet that holds anything. Row N is line N."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    copy = _checked_copy(data)
    try:
        book = CalamineWorkbook.from_filelike(copy)
        check_limit(len(book.sheets_metadata), MAX_SHEETS, "sheets")
        sheets, room = [], MAX_FILE_BYTES
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name)
                if sheet.start is None:
                    continue
                text = io.StringIO("\n" * sheet.start[0])
                text.seek(0, io.SEEK_END)
                writer = csv.writer(text, delimiter="\t", lineterminator="\n")
                for row in sheet.iter_rows():
                    if (cells := list(map(_cell_text, row))) and any(cells):
                        writer.writerow(cells)
                    elif text.tell() > sheet.start[0]:
                        text.write("\n")
                    check_limit(text.tell(), room, "characters in a workbook")
                room -= text.tell()
                if text.getvalue().strip():
                    sheets.append((about.name, text.getvalue()))
    except (CalamineError, OverflowError, csv.Error):
        raise InputError(_DAMAGED) from None
    if not sheets:
        raise InputError("this workbook is empty")
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return " ".join(str(value).split())


def _checked_copy(data: bytes) -> io.BytesIO:
    copy, room = io.BytesIO(), MAX_UNPACKED_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as checked:
            names = dict.fromkeys(filter(_NEEDED.fullmatch, packed.namelist()))
            is_ods = "mimetype" in names and b"spreadsheet" in packed.open("mimetype").read(100)
            if not (is_ods or "xl/workbook.xml" in names):
                raise InputError(
                    "this is an archive or a word-processor file; save it as plain text or CSV"
                )
            check_limit(len(names), _MOST_PARTS, "parts in a workbook")
            claimed = sum(packed.getinfo(name).file_size for name in names)
            check_limit(claimed, room, "bytes in an unpacked workbook")
            extent = _Extent()
            for name in names:
                # A part that is longer than it claims is cut off here, and fails its checksum.
                part = packed.open(name).read(packed.getinfo(name).file_size + 1)
                if name.endswith(".xml") and part:
                    extent.measure(part)
                part = _NO_RESULT.sub(rb'\1 t="str">\2<v>#VALUE!</v></c>', part)
                checked.writestr(name, _ERROR_TYPE.sub(rb'\1str"', part))
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise InputError(_DAMAGED) from None
    copy.seek(0)
    return copy


class _Extent:
    """Follows a workbook's XML, and refuses it once its sheets would span too many cells."""

    def __init__(self) -> None:
        self._in_other_sheets = self._width = self._height = self._characters = 0
        self._row = self._column = 0
        self._rows_repeated = self._columns_repeated = 1

    def measure(self, part: bytes) -> None:
        self._next_sheet()
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(part, True)

    def _next_sheet(self) -> None:
        self._in_other_sheets += self._width * self._height
        self._width = self._height = self._row = self._column = 0
        self._rows_repeated = self._columns_repeated = 1

    def _element(self, tag: str, fields: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "table":
                self._next_sheet()
            case "row":
                self._row, self._column = int(fields.get("r", self._row + 1)), 0
            case "c":
                self._column += 1
                if found := _REFERENCE.fullmatch(fields.get("r", "")):
                    self._row, self._column = int(found[2]), 0
                    for letter in found[1].upper():
                        self._column = 26 * self._column + ord(letter) - ord("A") + 1
            case "table-row":
                self._rows_repeated = abs(int(fields.get("table:number-rows-repeated", 1)))
                self._row, self._column = self._row + self._rows_repeated, 0
            case "table-cell" | "covered-table-cell":
                self._columns_repeated = abs(int(fields.get("table:number-columns-repeated", 1)))
                self._column += self._columns_repeated
                if any("value" in key or "formula" in key for key in fields):
                    self._filled()
                    self._text(fields.get("office:string-value", ""))
            case "v" | "is" | "p":
                self._filled()
            case "s":
                self._count_characters(abs(int(fields.get("text:c", 1))))

    def _filled(self) -> None:
        self._width, self._height = max(self._width, self._column), max(self._height, self._row)
        cells = self._in_other_sheets + self._width * self._height
        check_limit(cells, MAX_SHEET_CELLS, "cells in a workbook")

    def _text(self, text: str) -> None:
        self._count_characters(len(text))

    def _count_characters(self, count: int) -> None:
        self._characters += count * self._rows_repeated * self._columns_repeated
        check_limit(self._characters, MAX_UNPACKED_BYTES, "characters in a workbook")

    def _doctype(self, *_declaration: object) -> None:
        """No spreadsheet writes one, and its entities could expand without end."""
        raise InputError(_DAMAGED)
