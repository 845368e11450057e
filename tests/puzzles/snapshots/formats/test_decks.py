from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.positions import parse_position, read_position
from tabletop.puzzles.snapshots import Attraction, Ticket, parse_cards, parse_deck, read_deck
from tabletop.puzzles.snapshots.components.board import STATES, WATERS
from tabletop.puzzles.snapshots.components.card_lines import card_line
from tabletop.puzzles.testing.snapshots.decks import sample_card
from tests.support import EXAMPLES

CLEAN = ["Café Ouest: attraction NY,WV", "Fast: train 3", "Fast #2: train 3"]
WORDS = [
    *("attraction", "train", "plane", "boat", "weather", "airport-closed", "from", "to"),
    *("round-trip", "pacific", "NY", "new", "york", "WA-AK", "3", "0", "4x", "9999x", "#2"),
    *("name", "card", "copies", "notes", "hand:", "played:", "seen:", "need:", "deck:", "Acadia"),
    *':,;\t\n\n"#\x00\x1b²İ',
]
rubbish = st.lists(st.sampled_from([*WORDS, " ", " "]) | st.text(max_size=2), max_size=14).map(
    " ".join
)


def lines(text):
    return [card_line(card) for card in parse_deck(text).cards]


@pytest.mark.parametrize(
    "text",
    [
        "Café Ouest: attraction WV,NY\n2x Fast: train 3",
        "\ufeff# mine\r\nCafe\u0301 Ouest : ATTRACTION new york, West Virginia\r\n"
        "\r\nFast: 2× Train 3",
        "Café\u00a0Ouest:\tattraction NY / WV  # east\nFast: train 3\nFast: train 3.0",
        'Café Ouest,"attraction NY,WV"\nFast,train 3\nFast,train 3',
        "Café Ouest,attraction,NY,WV\nFast,train,3,\n,,,\nFast,train,3,",
        "Café Ouest\tattraction NY,WV\n2x\tFast\ttrain 3",
        '"Café Ouest: attraction NY,WV"\n2x Fast: train 3',
        "Name;Card\nCafé Ouest;attraction NY,WV\nFast;2x train 3",
        "Name,Card\nCafé Ouest,attraction NY,WV\nFast,2x train 3",
        "My deck,,\nQty,Name,Type,Details,Remarks\n"
        ',Café Ouest,Attraction,"NY, WV",nice\n2,Fast,Train,3',
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(text):
    assert lines(text) == CLEAN


@pytest.mark.parametrize("mark", ",;\t")
def test_an_empty_first_cell_keeps_its_column(mark):
    text = "name,card\n,plane\n,train 3\n,boat gulf".replace(",", mark)
    assert lines(text) == ["plane", "train 3", "boat gulf"]


def test_a_skipped_title_is_noted():
    assert "'My deck'" in parse_deck("My deck\nname,card\nA,plane").notes[0]


def test_a_tickets_clauses_may_have_columns():
    text = "kind\tfrom\tto\tround trip\nplane\tCA\tHI, AK\tyes\nplane\t\t\tno"
    assert [card.text for card in parse_deck(text).cards] == [
        "plane round-trip from CA to AK,HI",
        "plane",
    ]


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("plane to HI,AK round trip from or", None, "plane round-trip from OR to AK,HI"),
        ("boat Great Lakes and Mississippi", None, "boat great-lakes,mississippi"),
        ("Bad Weather in, or", None, "weather IN,OR"),
        ("Park: attraction in Wyoming, MT or ID", "Park", "attraction ID,MT,WY"),
        ("Park: attraction WA OR IN", "Park", "attraction IN,OR,WA"),
        ("Park: attraction or CA in MI", "Park", "attraction CA,IN,MI,OR"),
        ("plane from or to in", None, "plane from OR to IN"),
        ("Hop: plane from: CA to: HI", "Hop", "plane from CA to HI"),
        ("Zoo: attraction: CA", "Zoo", "attraction CA"),
        ("Train 1,train 3", "Train 1", "train 3"),
        ("plane,plane round-trip", "plane", "plane round-trip"),
        ("plane to HI,AK #2: plane to AK,HI", "plane to HI,AK #2", "plane to AK,HI"),
        ("copies,card\n1,Zoo: attraction CA", "Zoo", "attraction CA"),
        ("name,card,notes\nZoo,attraction CA,big, noisy", "Zoo", "attraction CA"),
        ("Airport Closed", None, "airport-closed"),
        ("attraction: AZ", "attraction AZ", "attraction AZ"),
        ("Plane: plane", "Plane", "plane"),
        ("Train Museum: attraction PA", "Train Museum", "attraction PA"),
        ("4x4 Trail: attraction UT", "4x4 Trail", "attraction UT"),
        ("Zion: The Narrows: attraction UT", "Zion: The Narrows", "attraction UT"),
        ("Plane, Train and Car: attraction IL", "Plane, Train and Car", "attraction IL"),
        ("Washington, DC: attraction MD,VA", "Washington, DC", "attraction MD,VA"),
    ],
)
def test_a_typed_line(line, name, text):
    [card] = parse_deck(line).cards
    assert (card.name, card.text) == (name or line, text)


