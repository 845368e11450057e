import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tabletop.puzzles import (
    FollowedGame,
    IllegalMoveError,
    InputError,
    next_position,
    parse_position,
    read_record,
)
from tabletop.puzzles.snapshots import Options, read_deck
from tabletop.puzzles.snow_tails import Move, load_course
from tests.puzzles.games import random_record
from tests.support import EXAMPLES

WOODS = "start,straight saplings=1.1 2.2 3.3 0.4,straight saplings=2.0 4.2,corner-left,finish"


def race_entry(followed, before, after, move, seat, *, by_cards):
    """What the driver in `seat` sees happen, for the question that is open."""
    question, course = followed.question, after.course
    if question.kind == "draw":
        drawn = Counter(after.sleds[seat].hand) - Counter(followed.view.hand)
        return " ".join(map(str, drawn.elements()))
    if question.kind == "felled":
        return " ".join(course.spaces[space].label for space in after.felled - before.felled)
    if before.to_move == seat or by_cards:
        return before.view(before.to_move).describe(move)
    space = after.sleds[before.to_move].space
    return "wrecked" if space is None else course.spaces[space].label


@pytest.mark.parametrize("by_cards", [True, False])
@pytest.mark.parametrize("seed", range(16))
def test_a_followed_race_holds_the_drivers_true_view(seed, by_cards):
    rng, course = Random(seed), load_course(WOODS if seed % 3 else "nutcracker")
    record = random_record("snow-tails", seed, material=course)
    state, seat = record.start(), rng.randrange(len(record.players))
    followed = FollowedGame.new(
        "snow-tails", record.players, seat=seat, material=course, options=record.options
    )
    for entry in (*record.setup.slots, "".join(map(str, state.sleds[seat].hand))):
        followed = followed.enter(str(entry))
    while followed.question:
        if followed.question.player != state.players[state.to_move]:
            # A rival with no cards was wrecked before its move, which its spaces did not foretell.
            assert not by_cards
            followed = followed.enter("wrecked")
            while followed.question and followed.question.kind in ("felled", "draw"):
                followed = followed.enter(
                    race_entry(followed, state, state, None, seat, by_cards=False)
                )
            continue
        if not course.past_line(state.sleds[seat].space):
            assert followed.view == state.view(seat)
            assert not by_cards or vars(followed.view) == vars(state.view(seat))
        view = state.view(state.to_move)
        move = min(view.legal_moves(), key=lambda m: rng.random() + view.check(m).new_dents / 8)
        after = state.play(move)
        followed = followed.enter(race_entry(followed, state, after, move, seat, by_cards=by_cards))
        while followed.question and followed.question.kind in ("draw", "felled"):
            if followed.question.kind == "draw" and after.sleds[seat].hand == followed.view.hand:
                break
            entry = race_entry(followed, state, after, move, seat, by_cards=by_cards)
            followed = followed.enter(entry)
        state = after
    assert ("wrecked" in followed.ending) == (state.sleds[seat].space is None)
    assert "wrecked" in followed.ending or followed.view.place == state.place(seat)
    assert FollowedGame.from_text(followed.to_text()).view == followed.view


@pytest.mark.parametrize("seed", range(16))
def test_a_followed_trip_holds_the_players_true_view(seed):
    rng = Random(seed)
    deck = read_deck().shuffled(seed).cards[: (30, 110)[seed % 3 > 0]]
    record = random_record("snapshots", seed, material=deck, options=Options(need=3))
    state, seat = record.start(), rng.randrange(len(record.players))
    followed = FollowedGame.new(
        "snapshots", record.players, seat=seat, material=deck, options=record.options
    )
    hand = "; ".join(card.name for card in state.view(seat).hand)
    followed = followed.enter(record.setup.start).enter(hand)
    while state.to_move is not None and len(followed.entries) < 60:
        true_view = state.view(seat)
        assert (followed.view, followed.view.turn) == (true_view, true_view.turn)
        assert followed.view.blocks == true_view.blocks
        view = state.view(state.to_move)
        move = min(view.legal_moves(), key=lambda each: rng.random() - bool(each.visit))
        blocker, blocked = rng.choice([(None, move), *state.blocked_forms(move) * 2])
        after = state.play(blocked)
        block = (
            blocked.blocked_by
            and f"blocked by {state.players[blocker]} with {blocked.blocked_by.card}"
        )
        if state.to_move == seat:
            followed = followed.enter(move).enter(block) if block else followed.enter(move)
        else:
            followed = followed.enter(f"{view.describe(move)} {block or ''}")
        while followed.question and followed.question.kind in ("block", "draw"):
            drawn = [card.name for card in after.view(seat).hand if card not in true_view.hand]
            followed = followed.enter("; ".join(drawn) if followed.question.count else "no")
        state = after
    assert bool(followed.ending) == bool(state.outcome and state.outcome.winners)
    assert FollowedGame.from_text(followed.to_text()).view == followed.view


