import datetime
import io
import zipfile
from contextlib import suppress
from random import Random

import openpyxl
import pytest
from odf import opendocument, table, text

from tabletop.puzzles import InputError
from tabletop.puzzles.snap import Placement, parse_layout, parse_puzzle, read_puzzle
from tabletop.puzzles.snapshots import parse_deck
from tabletop.puzzles.text import decode_document

TILES = [["ID", "Top", "Bottom", "Left", "Right"], [1, 1, 3, 4, 2.0], [2, 5, 7, 2, 6]]
PUZZLE = parse_puzzle("1 [1 2 3 4]\n2 [5 6 7 2]").puzzle
REMARKS = [["Typed by Anna"], ["in the winter holidays"]]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(repeated=1, **sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow(numberrowsrepeated=repeated))
            for value in values:
                kind = {"valuetype": "string"} if value else {}
                if isinstance(value, int | float):
                    kind = {"valuetype": "float", "value": value}
                row.addElement(cell := table.TableCell(numbercolumnsrepeated=repeated, **kind))
                if kind:
                    cell.addElement(text.P(text=str(value)))
            row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
        # LibreOffice pads every sheet out to its full size.
        sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    book.write(file := io.BytesIO())
    return file.getvalue()


def edited(data, name, edit):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for part in old.namelist():
                new.writestr(part, edit(old.read(part)) if part == name else old.read(part))
        return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
class TestEitherKind:
    def test_tiles_decks_and_layouts_are_read(self, save):
        assert parse_puzzle(save(Tiles=TILES)).puzzle == PUZZLE
        rows = [["Name", "Card", "Notes", "Copies"], ["Pier # 39", "attraction CA", "a\nb", 2]]
        assert [c.name for c in parse_deck(save(A=rows)).cards] == ["Pier # 39", "Pier # 39 #2"]
        rows = [["Tile", "Row", "Column", "Degrees"], [2, 0, 1, 90]]
        assert parse_layout(save(A=rows), PUZZLE).placements == (Placement("2", 1, 0, 90),)

    def test_a_table_may_start_anywhere_and_errors_name_its_row(self, save):
        moved = [[None], [None], *([None, None, *row] for row in TILES)]
        assert parse_puzzle(save(Tiles=moved)).puzzle == PUZZLE
        with pytest.raises(InputError, match="line 7: the name '2' is already used on line 5"):
            parse_puzzle(save(Tiles=[*moved, [None], moved[-1]]))

    def test_the_one_sheet_that_holds_tiles_is_taken(self, save):
        reading = parse_puzzle(save(About=REMARKS, Empty=[], Tiles=TILES))
        assert reading.puzzle == PUZZLE
        assert "Only the sheet 'Tiles' is read." in reading.notes

    def test_of_two_such_sheets_one_must_be_named(self, save, tmp_path):
        path = tmp_path / ("book.xlsx" if save is xlsx else "book.ods")
        path.write_bytes(save(Old=[*TILES, [3, 1, 1, 1, 1]], New=TILES))
        with pytest.raises(InputError, match="'Old' and 'New' could both be meant"):
            read_puzzle(path)
        assert read_puzzle(f"{path}#new").puzzle == PUZZLE
        with pytest.raises(InputError, match="sheet 'Newer'"):
            read_puzzle(f"{path}#Newer")

    def test_damage_is_an_error(self, save):
        data, rng = save(Tiles=TILES), Random(0)
        for _ in range(40):
            at = rng.randrange(4, len(data))
            with suppress(InputError):
                assert parse_puzzle(data[:at] + rng.randbytes(2) + data[at + 2 :]).puzzle == PUZZLE


def test_a_hidden_sheet_is_no_rival():
    assert parse_puzzle(xlsx(Tiles=TILES, Hidden=TILES[:2])).puzzle == PUZZLE


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(datetime.date(2024, 1, 2), "is a date"), ("#NAME?", "'#NAME\\?'"), ("=B2", "'#VALUE!'")],
)
def test_a_spoiled_cell_is_no_label_and_no_blank(cell, cause):
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        parse_puzzle(xlsx(Tiles=[*TILES, [3, 1, cell, 1, 1]]))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda xml: xml + b" " * 20_000_000, "bytes in an unpacked workbook"),
        (lambda xml: xml.replace(b'r="E3"', b'r="XFD1048576"'), "cells in a workbook"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged"),
    ],
)
def test_a_small_file_cannot_take_all_memory(edit, cause):
    with pytest.raises(InputError, match=cause):
        decode_document(edited(xlsx(Tiles=TILES), "xl/worksheets/sheet1.xml", edit))


def test_nor_can_repeated_cells():
    with pytest.raises(InputError, match="cells in a workbook"):
        decode_document(ods(repeated=100_000, Tiles=TILES))


def test_other_archives_are_named_for_what_they_are():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(InputError, match="save it as plain text or CSV"):
        decode_document(file.getvalue())
