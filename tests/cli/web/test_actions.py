"""The page's actions, with no server."""

import io
import json
import os
from threading import Event

import pytest
from PIL import ExifTags, Image

from tabletop.cli.web import limits
from tabletop.cli.web.actions import CALLS, JOBS
from tabletop.cli.web.actions.catalog import catalog
from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import perform
from tabletop.cli.web.store import Store
from tabletop.puzzles import FollowedGame, InputError
from tabletop.puzzles.snap import DraftSet
from tabletop.puzzles.snapshots import parse_deck, read_deck
from tabletop.puzzles.snow_tails import load_course, parse_course
from tests.cli.web.serving import upload
from tests.support import EXAMPLES


@pytest.fixture
def ask(tmp_path):
    def answer(name, request):
        context = [] if name in CALLS else [Job(Store(tmp_path), Event(), lambda line: None)]
        done = json.loads(perform((CALLS | JOBS)[name], json.dumps(request).encode(), *context))
        assert "fault in tabletop" not in str(done.get("error"))
        return done.get("result") or done

    return answer


def requests_that_name_files():
    """Each names a file that would read well, so an answer without an error has opened it."""
    course, deck = str(EXAMPLES / "forest.course"), str(EXAMPLES / "vacation.deck")
    layout = EXAMPLES / "animals-begun.layout"
    race = f"game: snow-tails\ncourse: {course}\nspace: 0/2.0\ndogs: 3 3\nbrake: 3\nhand: 1 2 3 4 5"
    hand = f"game: snapshots\ndeck: {deck}\nspace: CO\nhand: attraction TX"
    record = json.loads((EXAMPLES / "snow-tails.json").read_text())
    record["setup"]["course"] = course
    yield "race.course", {"course": {"course": course}}
    yield "race.course", {"course": {"course": [course]}}
    yield "race.open", upload(course, course)
    yield "race.open", upload(json.dumps(record))
    yield "race.step", {"record": json.dumps(record), "turns": 0}
    yield "trip.open", upload(deck, deck)
    yield (
        "tiles.open",
        {"file": upload(f"given: {layout}\n{(EXAMPLES / 'animals.tiles').read_text()}")},
    )
    yield "photo.read", {"photos": [{"digest": str(EXAMPLES / "photo-squares.jpg"), "name": "x"}]}
    yield "follow.new", {"game": "snapshots", "players": ["A"], "seat": 0, "deck": [deck]}
    for game, position, material in (("snow-tails", race, course), ("snapshots", hand, deck)):
        yield "follow.open", {"game": game, "file": upload(position)}
        for begun in (
            {"position": position.splitlines()},
            {"players": ["A"], "material": [material]},
        ):
            saved = {
                "format": "tabletop.follow/1",
                "beginning": {"game": game} | begun,
                "entries": [],
            }
            yield "follow.show", {"text": json.dumps(saved)}


@pytest.mark.parametrize(
    ("name", "fields"),
    list(requests_that_name_files()),
    ids=lambda v: v if isinstance(v, str) else "",
)
def test_no_request_opens_a_file_that_it_names(ask, name, fields):
    assert "not understood" not in ask(name, fields)["error"]["message"]


def test_heads_tails_and_links_are_switches(ask):
    draft = ask("tiles.open", {"file": upload("A RR.G+..")})["draft"]

    def after(kind, edge, **more):
        nonlocal draft
        draft = ask("tiles.edit", {"draft": draft, "kind": kind, "tile": "A", "edge": edge} | more)[
            "draft"
        ]
        return ask("tiles.show", draft)["tiles"][0]["segments"]

    assert after("head", 0) == "1h"
    assert after("link", 1, otherEdge=0) == "12h"
    assert after("tail", 3) == "12h 4t"
    assert after("link", 0, otherEdge=1) == "1h 4t"
    assert after("head", 0) == "4t"
    after("sign", 3, text="+")
    after("sign", 0, text="-")
    assert draft["tiles"][0]["edges"] == ["R-", "R", ".", "G", ".", "."]


def test_a_join_keeps_only_its_last_judgment_from_either_side(ask):
    file = upload('join: b:4   "a 1":2\nforbid: b:1 "a 1":1\n"a 1" RRRR\nb RRRR\n')
    draft = ask("tiles.open", {"file": file})["draft"]
    join = {"first": ["a 1", 1], "second": ["b", 3]}
    for is_right, counts in ((False, (0, 2)), (True, (1, 1)), (True, (1, 1)), (None, (0, 1))):
        draft = ask("dragon.judge", {"draft": draft, "join": join, "isRight": is_right})["draft"]
        puzzle = DraftSet.parse(ask("tiles.show", draft)["text"]).reading().puzzle
        assert (len(puzzle.joins), len(puzzle.forbidden)) == counts