def begun(game, *entries, players=("You",), **set_up):
    followed = FollowedGame.new(game, players, **set_up)
    for entry in entries:
        followed = followed.enter(entry)
    return followed


def test_a_solo_race_takes_two_entries_a_turn():
    followed = begun("snow-tails", "3", "1 2 3 4 4", "4lr")
    assert (followed.question.kind, followed.question.count) == ("draw", 2)
    followed = followed.enter("55")
    assert (followed.question.kind, followed.view.hand) == ("move", (1, 2, 3, 5, 5))
    for choice in followed.question.choices:
        view = followed.enter(choice.entry).view
        assert view.space is None or view.course.spaces[view.space].label == choice.ends


def test_what_a_move_leaves_open_is_asked_and_undone_with_it():
    start = begun("snow-tails", "5", "1 2 3 3 4 5 5")
    asked = start.enter("3b")
    assert [choice.answer for choice in asked.question.choices] == ["1", "2", "3", "4", "5"]
    made = asked.enter("2")
    assert made.view.hand == (1, 3, 4, 5, 5)
    assert made.undo() == asked.undo() == start


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("1", "you draw 2 cards, not 1"),
        ("4 4", "so not 4, 4"),
        ("9 1", "from 1 to 5"),
        (Move(1), "no move is due"),
    ],
)
def test_a_draw_that_cannot_be_is_refused(entry, words):
    with pytest.raises(InputError, match=words):
        begun("snow-tails", "3", "1 2 4 4 4", "4lr", entry)


TRIP = {"players": ("You", "Ben"), "start": "CA"}
HAND = "Las Vegas, plane, train 3, Blizzard, airport-closed, Alcatraz: attraction CA"


def test_a_rivals_cards_need_no_names_and_a_block_is_offered():
    followed = begun("snapshots", HAND, "NV", "yes", "denali", "MT by plane, visit", **TRIP)
    assert [c.answer for c in followed.question.choices] == ["airport-closed", "Blizzard", "no"]
    grounded = followed.enter("airport-closed").enter("Acadia").view
    assert (grounded.rivals[0].space, grounded.rivals[0].played, grounded.blocks) == ("CA", 0, 1)
    passed = followed.enter("n").view
    assert (passed.rivals[0].space, passed.rivals[0].played, passed.draws) == ("MT", 1, 95)
    state = passed.sample_state(Random(0))
    assert state.view(0) == passed


def test_a_state_out_of_a_cars_reach_asks_for_the_ticket():
    asked = begun("snapshots", HAND, "Utah", **TRIP)
    assert [choice.text for choice in asked.question.choices] == ["plane", "train 3"]
    assert asked.enter("3").view.space == "UT"
    with pytest.raises(IllegalMoveError, match="does not touch"):
        begun("snapshots", HAND, "drive to Utah", **TRIP)


@pytest.mark.parametrize(
    ("change", "words"),
    [('"4lr"', '"5lr"'), ('"seat"', '"sit"'), ("follow/1", "follow/2"), ('"snow-tails"', '"snap"')],
)
def test_a_spoiled_file_is_refused_by_name(change, words):
    text = begun(
        "snow-tails", "1", "3", "1 2 3 4 4", "stay", "4lr", players=("B", "me"), seat=1
    ).to_text()
    with pytest.raises(InputError, match=re.escape("my.json")):
        FollowedGame.from_text(text.replace(change, words), "my.json")


@pytest.mark.parametrize("game", ["snapshots", "snow-tails"])
def test_the_next_position_of_a_solo_game_is_the_referees_next_view(game):
    rng, state = Random(1), random_record(game, 0).start()
    for _ in range(15):
        view = state.view(0)
        move = rng.choice(view.legal_moves())
        state = state.play(move)
        if state.outcome:
            break
        if game == "snapshots":
            drew = "; ".join(card.name for card in state.view(0).hand if card not in view.hand)
        else:
            kept = Counter(view.hand) - Counter(move.cards + move.discard)
            drew = " ".join(map(str, (Counter(state.view(0).hand) - kept).elements()))
        assert parse_position(next_position(view, move, drew).to_text()) == state.view(0)


