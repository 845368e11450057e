from random import Random
from threading import Event

import pytest

from tabletop.puzzles.dealing import deal
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.moves import PASS
from tabletop.solver import WinRate, simulate
from tabletop.solver.play.bots import bot_behind, numbered, play_for_bot
from tabletop.solver.result import EngineError
from tabletop.solver.settings import Settings
from tests.support import run_json


def records_of(seed, games):
    records = []
    bots = ["random", "greedy", "random"]
    result = simulate(
        "dragon-parade",
        bots,
        Settings(seed=seed),
        games=games,
        on_record=lambda _, record: records.append(record),
    )
    return result.answer, records


def test_a_game_depends_only_on_the_seed_and_its_number():
    assert records_of(1, 3)[1][:2] == records_of(1, 2)[1] != records_of(2, 2)[1]


def test_the_statistics_equal_a_recount_of_the_records():
    simulation, records = records_of(0, 6)
    assert [record.players.index("greedy") for record in records] == [1, 0, 2] * 2
    ends = [record.replay() for record in records]
    shares = [
        [(seat in e.outcome.winners) / len(e.outcome.winners) for seat in range(3)] for e in ends
    ]
    by_seat = [sum(column) for column in zip(*shares, strict=True)]
    assert [rate.wins for rate in simulation.by_seat] == pytest.approx(by_seat)
    greedy = [row[e.players.index("greedy")] for row, e in zip(shares, ends, strict=True)]
    assert simulation.by_bot[1].wins == pytest.approx(sum(greedy))
    assert simulation.by_seat[0].mean_score == sum(end.scores[0] for end in ends) / 6
    assert simulation.mean_moves == sum(len(record.moves) for record in records) / 6


@pytest.mark.parametrize("wins", [1, 10, 37])
def test_the_interval_ends_where_the_rate_is_two_standard_errors_away(wins):
    for end in WinRate("bot", 40, wins, 0).interval:
        assert abs(wins / 40 - end) == pytest.approx(1.959964 * (end * (1 - end) / 40) ** 0.5)


def test_a_stopped_simulation_gives_the_games_so_far():
    stop = Event()
    result = simulate("snap", ["random"] * 2, Settings(stop=stop), on_record=lambda *_: stop.set())
    assert (result.status, result.answer.games) == ("unknown", 1)


def test_an_unknown_bot_is_refused():
    with pytest.raises(InputError, match="did you mean 'greedy'"):
        simulate("snap", ["gredy", "random"])


def test_bots_are_known_by_name():
    names = numbered(["greedy", "Ann", "greedy", "Random"])
    assert names == ("greedy 1", "Ann", "greedy 2", "Random")
    assert list(map(bot_behind, names)) == ["greedy", None, "greedy", "random"]


def test_an_illegal_move_by_a_bot_is_our_fault():
    with pytest.raises(EngineError):
        play_for_bot(deal("double-snap", ["Ann", "Ben"], Random(0)).start(), PASS)


def test_a_result_gives_the_commands_fields_and_rows_and_a_picture():
    result = simulate("snap", ["greedy", "random"], games=2)
    printed = run_json("game", "simulate", "snap", "--bots", "greedy,random", "--games", 2)[1]
    assert printed | {"seconds": 0} == result.to_json() | {"seconds": 0}
    assert [row["by"] for row in result.answer.rows()] == ["bot", "bot", "seat", "seat"]
    assert result.answer.rows()[0] == {"by": "bot", **printed["bots"][0]}
    assert ">greedy<" in result.to_svg()
    assert "greedy 100%, random 0%" in repr(result)
