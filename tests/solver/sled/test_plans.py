import json
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import check_record, parse_record
from tabletop.puzzles.snow_tails import Move, load_course, parse_course, shuffled_deck
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.components.pieces import built_in
from tabletop.puzzles.typed_json import to_plain
from tabletop.solver.result import EngineError, Status
from tabletop.solver.settings import Settings
from tabletop.solver.sled import plan_from, plan_race
from tabletop.solver.sled.search import engine as search
from tabletop.solver.sled.search import one_pass
from tabletop.solver.sled.trial import BareTurn, TimeTrial
from tests.puzzles.snow_tails.races import DECK, STRAIGHTS, race_of, record_of
from tests.solver.sled.trials import brute_force, figures, fresh_trial, trial_under_way
from tests.support import cases

ENGINES = ("search", "cpsat")
SEEDS = st.integers(0, 2**32).map(Random)
fewer = settings(max_examples=settings().max_examples // 3)


def on(engine):
    return Settings(engine=engine, workers=1)


@pytest.mark.parametrize(
    ("engine", "case"),
    [
        (engine, case)
        for engine in ENGINES
        for case in cases("sled-plans")
        if engine == "search" or isinstance(case["course"], list)
    ],
)
def test_the_outside_optima_are_matched_and_their_records_replay(engine, case):
    terms = {key: case[key] for key in ("slot", "place", "max_dents")}
    result = plan_race(course_of(case["course"]), case["deck"], on(engine), **terms)
    assert (result.status, result.engine, result.bound) == (Status.OPTIMAL, engine, case["turns"])
    assert figures(result) == (case["turns"], case["past_line"], case["dents"])
    verdict = check_record(parse_record(result.answer.record.to_text()))
    assert verdict.state == result.answer.states[-1]
    assert verdict.state.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("middle", "seed", "terms", "expected"),
    [
        ("corner-right,corner-left", 5, {"slot": 3, "place": 3}, (5, 9, 3)),
        ("straight,corner-right", 2, {"slot": 5, "place": 5}, (3, 3, 1)),
        ("straight,corner-left,u-turn-right", 24, {}, (6, 8, 4)),
    ],
    ids=["three cards at once", "a chosen discard", "a state that the first beam drops"],
)
def test_the_search_finds_plans_that_need_a_rare_move(middle, seed, terms, expected):
    course = load_course(f"start,{middle},finish")
    assert figures(plan_race(course, shuffled_deck(seed), on("search"), **terms)) == expected


def check_against_brute_force(race, max_dents, most_turns):
    expected = brute_force(race, max_dents, most_turns)
    found = plan_from(race, on("search"), max_dents=max_dents)
    assert found.status in (Status.OPTIMAL, Status.IMPOSSIBLE)
    if expected or (found.answer and found.answer.turns <= most_turns):
        assert figures(found) == expected
    if not found.answer or found.answer.turns <= 6:
        modeled = plan_from(race, on("cpsat"), max_dents=max_dents)
        assert (modeled.status, figures(modeled)) == (found.status, figures(found))


@given(SEEDS, st.integers(2, 4), st.integers(0, 3))
def test_the_engines_match_brute_force_through_reshuffles(rng, dents, spare):
    most_turns = {2: 3, 3: 4, 4: 60}[dents]
    check_against_brute_force(trial_under_way(rng, dents), min(5, dents + spare), most_turns)


@fewer
@given(SEEDS, st.integers(0, 5))
def test_the_engines_match_brute_force_with_a_full_hand(rng, max_dents):
    race = fresh_trial(rng, 1) if rng.random() < 0.5 else trial_under_way(rng, 0)
    check_against_brute_force(race, max_dents, 2)


@given(SEEDS)
def test_allowing_more_dents_never_makes_a_plan_worse(rng):
    race = fresh_trial(rng, 3)
    results = [figures(plan_from(race, max_dents=most)) or (999, 0, 0) for most in range(6)]
    ranks = [(turns, -past_line, dents) for turns, past_line, dents in results]
    assert ranks == sorted(ranks, reverse=True)
    assert all(dents <= most for most, (_, _, dents) in enumerate(results))


@given(SEEDS)
def test_the_rest_of_a_best_plan_is_a_best_plan(rng):
    whole = plan_from(fresh_trial(rng, 4)).answer
    if whole:
        done = rng.randrange(whole.turns)
        rest = figures(plan_from(whole.states[done]))
        assert rest == (whole.turns - done, whole.past_line, whole.dents)


def mirrored(piece):
    def flipped(link):
        return f"next:{4 - int(link[5:])}" if link and link.startswith("next:") else link

    spaces = {
        name: {"lane": 9 - space.lane, "level": space.level, "sapling": space.sapling}
        | {"forward": flipped(space.forward), "left": flipped(space.right)}
        | {"right": flipped(space.left)}
        for name, space in piece.spaces.items()
    }
    bend = {"left": "right", "right": "left"}.get(piece.bend)
    return to_plain(piece) | {"entry": piece.entry[::-1], "bend": bend, "spaces": spaces}