WORDS = (
    "stay visit blocked by with me Ben weather airport later none yes no shuffled wrecked dogs "
    "brake dents cards 1 2 5 9 44 12345 1/2.2 0/0.0 9/9.9 5lr 1b 3l FFF bonus discard NV TX HI fly "
    "to in plane train Denali Blizzard return , ; : ( ) é"
)


@pytest.mark.parametrize("game", ["snapshots", "snow-tails"])
@pytest.mark.parametrize("seed", range(3))
def test_any_words_are_taken_or_refused_cleanly(game, seed):
    rng, followed = Random(seed), FollowedGame.new(game, ["Ben", "me"], seat=1)
    for _ in range(600):
        if (question := followed.question) is None:
            followed = followed.undo().undo()
            continue
        entry = " ".join(rng.choices(WORDS.split(), k=rng.randrange(5)))
        if rng.random() < 0.1:
            picks = rng.choices(question.choices, k=max(1, question.count))
            entry = "; ".join(choice.answer for choice in picks)
        with suppress(InputError, IllegalMoveError):
            followed = followed.enter(entry)
    assert len(followed.entries) > 8
    assert FollowedGame.from_text(followed.to_text()).view == followed.view


@pytest.mark.parametrize("game", ["snap", "double-snap", "dragon-parade"])
def test_the_position_after_the_last_tile_says_that_it_is_the_end(game):
    record = read_record(EXAMPLES / f"{game}.json")
    *_, before, _ = record.states()
    after = next_position(before.view(before.to_move), record.moves[-1])
    assert (after.ending, after.to_draw) == ("You have no tile left to play.", 0)
    assert after.view.table == record.replay().table


@pytest.mark.parametrize(
    "entry", ["NV", "stay", "TX", "TX by plane, visit", "NV by train 2", "AZ visit"]
)
def test_what_is_printed_of_a_rivals_trip_can_be_typed_back(entry):
    before = begun("snapshots", HAND.replace("airport-closed", "Acadia"), "OR", **TRIP)
    after = before.enter(entry)
    assert before.enter(after.events[0]).view == after.view


@pytest.mark.parametrize("entry", ["1/1.4", "wrecked", "stay", "4lr", "b 1/1.4", "ben: 4lr"])
def test_what_is_printed_of_a_rivals_race_can_be_typed_back(entry):
    before = begun("snow-tails", "3", "2", "1 2 3 4 4", players=("Ann", "Ben"))
    after = before.enter(entry)
    assert before.enter(after.events[0]).view.others == after.view.others


def test_a_rival_may_have_the_name_of_a_state():
    before = begun("snapshots", HAND, "OR", players=("You", "Nevada"), start="CA")
    assert before.enter("Nevada visit").view.rivals[0].space == "NV"
    assert before.enter("Nevada drives to Arizona").view.rivals[0].space == "AZ"


def test_a_rivals_leap_is_taken_with_a_note():
    before = begun("snow-tails", "3", "2", "1 2 3 4 4", players=("Ann", "Ben"))
    assert [len(before.enter(space).events) for space in ("2/1.3", "9/1.3")] == [1, 2]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("lake", "could be Lake Tahoe, Lake Champlain"),
        ("Alamo, Alamo", "more often than the deck has it"),
        ("Blizzard", "among those not seen yet"),
        ("plane, Denalli", "did you mean 'Denali'"),
    ],
)
def test_a_card_that_cannot_be_told_says_why(cards, words):
    with pytest.raises(InputError, match=words):
        begun("snapshots", HAND, "NV", "yes", cards, **TRIP)


@pytest.mark.parametrize(
    ("cards", "texts"),
    [
        ("train 2, alamo", ["train 2", "attraction TX"]),
        ("boat atlantic, gulf, alamo", ["boat atlantic,gulf", "attraction TX"]),
        ("weather OR, Washington, rushmore", ["weather OR,WA", "attraction SD"]),
        ("plane, round-trip, alamo", ["plane round-trip", "attraction TX"]),
    ],
)
def test_a_part_of_a_name_may_follow_a_ticket(cards, texts):
    view = begun("snapshots", HAND, "fly to NV", "yes", cards, **TRIP).view
    assert [card.text for card in view.hand[-2:]] == texts


def test_a_pass_can_be_typed_as_it_is_told():
    view = read_record(EXAMPLES / "double-snap.json").start().view(0)
    assert view.parse_move("Ann has nothing that fits and passes; D3 goes under the stack.").passes
