"""Files in the formats that came after the first release still open, and mean the same.

The files in `kept` are as users have them on disk, so they are never edited.
"""

from pathlib import Path

from tabletop.puzzles import read_game_file, read_record
from tabletop.puzzles.snow_tails import load_course

KEPT = Path(__file__).parent / "kept"


def label(view, space):
    return None if space is None else view.course.spaces[space].label


def test_a_followed_race():
    followed = read_game_file(KEPT / "race-followed.json")
    view, (ben,) = followed.view, followed.view.others
    assert (followed.question.kind, label(view, view.space)) == ("move", "1/2.4")
    assert (view.hand, view.used) == ((1, 2, 3, 3, 3), (4, 4))
    assert (label(view, ben.space), ben.mat.left, ben.dents) == ("2/1.3", 5, 1)
    assert followed.undo().question.kind == "rival"


def test_a_followed_trip():
    followed = read_game_file(KEPT / "trip-followed.json")
    view, (ben,) = followed.view, followed.view.rivals
    assert (followed.question.kind, view.space, view.played, view.blocks) == ("move", "CO", 1, 1)
    hand = ["Acadia", "Yellowstone", "train 3", "Denali", "Alcatraz", "train 2"]
    assert [card.name for card in view.hand] == hand
    assert (ben.space, ben.played, view.draws) == ("KS", 1, 91)


def test_a_race_position_with_rivals():
    view = read_game_file(KEPT / "race-rivals.position")
    rivals = [(r.name, label(view, r.space), r.dents, r.cards) for r in view.others]
    assert rivals == [("Ben", "2/1.3", 1, 4), ("Cy", None, 0, None), ("Di", "1/0.2", 0, None)]
    assert (view.name, view.seat, view.place) == ("Ann", 1, 2)


def test_a_trip_position_with_rivals():
    view = read_game_file(KEPT / "trip-rivals.position")
    rivals = [(r.name, r.space, r.played, r.cards, r.blocks) for r in view.rivals]
    assert rivals == [("Ben", "KS", 1, 5, 1), ("Cy", "NY", 0, 6, 0)]
    assert (view.name, view.seat, view.blocks, view.draws) == ("Ann", 1, 1, 90)


def test_a_corrected_link_in_a_course_and_in_a_record():
    def right_drift(course):
        return course.spaces[course.spaces[course.space_named("1/4.3")].ahead[2]].label

    assert right_drift(load_course("start,corner-right,finish")) == "1/5.3"
    assert right_drift(load_course(KEPT / "corrected.course")) == "1/5.4"
    assert right_drift(read_record(KEPT / "corrected-link.json").replay().course) == "1/5.4"
