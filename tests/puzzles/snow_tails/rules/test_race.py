from dataclasses import replace
from random import Random

import pytest

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.records import Record, check_record
from tabletop.puzzles.snow_tails import Move
from tabletop.puzzles.snow_tails.components.cards import without
from tabletop.puzzles.snow_tails.deal import deal
from tabletop.puzzles.tally import tally_records
from tests.puzzles.snow_tails.races import CORNER, DECK, STRAIGHTS, race_of, record_of, seen

STILL = {"mat": (1, 1, 3)}
STAND = Move(brake=5)


@pytest.mark.parametrize(
    ("course", "space"),
    [
        (STRAIGHTS, "0/0.0"),
        (STRAIGHTS + ",flag: right", "0/4.0"),
        (CORNER, "0/4.0"),
        ("start,u-turn-left,corner-right,finish,flag: right", "0/0.0"),
    ],
)
def test_slot_one_is_inside_the_first_bend_or_by_the_flag(course, space):
    assert seen(record_of(course).start()) == (space, 0)


def test_the_outer_slots_draw_more_and_move_later():
    race = record_of(slots=(5, 3, 4)).start()
    assert [len(sled.hand) for sled in race.sleds] == [7, 5, 6]
    assert race.waiting == (1, 2, 0)


@pytest.mark.parametrize(
    ("course", "slots"),
    [(STRAIGHTS, (2, 2)), (STRAIGHTS, (0,)), (STRAIGHTS, (6,)), ("start blocked=0.0,finish", (1,))],
)
def test_a_slot_must_be_free(course, slots):
    verdict = check_record(record_of(course, slots)).to_json()
    assert (verdict["rule"], verdict["move"]) == ("sled.slot", None)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (
            {"decks": [DECK, (*DECK[2:], 5)]},
            {},
            r"decks\[1\].*one 1, one 2 missing and one 5 extra",
        ),
        ({"slots": [1]}, {}, "slots: needs one entry for each of 2"),
        ({"reshuffles": [[]]}, {}, "reshuffles: needs one entry"),
        ({"course": "README.md"}, {}, "unknown course"),
        ({}, {"place": 2}, "only a lone sled"),
        ({}, {"place": 6}, "from 1 to 5"),
    ],
)
def test_a_set_up_that_makes_no_sense_is_an_error(change, options, message):
    value = record_of(slots=(1, 2)).to_json()
    value = value | {"setup": value["setup"] | change, "options": options}
    with pytest.raises(InputError, match=message):
        Record.from_json(value).start()


@pytest.mark.parametrize(
    ("first", "second"),
    [("1/0.3", "1/4.2"), ("1/4.2", "1/0.2"), ("2/5.0", "2/0.1"), ("3/0.2", "3/4.2")],
)
def test_race_order_is_by_level_then_the_inside_then_the_flag(first, second):
    assert race_of(CORNER, {"at": second}, {"at": first}).waiting == (1, 0)


def test_a_wreck_moves_others_up_only_in_the_next_round():
    race = race_of(STRAIGHTS, {"at": "1/0.3", "dents": 4, "hand": (4,)}, {"at": "1/2.0"})
    race = race.play(Move(left=4, path="L")).play(Move(left=3, path="FFF", bonus=True))
    assert seen(race, 1) == ("1/2.5", 0)
    assert race.place(1) == 1


def test_a_sled_past_the_line_blocks_until_the_round_ends_and_then_counts_as_ahead():
    race = race_of(STRAIGHTS, {"at": "3/2.3"}, {"at": "3/2.2"})
    race = race.play(Move(left=3, path="FFF"))
    assert race.scores == (0, 0)
    race = race.play(Move(brake=1, path="FFFF"))
    assert (seen(race, 1), race.scores, race.place(1)) == (("3/2.5", 0), (5, 0), 2)
    race = race.play(Move(left=3, path="FFFFF", bonus=True))
    assert (seen(race, 1), race.scores, race.outcome.winners) == (("4/2.6", 0), (5, 3), (0,))


