"""The properties that hold for every game. A game's tests subclass `GameProperties`:

class TestSnap(GameProperties):
    game = "snap"

    def check_nothing_lost(self, record, states): ...
    def check_view(self, record, states, player, rng): ...
    def recount(self, record, states): ...

In each hook `record` holds the moves so far, and `states` the first state and one after each move.
"""

import copy
from abc import ABC, abstractmethod

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import GAME_OVER
from tabletop.puzzles.records import Record, check_record, parse_record
from tabletop.puzzles.testing import Coverage, generate_cases, strategies
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.typed_json import to_plain
from tests.support import cases

MOVES_TRIED = 6


def refusal(state, move):
    """The error that a move raises, or None if it is accepted."""
    try:
        state.play(move)
    except IllegalMoveError as error:
        return error
    return None


def _with_data(test):
    """Give `test(self, data)` Hypothesis's `data`, since each class draws from its own game."""
    # One function serves a class for each game, which Hypothesis would take for a mistake.
    allowed = [*settings.default.suppress_health_check, HealthCheck.differing_executors]
    return settings(suppress_health_check=allowed)(given(data=st.data())(test))


def for_any_game(test):
    """Call `test(self, record, states, rng)` on games cut short anywhere, or played out."""

    def run(self, data):
        record = data.draw(strategies.records(self.game))
        test(self, record, list(record.states()), data.draw(st.randoms(use_true_random=True)))

    run.__doc__ = test.__doc__
    return _with_data(run)


def _last_and_some(states, rng, count=3):
    return [states[-1], *rng.sample(states[:-1], min(count, len(states) - 1))]


def _is_listed(state, move):
    """Whether the move's canonical form is listed, and its block too if it has one."""
    canonical = state.canonical(move)
    if canonical not in state.legal_moves():
        return False
    block = getattr(move, "blocked_by", None)
    return block is None or any(
        form.blocked_by == block for _, form in state.blocked_forms(canonical)
    )


class GameProperties(ABC):
    game: str

    @abstractmethod
    def check_nothing_lost(self, record, states):
        """Assert that the last state holds every tile or card of the set-up exactly once."""

    @abstractmethod
    def check_view(self, record, states, player, rng):
        """Assert that `states[-1].view(player)` holds nothing hidden, nor any hidden order."""

    @abstractmethod
    def recount(self, record, states):
        """The last state's scores, worked out from scratch without the referee's scoring."""

    @for_any_game
    def test_listed_moves_are_distinct_canonical_and_accepted(self, record, states, rng):
        for state in _last_and_some(states, rng):
            moves = list(state.legal_moves())
            assert len(set(moves)) == len(moves)
            assert bool(moves) == (state.outcome is None) == (state.to_move is not None)
            for move in rng.sample(moves, min(MOVES_TRIED, len(moves))):
                assert state.canonical(move) == move
                assert refusal(state, move) is None
                for blocker, blocked in state.blocked_forms(move):
                    assert blocker != state.to_move
                    assert state.canonical(blocked) == move
                    assert refusal(state, blocked) is None

    @for_any_game
    def test_a_near_miss_is_accepted_exactly_when_listed(self, record, states, rng):
        for state in _last_and_some(states, rng):
            for move in dealer_for(self.game).near_misses(state, rng):
                error = refusal(state, move)
                assert (error is None) == _is_listed(state, move), (move, error)
                if error is not None:
                    assert error.reason
                    assert error.rule in (*game_named(self.game).rules, GAME_OVER)
                    assert (error.rule == GAME_OVER) == (state.outcome is not None)

    @for_any_game
    def test_trying_moves_changes_nothing(self, record, states, rng):
        state = rng.choice(states)
        before = copy.deepcopy(state.summary()), list(state.legal_moves()), state.scores
        for move in [*dealer_for(self.game).near_misses(state, rng), *before[1][:MOVES_TRIED]]:
            refusal(state, move)
        assert (state.summary(), list(state.legal_moves()), state.scores) == before

    @for_any_game
    def test_a_saved_game_reloads_the_same(self, record, states, rng):
        reloaded = parse_record(record.to_text())
        assert reloaded == record
        state = reloaded.replay()
        assert list(state.legal_moves()) == list(states[-1].legal_moves())
        assert state.summary() == states[-1].summary() == to_plain(state.summary())
        assert state.outcome == states[-1].outcome

    @for_any_game
    def test_nothing_is_lost_or_duplicated(self, record, states, rng):
        self.check_nothing_lost(record, states)

    @for_any_game
    def test_scores_equal_a_recount(self, record, states, rng):
        assert list(states[-1].scores) == list(self.recount(record, states))

    @for_any_game
    def test_a_view_holds_nothing_hidden(self, record, states, rng):
        for player in range(len(record.players)):
            self.check_view(record, states, player, rng)

    @for_any_game
    def test_the_movers_view_offers_the_same_moves(self, record, states, rng):
        for state in _last_and_some(states, rng):
            if state.to_move is not None:
                view = state.view(state.to_move)
                assert view.game == self.game
                assert list(view.legal_moves()) == list(state.legal_moves())
                assert view.describe(rng.choice(view.legal_moves()))

    @_with_data
    def test_a_legal_move_is_listed_and_replays(self, data):
        attempt = data.draw(strategies.legal_moves(self.game))
        assert _is_listed(attempt.before.replay(), attempt.move)
        assert check_record(attempt.record).legal

    @_with_data
    def test_an_illegal_move_is_unlisted_and_stops_the_replay(self, data):
        attempt = data.draw(strategies.illegal_moves(self.game))
        assert not _is_listed(attempt.before.replay(), attempt.move)
        verdict = check_record(parse_record(attempt.record.to_text()))
        assert (verdict.move, verdict.fault.rule) == (len(attempt.before.moves), attempt.rule)

    def test_the_default_cases_reach_every_rule_option_ending_and_feature(self):
        coverage = Coverage(self.game)
        for case in generate_cases(self.game):
            coverage.add(case)
            if not coverage.missing:
                break
        assert coverage.missing == []

    def test_the_outside_cases_give_their_results(self):
        own = [case for case in cases("games") if case["record"]["game"] == self.game]
        assert own
        for case in own:
            verdict = check_record(Record.from_json(case["record"]))
            found = verdict.to_json()
            if "sleds" in case["expect"]:
                sleds = found["state"]["sleds"]
                found["sleds"] = [[sled["space"], sled["dents"]] for sled in sleds]
            assert {key: found.get(key) for key in case["expect"]} == case["expect"]
            if verdict.legal:
                assert len(verdict.state.legal_moves()) == case["legal_moves"]
