"""How fast both Snow Tails engines prove their plans.

python -m benchmarks.sled_plans [search] [long] [engines] [model] [horizon] [--release PYTHON]
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tabletop.puzzles.snow_tails import course_names, load_course, shuffled_deck, time_trial
from tabletop.solver.settings import Settings
from tabletop.solver.sled import plan_race

CASES = Path(__file__).parent.parent / "tests" / "cases" / "sled-plans.jsonl"
PARTS = ["search", "long", "engines", "model", "horizon"]


def timed(course, deck, engine="search", time_limit=60.0, **terms):
    started = time.process_time()
    settings = Settings(engine=engine, workers=1, time_limit=time_limit)
    result = plan_race(course, deck, settings, **terms)
    return result, time.process_time() - started


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def peak_memory():
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"


def built_in_courses(decks):
    """Slots, places, caps on dents and kept cards take turns from deck to deck."""
    print_header("course", "proved", "median s", "worst s", "most states", "peak memory")
    for name in course_names():
        runs = [
            timed(
                load_course(name),
                shuffled_deck(seed),
                slot=seed % 5 + 1,
                place=(1, 1, 3, 5)[seed % 4],
                max_dents=(5, 5, 5, 5, 2, 1, 0)[seed % 7],
                keep_dog_cards=seed % 3 == 2,
            )
            for seed in range(decks)
        ]
        proved = sum(result.status in ("optimal", "impossible") for result, _ in runs)
        seconds = [spent for _, spent in runs]
        times = f"{statistics.median(seconds):.3f}", f"{max(seconds):.3f}"
        states = max(result.work for result, _ in runs)
        print_row(name, f"{proved}/{decks}", *times, f"{states:,}", peak_memory())


def long_courses(names, time_limit):
    print_header("ten times", "status", "turns", "bound", "s", "peak memory")
    for name in names:
        middle = [section.name for section in load_course(name).sections[1:-1]]
        course = load_course(",".join(["start", *middle * 10, "finish"]))
        result, seconds = timed(course, shuffled_deck(0), time_limit=time_limit, slot=1)
        found = result.status, result.answer.turns, result.bound
        print_row(name, *found, f"{seconds:.1f}", peak_memory())


def both_engines(cases, time_limit):
    print_header("case", "best", "search s", "CP-SAT", "found", "CP-SAT s", "ratio")
    for case in cases:
        name = case["course"] if isinstance(case["course"], str) else ",".join(case["course"])
        terms = {key: case[key] for key in ("slot", "place", "max_dents")}
        row, times = [name.removeprefix("start,").removesuffix(",finish")], []
        for engine in ("search", "cpsat"):
            result, seconds = timed(load_course(name), case["deck"], engine, time_limit, **terms)
            plan = result.answer
            figures = f"{plan.turns}, {plan.past_line}, {plan.dents}" if plan else "none"
            row += [*[result.status] * (engine == "cpsat"), figures, f"{seconds:.3f}"]
            times.append(seconds)
        print_row(*row, f"{times[1] / times[0]:.0f}")


def whole_command(python, course, seed, engine):
    """The command's JSON and its wall time, on two workers and with every slot open."""
    words = ["sled", "plan", course, "--shuffle", str(seed), "--engine", engine, "--workers", "2"]
    started = time.monotonic()
    done = subprocess.run(
        [python, "-m", "tabletop.cli", *words, "--json"], capture_output=True, check=False
    )
    return json.loads(done.stdout), time.monotonic() - started


def figures_in(fields):
    return ", ".join(str(fields.get(key, "-")) for key in ("turns", "past_line", "dents"))


def model_alone(courses, seeds, release):
    pythons = [sys.executable, *filter(None, [release])]
    columns = ["CP-SAT", "found", "s", "the release's", "found", "s"][: 3 * len(pythons)]
    print_header("course", "deck", "search", *columns)
    for course in courses:
        for seed in seeds:
            row = [figures_in(whole_command(sys.executable, course, seed, "search")[0])]
            for python in pythons:
                fields, seconds = whole_command(python, course, seed, "cpsat")
                row += [fields["status"], figures_in(fields), f"{seconds:.1f}"]
            print_row(course, seed, *row)


def loose_horizons(horizons, time_limit):
    from tabletop.solver.sled.model import RaceModel

    sizes = "variables", "constraints", "build s"
    print_header("horizon", *sizes, "status", "found", "solve s", "peak memory")
    start = time_trial(load_course("nutcracker"), shuffled_deck(0), 3).start()
    for horizon in horizons:
        started = time.monotonic()
        race = RaceModel(start, horizon)
        built = time.monotonic() - started
        result = race.solve(Settings(workers=2, time_limit=time_limit))
        size = (
            f"{len(each):,}" for each in (race.model.proto.variables, race.model.proto.constraints)
        )
        found = result.status, figures_in(result.to_json()), f"{result.seconds:.1f}"
        print_row(horizon, *size, f"{built:.1f}", *found, peak_memory())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--quick", action="store_true", help="a few decks and short courses")
    parser.add_argument("--release", help="a Python that has the release installed, for `model`")
    parser.add_argument("--decks", nargs="+", type=int, default=range(10), help="for `model`")
    parser.add_argument("--courses", nargs="+", default=["nutcracker"], help="for `model`")
    options = parser.parse_args()
    quick, parts = options.quick, options.parts
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    short = [case for case in cases if isinstance(case["course"], list)]
    nutcracker = [case for case in cases if case["course"] == "nutcracker"]

    warm_up = load_course("start,straight,straight,corner-left,finish"), shuffled_deck(0)
    timed(*warm_up)
    if "search" in parts:
        built_in_courses(2 if quick else 60)
    if "long" in parts:
        long_courses(["nutcracker"] if quick else ["nutcracker", "the-riddler"], 1 if quick else 60)
    if "engines" in parts:
        timed(*warm_up, "cpsat")
        both_engines(short[:3] if quick else short + nutcracker, 60)
    if "model" in parts:
        model_alone(options.courses, options.decks[: 1 if quick else None], options.release)
    if "horizon" in parts:
        loose_horizons([10] if quick else [12, 25], 60)


if __name__ == "__main__":
    main()