@pytest.mark.parametrize(("flag", "scores"), [("left", (3, 2, 5)), ("right", (2, 3, 5))])
def test_finishers_rank_by_distance_and_then_by_the_flag(flag, scores):
    sleds = {"at": "3/0.5"}, {"at": "3/4.5"}, {"at": "3/2.4"}
    race = race_of(f"{STRAIGHTS},flag: {flag}", *sleds)
    race = race.play(Move(left=3, path="FFF")).play(Move(left=3, path="FFF"))
    assert race.play(Move(brake=1, path="FFFFF")).scores == scores


@pytest.mark.parametrize(("dents", "after", "cards"), [(1, ("1/2.0", 2), 3), (4, (None, 5), 0)])
def test_an_empty_hand_is_a_dent_once_the_sled_is_next(dents, after, cards):
    race = race_of(
        STRAIGHTS, {"at": "1/2.1"} | STILL, {"at": "1/2.0", "dents": dents, "hand": (3,)}
    )
    race = race.play(STAND).play(Move(left=3, path="F"))
    assert (seen(race, 1), race.sleds[1].hand) == (("1/2.0", dents), ())
    race = race.play(Move(brake=4))
    assert (seen(race, 1), len(race.sleds[1].hand)) == (after, cards)
    assert race.to_move == (1 if cards else 0)


def short_of_cards(**fields):
    return {"at": "1/0.0", "hand": (1, 2, 2, 4, 4), "deck": (5,)} | fields


TWO_FOURS = Move(left=4, right=4, path="FFFFF")


def test_a_reshuffle_repeats_the_first_order_less_the_hand():
    sled = race_of(STRAIGHTS, short_of_cards()).play(TWO_FOURS).sleds[0]
    assert sled.hand == (1, 2, 2, 3, 5)
    assert sled.deck == (4, 1, 3, 4, 5, *DECK[10:])
    assert (sled.used, sled.mat) == ((), (4, 4, 3))


def test_kept_dog_cards_stay_out_but_a_printed_three_is_no_card():
    race = race_of(STRAIGHTS, short_of_cards(), keep_dog_cards=True)
    assert race.play(TWO_FOURS).sleds[0].deck == (1, 3, 5, *DECK[10:])
    assert race.play(Move(right=4, brake=4, path="FFR")).sleds[0].used == (4,)


def test_an_empty_deck_is_not_reshuffled_until_a_card_is_needed():
    sled = race_of(STRAIGHTS, short_of_cards()).play(Move(brake=4, path="FF")).sleds[0]
    assert (sled.deck, sled.reshuffles) == ((), 0)


def test_a_given_deck_is_used_if_it_holds_the_right_cards():
    given = without(DECK, (1, 2, 2, 5))[::-1]
    race = race_of(STRAIGHTS, short_of_cards(given_decks=(given,)))
    assert race.play(TWO_FOURS).sleds[0].deck == given[1:]
    other = Move(left=2, right=2, path="F")
    with pytest.raises(IllegalMoveError, match=r"two 2s missing and two 4s extra \(sled.shuffle"):
        race.play(other)
    assert TWO_FOURS in race.legal_moves()
    assert other not in race.legal_moves()


def test_a_season_adds_points_by_name():
    dash = Move(left=3, path="FFF")
    first = record_of("start,finish", (1, 2)).with_moves(dash, dash)
    second = replace(first, players=("B", "C"))
    season = tally_records([first, second])
    assert (season.players, season.totals) == (("A", "B", "C"), (5, 8, 3))
    assert (season.over, season.winners) == (True, (1,))
    assert not tally_records([first, record_of()]).over


def test_a_deal_uses_only_open_slots():
    course = "start blocked=0.0,1.0,2.0,straight,finish"
    assert set(deal("snow-tails", ("A", "B"), Random(0), material=course).setup.slots) == {4, 5}
    with pytest.raises(InputError, match="slots for 2 players"):
        deal("snow-tails", ("A", "B", "C"), Random(0), material=course)
