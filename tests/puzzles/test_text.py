import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.puzzles import InputError
from tabletop.puzzles.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES
from tabletop.puzzles.text import Document, decode_document, parse_integer, read_document

CLEAN = "size: 9x8\nZoë ...RG. 45\ntrain 3 #2: train 3\n"


def texts(data, *separators):
    return [line.text for line in decode_document(data, "f").lines(*separators)]


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(e)
            for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        *(
            CLEAN.replace("\n", end).encode()
            for end in ("\r\n", "\r", "\r\r\n", "\n\n", " \n", ";;\n", ",,\n")
        ),
        *(CLEAN.replace(" ", gap).encode() for gap in ("\t", "\u00a0", "   ", ";")),
        CLEAN.replace("...", "…").encode(),
        CLEAN.replace("ë", "e\u0308").encode(),
        ("# notes\nsep=;\n" + CLEAN.replace("45", "45 # a bend") + ",,,\n\x1a").encode(),
        "".join(f'"{line}"\n' for line in CLEAN.splitlines()).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data):
    assert texts(data) == CLEAN.splitlines()


def test_a_table_keeps_its_cells_and_line_numbers():
    first, second = Document('name,edges\n\n"Big, red",,RRRR,\n', "f").lines("\t;,")
    assert (first.cells, second.cells) == (("name", "edges"), ("Big, red", "", "RRRR"))
    assert str(second.error("no")) == "f, line 3: no"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "workbook is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 255)), "a picture, not text"),
        (b"x" * (MAX_FILE_BYTES + 1), "limit of 4,000,000 bytes"),
        (b"x\n" * (MAX_LINES + 1), "limit of 50,000 lines"),
        (b"ok\n" + b"x" * (MAX_LINE_LENGTH + 1), "line 2: longer than"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=f"^f.*{cause}"):
        texts(data)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path, tmp_path / "none":
        with pytest.raises(InputError, match="cannot be read") as refusal:
            read_document(path)
        assert refusal.value.source == str(path)


def test_numbers_read_as_spreadsheets_write_them():
    assert [parse_integer(word, "n") for word in ("3", "3.0", "−4", "+5")] == [3, 3, -4, 5]
    for word in "3.5", "", "1" * 30, "1_0":
        with pytest.raises(InputError, match="whole number"):
            parse_integer(word, "n")


@given(st.binary() | st.text('a",;\t\n\r #=sep').map(str.encode))
def test_any_bytes_give_tidy_lines_or_a_clean_error(data):
    try:
        lines = texts(data, "\t;,")
    except InputError:
        return
    assert all(line and line == " ".join(line.split()) for line in lines)


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ('a,"box # A",c', ("a", "box # A", "c")),
        ("a,box # A,c", ("a", "box # A", "c")),
        ("a,b,c # old, worn", ("a", "b", "c")),
        ('a,"two\r\n# lines, ""so""",c', ("a", 'two # lines, "so"', "c")),
        ('a,"the \u201cbig\u201d, red one",c', ("a", 'the "big", red one', "c")),
        ('a,5" nail,c', ("a", '5" nail', "c")),
    ],
)
def test_quoted_cells_come_before_comments_and_line_ends(row, cells):
    *_, line, last = Document(f'# say,"so\nx,y,z\n{row}\n1,2,3').lines(",")
    assert (line.cells, line.place) == (cells, "line 3")
    assert last.place == f"line {4 + row.count(chr(10))}"