@given(SEEDS)
def test_a_mirrored_track_has_the_same_optimum(rng):
    middle = {name: p for name, p in built_in().pieces.items() if name not in ("start", "finish")}
    names = ["start", *rng.choices(list(middle), k=rng.randint(1, 5)), "finish"]
    pieces = {name: mirrored(middle[name]) for name in names[1:-1]}
    mirror = parse_course(json.dumps({"course": names, "flag": "right", "pieces": pieces}))
    deck, terms = shuffled_deck(rng), {"slot": rng.randint(1, 5), "place": rng.randint(1, 5)}
    expected = figures(plan_race(course_of(tuple(names)), deck, **terms))
    assert figures(plan_race(mirror, deck, **terms)) == expected


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(3))
def test_with_no_slot_the_best_is_chosen(engine, seed):
    course, deck = load_course("start,snowdrift-left,corner-left,finish"), shuffled_deck(seed)
    each = {slot: figures(plan_race(course, deck, slot=slot)) for slot in range(1, 6)}
    result = plan_race(course, deck, on(engine))
    assert figures(result) == each[result.answer.slot]
    assert figures(result) == min(each.values(), key=lambda f: (f[0], -f[1], f[2]))


@given(SEEDS)
def test_narrow_beams_change_nothing_that_is_called_optimal(rng):
    race = fresh_trial(rng, 4)
    results = []
    for widths in ((1, 2, 5, 20, 100), (None,)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(search, "WIDTHS", widths)
            patch.setattr(one_pass, "_FIRST_CAPACITY", 8)
            results.append(plan_from(race))
    assert results[0].status is results[1].status
    assert figures(results[0]) == figures(results[1])


@pytest.mark.parametrize("engine", ENGINES)
def test_a_race_that_needs_a_dent_is_impossible_without_one(engine):
    course = load_course("start,straight saplings=0.2,1.2,2.2,3.2,4.2,finish")
    result = plan_race(course, DECK, on(engine), max_dents=0)
    assert (result.status, result.answer) == (Status.IMPOSSIBLE, None)
    assert "without a dent" in result.reason
    assert plan_race(course, DECK, on(engine), max_dents=1).answer.dents == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_a_race_that_only_the_cards_rule_out_is_impossible(engine):
    sled = {"at": "1/2.5", "dents": 4, "hand": (4,), "mat": (4, 4, 3)}
    race = race_of("start,straight,u-turn-left,finish", sled)
    assert brute_force(race, 5, 5) is None
    result = plan_from(race, on(engine))
    assert (result.status, result.engine) == (Status.IMPOSSIBLE, "search")


LONG = "start," + "straight,corner-left,straight,u-turn-right,corner-left,chasm," * 12 + "finish"


@pytest.mark.parametrize("by_the_system", [False, True])
def test_a_search_short_of_memory_stops_with_a_plan_and_a_bound(monkeypatch, by_the_system):
    def scarce_tree(capacity, figures, make=one_pass._empty_tree):
        if capacity > 1 << 15:
            raise MemoryError
        return make(capacity, figures)

    if by_the_system:
        monkeypatch.setattr(one_pass, "_empty_tree", scarce_tree)
    else:
        monkeypatch.setattr(one_pass, "MOST_STATES", 1 << 15)
    result = plan_race(load_course(LONG), DECK, slot=1)
    assert (result.status, result.reason) == (Status.FEASIBLE, "a proof would outgrow memory")
    assert 0.9 * result.answer.turns < result.bound <= result.answer.turns


@pytest.mark.parametrize("engine", ENGINES)
def test_a_stopped_search_claims_nothing(engine):
    stop = Event()
    stop.set()
    result = plan_race(load_course("nutcracker"), DECK, Settings(engine=engine, stop=stop))
    assert (result.status, result.reason) == (Status.UNKNOWN, "the search was stopped")


@pytest.mark.parametrize("course", [LONG, "start," + "straight," * 400 + "finish"], ids=len)
def test_the_model_refuses_a_long_course_and_points_to_the_search(course):
    with pytest.raises(InputError, match="use the search engine"):
        plan_race(load_course(course), DECK, on("cpsat"))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (record_of(slots=(1, 2)), "lone sled"),
        (record_of(reshuffles=((DECK,),)), "no given decks"),
        (record_of("start,finish").with_moves(Move(left=3, path="FFF")), "already over"),
    ],
)
def test_only_a_running_time_trial_can_be_planned(record, message):
    with pytest.raises(InputError, match=message):
        plan_from(record.replay())


@pytest.mark.parametrize(("card", "label"), [(3, "1/0.2"), (3, "1/0.3"), (9, "1/0.2")])
def test_the_referee_rejects_a_wrong_or_unfinished_plan(card, label):
    race = record_of(STRAIGHTS).start()
    trial, step = (
        TimeTrial((race,), 5),
        BareTurn(Move(left=card), race.course.space_named(label), 0),
    )
    with pytest.raises(EngineError):
        trial.check(trial.plan_of(0, [step]), Status.FEASIBLE)
