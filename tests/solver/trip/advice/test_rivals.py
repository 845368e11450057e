from math import comb

import pytest

from tabletop.solver.trip.advice.rivals import Rivals
from tests.solver.trip.advice.test_adviser import advice, position

ALL_AIRPORTS = "seen: 4x airport-closed"


def test_the_reason_names_the_stops_in_their_order():
    view = position("space: ME", "hand: Liberty Bell, Monticello, Freedom Trail", "played: 4")
    best = advice(view)[0]
    assert best.why == "heads for Freedom Trail (MA), then Liberty Bell (PA)"
    assert best.win_chance is None


def test_at_the_start_a_blocker_is_as_likely_in_a_hand_as_any_card():
    view = position("space: NH", "hand: Acadia, 5x train 3", "rivals: TX 0, OH 0")
    move = next(move for move in view.legal_moves() if move.visit)
    assert Rivals(view).risks(move) == (0, pytest.approx(12 / 104), ("Nor'easter",))


def test_the_chance_that_a_rival_is_still_playing_is_a_binomial_tail():
    view = position("space: NH", "hand: Acadia", "rivals: TX 4")
    for turns in range(1, 12):
        tries = turns - 1
        fewer = sum(comb(tries, k) * 0.6**k * 0.4 ** (tries - k) for k in range(min(3, turns)))
        assert Rivals(view).still_playing[turns] == pytest.approx(fewer)


def test_a_state_whose_weather_is_in_hand_is_chosen():
    """Yellowstone is a drive away in Idaho, under Rainstorm, and in Wyoming, under Blizzard."""
    for weather, state in (("Rainstorm", "ID"), ("Blizzard", "WY")):
        view = position("space: UT", f"hand: Yellowstone, {weather}", "played: 6", "rivals: TX 6")
        best = advice(view)[0]
        assert (best.move.drive, best.win_chance) == (state, 1)
        assert best.why == "plays your last attraction; no rival can have weather for it"


def test_a_plane_is_trusted_only_when_no_airport_can_close():
    lines = "space: ME", "hand: plane, The Alamo, Tornado", "played: 6", "rivals: OH 6, OH 6, OH 6"
    risky, safe = (advice(position(*lines, *seen))[0] for seen in ((), (ALL_AIRPORTS,)))
    assert risky.move == safe.move
    assert safe.win_chance == 1
    risk = Rivals(position(*lines)).risks(risky.move).airport
    assert risky.win_chance == pytest.approx(1 - risk, abs=0.03)
    assert f"{risk:.0%} risk that a rival closes the airport" in risky.why


def test_a_rival_who_is_further_on_lowers_the_chance_to_win():
    lines = "space: CO", "hand: Yellowstone, The Alamo, Acadia, train 3, plane, Blizzard"
    chances = [advice(position(*lines, f"rivals: TX {n}"))[0].win_chance for n in (0, 2, 4)]
    assert chances[0] > chances[1] + 0.1 > chances[2] + 0.2


def test_a_safer_choice_is_less_likely_to_be_blocked():
    hand = "hand: Mesa Verde, Delicate Arch, Devils Tower, Blizzard, train 3, train 2"
    view = position("space: NE", hand, "played: 2", "rivals: TX 2")
    ranked, risks = advice(view), Rivals(view).risks
    (safer,) = [each for each in ranked if each.safer]
    assert risks(safer.move).either <= risks(ranked[0].move).either - 0.05
    assert safer.win_chance > ranked[0].win_chance - 0.03
