"""Cases worked out from the rulebook and its FAQ."""

from random import Random

import pytest

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.records import Record, check_record
from tabletop.puzzles.snapshots import Block, Move, Options, Setup, parse_cards
from tabletop.puzzles.snapshots.deal import deal, drawn_first, first_player
from tabletop.puzzles.snapshots.rules.match import tally

SPARE = ["20x attraction KS"]


def record(start, *hands, deck=SPARE, **options):
    """A game in which each player is dealt the given cards, filled up with spare attractions."""
    size = options.get("hand_size", 6)
    lines = [line for hand in hands for line in [*hand, *["attraction KS"] * size][:size]]
    players = ("North", "South", "East")[: len(hands)]
    return Record("snapshots", players, Setup(start, (*lines, *deck)), Options(**options))


def game(start, *hands, **options):
    return record(start, *hands, **options).start()


def broken_rule(state, move):
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move)
    return caught.value.rule


def space(state):
    return state.summary()["spaces"][0]


class TestFaq:
    def test_a_player_can_drive_without_a_ticket(self):
        assert game("ME", []).legal_moves() == (Move(drive="NH"),)
        assert broken_rule(game("ME", []), Move(drive="VT")) == "trip.drive"

    def test_a_second_attraction_in_a_state_waits_for_the_next_turn(self):
        state = game("NH", ["A: attraction ME", "B: attraction ME"])
        state = state.play(Move(drive="ME", visit="A"))
        assert state.scores == (25,)
        assert state.play(Move(stay=True, visit="B")).scores == (50,)

    def test_a_train_does_not_stop_for_an_attraction_on_the_way(self):
        state = game("ME", ["train 2", "A: attraction NH"])
        assert broken_rule(state, Move(ticket="train 2", to="VT", visit="A")) == "trip.visit"

    def test_a_ticket_and_an_attraction_share_a_turn(self):
        state = game("ME", ["train 2", "A: attraction VT"])
        assert state.play(Move(ticket="train 2", to="VT", visit="A")).scores == (25,)

    @pytest.mark.parametrize("ticket", ["plane", "boat pacific", "train 2"])
    def test_every_ticket_reaches_alaska(self, ticket):
        assert space(game("WA", [ticket]).play(Move(ticket=ticket, to="AK"))) == "AK"

    def test_a_space_lies_between_washington_and_alaska(self):
        state = game("WA", ["train 1"])
        assert broken_rule(state, Move(drive="AK")) == "trip.drive"
        assert broken_rule(state, Move(ticket="train 1", to="AK")) == "trip.ticket"
        assert space(state.play(Move(drive="WA-AK")).play(Move(drive="AK"))) == "AK"

    def test_only_planes_and_boats_reach_hawaii(self):
        moves = game("CA", ["train 99", "plane", "boat pacific"]).legal_moves()
        tickets = {move.ticket for move in moves if move.destination("CA") == "HI"}
        assert tickets == {"plane", "boat pacific"}

    def test_a_one_way_ticket_to_hawaii_strands_a_player(self):
        state = game("CA", ["plane"], []).play(Move(ticket="plane", to="HI"))
        assert state.play(Move(drive="NV")).legal_moves() == (Move(stay=True),)

    def test_a_round_trip_comes_back_from_hawaii(self):
        state = game("CA", ["R: plane round-trip", "A: attraction HI"])
        state = state.play(Move(ticket="R", to="HI", visit="A"))
        assert (space(state), state.scores) == ("CA", (25,))

    @pytest.mark.parametrize("start", ["HI", "WA-AK", ("CA", "HI")])
    def test_a_game_does_not_start_in_hawaii(self, start):
        verdict = check_record(record(start, [], []))
        assert (verdict.fault.rule, verdict.move) == ("trip.start", None)


def test_a_solo_game_starts_anywhere():
    assert space(game("hawaii", ["plane"])) == "HI"


def test_only_trains_use_the_alaska_road():
    cards = ["plane", "boat pacific", "train 1"]
    assert {move.ticket for move in game("WA-AK", cards).legal_moves()} == {"", "train 1"}
    assert [m.ticket for m in game("WA", cards).legal_moves() if m.to == "WA-AK"] == ["train 1"]