def test_repeated_names_are_numbered():
    names = [card.name for card in parse_deck("2x plane\nplane #3: plane\nplane").cards]
    assert names == ["plane", "plane #2", "plane #3", "plane #4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "plane\nA: atraction AZ",
            "line 2: unknown card word 'atraction'; did you mean 'attraction'",
        ),
        ("attraction Arizonna", "did you mean 'Arizona'"),
        ("attraction New Yrok", "did you mean 'New York'"),
        ("boat pacfic", "did you mean 'pacific'"),
        ("plane roundtirp", "did you mean 'round-trip'"),
        ("Grand Canyon: AZ", "'attraction AZ'"),
        ("train", "number of spaces"),
        ("attraction wy or mt", "could mean Oregon"),
        ("Attraction In Arizona", "could mean Indiana"),
        ("attraction in az", "could mean Indiana"),
        ("plane to or from HI", "could mean Oregon"),
        ("train 3, plane", "its own line"),
        ("attraction NY,VT; attraction CA", "its own line"),
        ("A: plane, B: train 3", "its own line"),
        ("A: attraction CA\tplane", "its own line"),
        ("name,card,notes\nZoo,attraction CA,OR,nice", "in quotes"),
        ("card,name\nattraction CA,OR,Zoo", "in quotes"),
        ("card,from,to\nplane,CA,OR,HI", "in quotes"),
        ("train 0", "at least 1"),
        ("train 3 4", "unknown ticket word"),
        ("plane to", "one or more states"),
        ("plane to CA to NY", "twice"),
        ("attraction WA-AK", "not a state"),
        ("airport-closed NY", "nothing can follow"),
        ("0x plane", "at least one copy"),
        ("4,train 3", "a name or a count"),
        ("name,card,copeis\nA,plane,3", "unknown column 'copeis'; did you mean 'copies'"),
        ("Grand Canyon AZ\nplane", "line 1"),
        ("plnae\nplane", "line 1"),
        ("plane\nMy deck\nplane", "line 2"),
        ("# nothing", "no cards"),
        ('{"deck": []}', "JSON"),
        ("99999999999x plane", "limit"),
        ("2000x plane\nplane", "limit"),
        ("A" * 300 + ": plane", "limit"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_deck(text, "my.deck")
    assert str(caught.value).startswith("my.deck")


def test_the_starter_deck_has_something_of_everything():
    cards = read_deck("starter").cards
    states = [card.states for card in cards if isinstance(card, Attraction)]
    tickets = [card for card in cards if isinstance(card, Ticket)]
    assert len(cards) == 110
    assert {state for each in states if len(each) == 1 for state in each} == STATES
    assert max(map(len, states)) > 1
    assert {water for ticket in tickets for water in ticket.waters} == set(WATERS)
    assert len({(ticket.vehicle, ticket.round_trip) for ticket in tickets}) == 6
    assert {"weather", "airport-closed"} < {card.text.split()[0] for card in cards}


def test_a_shuffle_depends_only_on_its_seed():
    assert [card.name for card in read_deck().shuffled(7).cards[:1]] == ["Natchez Trace"]


@given(st.lists(st.text(max_size=8) | st.sampled_from(["4x A", "plane", "A #2", "A"]), max_size=5))
def test_cards_read_back_from_their_lines(names):
    rng = Random(len(names))
    texts = [sample_card(rng, sorted(STATES), (1, 3, 1, 1)) for _ in names]
    cards = parse_cards(f"1x {name}: {text}" for name, text in zip(names, texts, strict=True))
    assert parse_cards(map(card_line, cards)) == cards


@settings(max_examples=10 * settings.default.max_examples)
@given(rubbish, st.sampled_from(["", "name,card\n", "A: attraction NY\n", "plane "]))
def test_any_text_gives_a_deck_or_a_clean_error(text, head):
    try:
        cards = parse_deck(head + text).cards
    except InputError:
        return
    assert parse_cards(map(card_line, cards)) == cards


@settings(max_examples=5 * settings.default.max_examples)
@given(rubbish)
def test_any_text_gives_a_position_or_a_clean_error(text):
    with suppress(InputError):
        assert position("hand: " + text).legal_moves()


def position(*more):
    return parse_position("\n".join(["game: snapshots", "space: CO", *more]))


def test_the_example_position():
    view = read_position(EXAMPLES / "snapshots.position")
    assert (view.space, view.played, len(view.hand)) == ("CO", 2, 6)
    assert view.draws == len(view.unseen) == 110 - 6 - 2 - 4
    assert [card.text for card in view.unseen].count("train 2") == 1


@pytest.mark.parametrize(
    "text",
    [
        "GAME: SnapShots\nSpace = colorado\nhand: acadia; 2x plane\nhand: attraction NY, VT",
        "game;snapshots\nspace;CO\nhand;Acadia;plane;plane;attraction NY,VT",
        "game\tsnapshots\nspace\tCO\nhand\tAcadia, plane, plane, attraction New York, Vermont",
    ],
)
def test_a_position_reads_the_same_however_it_was_typed(text):
    view = parse_position(text)
    texts = ["attraction ME", "plane", "plane", "attraction NY,VT"]
    assert (view.space, [card.text for card in view.hand], view.draws) == ("CO", texts, 106)


@pytest.mark.parametrize("hand", ["attraction ME, Acadia", "Acadia, attraction ME"])
def test_a_spelled_out_card_does_not_use_up_one_that_is_named_later(hand):
    view = position(f"hand: {hand}")
    assert [card.text for card in view.hand] == ["attraction ME"] * 2
    assert "attraction ME" not in [card.text for card in view.unseen]


def test_a_position_takes_its_own_deck_and_options(tmp_path):
    (tmp_path / "my.deck").write_text("Bend, Oregon: attraction OR\n3x plane")
    more = "hand: Bend, Oregon, Pier: attraction CA\nneed: 3\nfour corners: yes\ncards left: 1"
    (tmp_path / "now").write_text(f"game: snapshots\nspace: wa-ak\ndeck: my.deck\n{more}")
    view = read_position(tmp_path / "now")
    assert [card.name for card in view.hand] == ["Bend, Oregon", "Pier"]
    assert (len(view.unseen), view.draws, view.options.need) == (3, 1, 3)
    assert view.options.four_corners


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ([], "needs a line such as 'hand"),
        (["hand: Yelowstone"], "line 3: .*did you mean 'Yellowstone'"),
        (["hand: NY"], "'attraction NY'"),
        (["hand: Acadia", "seen: Acadia"], "more often than the deck has it"),
        (["hand: 7x plane"], "more than a hand of 6"),
        (["hand: 0x plane"], "at least one copy"),
        (["hand: attraction ME, Yelowstone"], "'Yelowstone'"),
        (["hand: plane", "played: 7"], "the hand is won"),
        (["hand: plane", "played: plane"], "no attraction"),
        (["hand: plane", "space: TX"], "already given in line 2"),
        (["hnad: plane"], "did you mean 'hand'"),
        (["hand: plane", "cards-left: 500"], "from 0 to 109"),
        (["hand: plane", "deck: absent.deck"], "line 4: .*cannot be read"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(more, message):
    with pytest.raises(InputError, match=message):
        position(*more)


@pytest.mark.parametrize(
    "text",
    [
        'Park,Type,State(s),Visitors\nArches,Monument,UT,5\nTwo Rivers,Park,"ID, MT",7',
        "Attraction;Location;State\nArches;Moab;Utah\nTwo Rivers;Salmon;Idaho & Montana",
        "Name\tLocation\nArches*\tUtah 38.68°N 109.57°W\nTwo Rivers[2]\tIdaho/Montana",
        ",place,state 1,state 2\n0,Arches,UT,\n1,Two Rivers,ID,MT",
        "Our parks\nArches, Utah\nTwo Rivers, Idaho, Montana",
        "Arches: UT\nTwo Rivers: ID or MT",
    ],
)
def test_a_list_of_places_is_a_deck_of_attractions(text):
    assert lines(text) == ["Arches: attraction UT", "Two Rivers: attraction ID,MT"]
    assert any("list of places" in note for note in parse_deck(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        "Alamo (Texas)\nTwo Rivers (ID, MT)",
        "My summer\n- Alamo - Texas\n- Two Rivers - Idaho and Montana",
        'Texas,Alamo\n"ID,MT",Two Rivers',
    ],
)
def test_a_list_of_places_reads_in_its_usual_forms(text):
    assert lines(text) == ["Alamo: attraction TX", "Two Rivers: attraction ID,MT"]
