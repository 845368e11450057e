import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.snap import read_puzzle
from tabletop.puzzles.snap.formats.draft import DraftSet
from tests.support import EXAMPLES

ANIMALS = read_puzzle(EXAMPLES / "animals.tiles").puzzle


def test_a_set_typed_edge_by_edge_can_be_saved_at_every_step():
    draft = DraftSet.empty(9).with_setting("size", "3x3")
    labels = [label for tile in ANIMALS.tiles for label in tile.edges]
    for label in labels:
        with pytest.raises(InputError, match="is not typed yet"):
            draft.reading()
        assert DraftSet.parse(draft.to_text()) == draft
        draft = draft.with_edge(*draft.untyped[0], label)
    assert [t.edges for t in draft.reading().puzzle.tiles] == [t.edges for t in ANIMALS.tiles]


@pytest.mark.parametrize("finished", [True, False])
def test_a_typo_is_shown_on_its_edge(finished):
    draft = DraftSet.of(ANIMALS).with_edge("C", 2, "cta+")
    draft = draft if finished else draft.with_edge("I", 0, None)
    assert [(r.tile, r.connection) for r in draft.remarks if r.is_warning] == [("C", 2)]


def test_half_a_file_keeps_its_size():
    draft = DraftSet.parse("size: 9x8\nA1 R.GY.R 16 3h 4t\n".encode("utf-16")).with_tile()
    assert draft.segments_of("A1") == "16 3h 4t"
    assert draft.with_segments("2", "tiger").to_text() == "size: 9x8\nA1 R.GY.R 16 3h 4t\n2 tiger\n"
    assert draft.without_tile("2").untyped == []


def test_a_whole_set_goes_there_and_back():
    dragons = read_puzzle(EXAMPLES / "dragons.tiles").puzzle
    assert DraftSet.of(dragons).reading().puzzle == dragons


@pytest.mark.parametrize("edge", [("Z", 0, "R"), ("A", 4, "R"), ("A", 0, "a,b")])
def test_an_edge_that_cannot_be_is_refused(edge):
    with pytest.raises(InputError):
        DraftSet.of(ANIMALS).with_edge(*edge)