def test_corners_touch_only_with_the_option():
    assert broken_rule(game("AZ", []), Move(drive="CO")) == "trip.drive"
    moves = game("AZ", ["train 1"], four_corners=True).legal_moves()
    assert {Move(drive="CO"), Move(ticket="train 1", to="CO")} <= set(moves)


def test_a_boat_on_two_waters_links_them():
    state = game("ME", ["B: boat atlantic,gulf", "C: boat atlantic"])
    assert space(state.play(Move(ticket="B", to="TX"))) == "TX"
    assert broken_rule(state, Move(ticket="C", to="TX")) == "trip.ticket"


def test_a_ticket_keeps_to_its_from_and_to():
    state = game("ME", ["A: plane from NH", "B: plane to ME,TX"])
    assert [move for move in state.legal_moves() if move.ticket] == [Move(ticket="B", to="TX")]


def test_a_round_trip_visits_its_destination_not_its_origin():
    state = game("ME", ["R: plane round-trip", "A: attraction ME"])
    assert broken_rule(state, Move(ticket="R", to="TX", visit="A")) == "trip.visit"


def test_staying_needs_an_attraction():
    assert broken_rule(game("ME", []), Move(stay=True)) == "trip.stay"
    assert game("ME", ["A: attraction ME"]).play(Move(stay=True, visit="A")).scores == (25,)


def test_a_card_just_drawn_waits():
    state = game("ME", ["plane"], deck=["A: attraction TX", *SPARE])
    assert broken_rule(state, Move(ticket="plane", to="TX", visit="A")) == "trip.card"


def test_a_state_may_be_spelled_out():
    state = game("ME", [])
    assert state.canonical(Move(drive="new hampshire")) == Move(drive="NH")
    assert space(state.play(Move(drive="nh"))) == "NH"
    with pytest.raises(IllegalMoveError, match="did you mean 'New Hampshire'"):
        state.play(Move(drive="New Hamshire"))


@pytest.mark.parametrize(
    "fields", [{}, {"drive": "NH", "stay": True}, {"ticket": "T"}, {"drive": "NH", "to": "NH"}]
)
def test_a_move_is_exactly_one_kind(fields):
    with pytest.raises(InputError, match=r"moves\[0\]"):
        Record.from_json(record("ME", []).to_json() | {"moves": [fields]})


class TestBlocks:
    def state(self, **options):
        mine = ["P: plane", "T: train 3", "A: attraction NH,TX", "Own: weather NH"]
        theirs = ["W: weather NH", "X: airport-closed"]
        deck = ["First: plane", "Second: plane", *SPARE]
        return game("ME", mine, theirs, deck=deck, **options)

    def test_weather_cancels_the_attraction_but_not_the_move(self):
        state = self.state(need=1).play(Move(drive="NH", visit="A", blocked_by=Block(1, "W")))
        assert (space(state), state.scores, state.outcome) == ("NH", (0, 25), None)
        assert [hand[-1] for hand in state.summary()["hands"]] == ["First", "Second"]

    def test_a_closed_airport_costs_the_ticket_but_not_the_attraction(self):
        state = self.state().play(Move(ticket="P", to="TX", visit="A", blocked_by=Block(1, "X")))
        assert (space(state), state.scores, state.to_move) == ("ME", (0, 25), 1)
        assert {"A", "P"} & set(state.summary()["hands"][0]) == {"A"}

    @pytest.mark.parametrize(
        ("move", "rule"),
        [
            (Move(ticket="P", to="TX", visit="A", blocked_by=Block(1, "W")), "trip.block"),
            (Move(drive="NH", blocked_by=Block(1, "W")), "trip.block"),
            (Move(ticket="T", to="NH", blocked_by=Block(1, "X")), "trip.block"),
            (Move(drive="NH", visit="A", blocked_by=Block(0, "Own")), "trip.block"),
            (Move(drive="NH", visit="A", blocked_by=Block(-1, "W")), "trip.block"),
            (Move(drive="TX", visit="A", blocked_by=Block(1, "Own")), "trip.card"),
            (Move(ticket="P", to="CA", visit="A", blocked_by=Block(1, "X")), "trip.visit"),
        ],
    )
    def test_a_block_must_apply(self, move, rule):
        assert broken_rule(self.state(), move) == rule

    def test_a_closed_airport_does_not_stop_a_boat(self):
        state = game("ME", ["B: boat atlantic"], ["X: airport-closed"])
        assert state.blocked_forms(Move(ticket="B", to="FL")) == []
        blocked = Move(ticket="B", to="FL", blocked_by=Block(1, "X"))
        assert broken_rule(state, blocked) == "trip.block"


