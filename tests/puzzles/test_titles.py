import pytest

from tabletop.puzzles.text import Document
from tabletop.puzzles.titles import is_prose, split_titles


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("My course\nSaved 2024-05-01\nstart\nThe end", ["My course", "Saved 2024-05-01"]),
        ("flag: left\nAuthor: Ann\nstart", ["Author: Ann"]),
        ("strat\nstart", []),
        ("flga: left\nstart", []),
        ("A1 0 0\nstart", []),
        ("Nothing else", []),
    ],
)
def test_a_title_is_prose_above_all_content(text, titles):
    lines = Document(text).lines()
    found, rest = split_titles(
        lines,
        lambda line: is_prose(line, ["start", "flag"]),
        is_setting=lambda line: line.text.startswith("flag:"),
    )
    assert [line.text for line in found] == titles
    assert rest == [line for line in lines if line not in found]