def test_tiles_are_still_drawn_when_their_settings_are_wrong(ask):
    draft = ask("tiles.new", {})["draft"] | {"settings": [["size", "5x5"]]}
    shown = ask("tiles.show", draft)
    assert len(shown["tiles"]) == 36
    assert shown["problem"]["message"].startswith("5x5 has 25 cells")


def test_an_ambiguous_file_opens_with_the_setting_that_its_error_offers(ask):
    file = upload("1 ABab\n2 aBAb\n3 bABa\n4 BbaA\n")
    offered = ask("tiles.open", {"file": file})["error"]["settings"]
    assert ["match", "case"] in offered
    opened = ask("tiles.open", {"file": file, "settings": [["match", "case"]]})
    assert ["match", "case"] in opened["draft"]["settings"]


def test_the_number_of_tiles_is_limited(ask):
    assert "300 tiles" in ask("tiles.new", {"count": limits.TILES + 1})["error"]["message"]


@pytest.mark.parametrize("name", ["forest.course", "bridge.course"])
def test_a_course_is_the_same_after_its_way_through_the_page(ask, name):
    kept = ask("race.open", upload((EXAMPLES / name).read_bytes()))["course"]
    assert parse_course(json.dumps(kept)).to_json() == load_course(EXAMPLES / name).to_json()


def test_every_course_on_offer_is_the_built_in_one():
    for name, kept in catalog()["courses"].items():
        assert parse_course(json.dumps(kept)).to_json() == load_course(name).to_json()


@pytest.mark.parametrize("game", ["snapshots", "snow-tails"])
def test_the_commands_files_open(ask, game):
    file = upload((EXAMPLES / f"{game}.position").read_bytes())
    text = ask("follow.open", {"game": game, "file": file})["text"]
    assert ask("follow.show", {"text": text})["question"]["kind"] == "move"
    other = "snapshots" if game == "snow-tails" else "snow-tails"
    assert f"a game of {game}" in str(ask("follow.open", {"game": other, "file": file}))
    record = upload((EXAMPLES / f"{game}.json").read_bytes())
    assert "error" not in ask("trip.open" if game == "snapshots" else "race.open", record)


def test_a_rival_far_behind_can_be_clicked(ask):
    lines = (
        "game: snow-tails\ncourse: nutcracker\nspace: 7/2.1\ndogs: 3 3\nbrake: 3\nhand: 1 2 3 4 5"
    )
    opened = ask("follow.open", {"game": "snow-tails", "file": upload(f"{lines}\nrivals: 1/1.1")})
    assert 'data-space="1/1.4"' in ask("follow.show", opened)["svg"]


def test_a_deck_reads_back_from_its_text():
    assert parse_deck(read_deck().to_text()).cards == read_deck().cards


def test_an_untyped_edge_has_no_color():
    untyped, yellow = DraftSet.empty(1), DraftSet.empty(1).with_edge("1", 0, "Y")
    pictures = [each.reading(partial=True).puzzle.tile_to_svg("1") for each in (untyped, yellow)]
    assert pictures[1].count("<path") == pictures[0].count("<path") + 1


def test_a_followed_hand_takes_clicks_on_every_space():
    view = FollowedGame.new("snapshots").enter("CO").enter("6x attraction TX").view
    assert (view.to_svg(tagged=True).count("data-state"), view.to_svg().count("data-state")) == (
        51,
        0,
    )


def test_a_stored_photo_is_upright_and_has_no_location(ask, tmp_path):
    exif, taken = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "our kitchen"}
    Image.new("RGB", (200, 100)).save(taken, "JPEG", exif=exif)
    assert b"our kitchen" in taken.getvalue()
    ask("photo.keep", upload(taken.getvalue()))
    (stored,) = tmp_path.iterdir()
    assert b"our kitchen" not in stored.read_bytes()
    with Image.open(stored) as image:
        assert (image.size, dict(image.getexif())) == ((100, 200), {})


def test_photos_are_kept_while_the_work_mentions_them(tmp_path):
    store = Store(tmp_path)
    used, unused = store.save_photo(b"one"), store.save_photo(b"other")
    store.save_work("dragon", json.dumps({"past": [used]}).encode())
    for path in tmp_path.glob("*.photo"):
        os.utime(path, (0, 0))
    store.drop_unused_photos()
    assert store.photo(used) == b"one"
    with pytest.raises(InputError, match="no longer stored"):
        store.photo(unused)