class TestEndings:
    def test_a_lost_attraction_can_leave_too_few(self):
        state = game("ME", ["A: attraction NH"], ["W: weather NH"], deck=[], need=1, hand_size=1)
        state = state.play(Move(drive="NH", visit="A", blocked_by=Block(1, "W")))
        assert (state.outcome.ending, state.outcome.winners) == ("too-few", ())

    @pytest.mark.parametrize("card", ["airport-closed", "attraction HI", "plane from HI"])
    def test_cards_that_cannot_be_played_end_the_hand(self, card):
        assert game("ME", [card], hand_size=1).outcome.ending == "stuck"

    def test_a_far_ticket_keeps_it_going(self):
        assert game("ME", ["plane from AK"], hand_size=1).outcome is None


@pytest.mark.parametrize(
    ("draws", "first"),
    [
        (["attraction AK", "attraction AL"], 1),
        (["attraction TX", "weather WY,AZ"], 1),
        (["plane", "attraction TX", "airport-closed", "attraction OH"], 1),
        (["attraction OH", "attraction OH", "attraction TX", "plane to ME"], 1),
        (["attraction OH", "attraction OH"], 0),
    ],
)
def test_the_first_state_by_name_starts(draws, first):
    assert first_player(2, parse_cards(draws)) == first


def test_the_draw_keeps_the_order_around_the_table():
    assert {drawn_first(3, Random(n)) for n in range(20)} == {0, 1, 2}


def test_a_deal_is_legal_and_follows_its_seed():
    first, again, other = (deal("snapshots", ("A", "B"), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert check_record(first).legal
    with pytest.raises(InputError, match="solo"):
        deal("snapshots", ("A", "B"), Random(0), start="Hawaii")


class TestMatch:
    def hand(self, players=("North", "South"), start="ME"):
        """The first player stays and wins 125 points."""
        setup = Setup(start, ("A: attraction ME", *SPARE))
        return Record("snapshots", players, setup, Options(need=1), (Move(stay=True, visit="A"),))

    def test_the_leader_at_1000_wins_whatever_their_seat(self):
        hands = [self.hand(("South", "North")), *[self.hand()] * 8]
        assert not tally(hands[:-1]).over
        standings = tally(hands)
        assert (standings.totals, standings.winners, standings.over) == ((125, 1000), (1,), True)
        with pytest.raises(IllegalMoveError, match=r"game\.over"):
            tally([*hands, self.hand()])

    def test_a_tie_plays_on(self):
        lost = Move(stay=True, visit="A", blocked_by=Block(1, "W"))
        cards = ("B: attraction ME", "A: attraction ME", "W: weather ME", "airport-closed")
        moves = (Move(stay=True, visit="B"), Move(drive="NH"), lost)
        both = Record("snapshots", ("North", "South"), Setup("ME", cards), Options(2, 2), moves)
        start = Setup(("ME", "NH"), cards)
        again = [
            Record(
                both.game, both.players, start, both.options, (moves[0], Move(drive="ME"), lost)
            ),
            both,
        ]
        standings = tally([both, *again * 20])
        assert (standings.totals, standings.over) == ((1025, 1025), False)

    @pytest.mark.parametrize(("end", "due"), [("HI", "OR"), ("WA-AK", "WA"), ("CA", "CA")])
    def test_the_next_hand_starts_where_the_last_ended(self, end, due):
        ticket = "plane" if end == "HI" else "train 2"
        first = record("OR", [ticket], ["A: attraction OR"], need=1).with_moves(
            Move(ticket=ticket, to=end), Move(stay=True, visit="A")
        )
        assert tally([first, record((due, "OR"), [], [])]).totals == (0, 125)
        with pytest.raises(IllegalMoveError, match="North must start hand 2"):
            tally([first, record(("ID", "OR"), [], [])])

    def test_hands_must_belong_together(self):
        with pytest.raises(InputError, match="players"):
            tally([self.hand(), self.hand(("North", "West"))])
        with pytest.raises(InputError, match="unfinished"):
            tally([record("ME", [], []), self.hand()])
