"""Small jobs that make a worker import the solvers, and compile or load their kernels."""

from importlib import import_module

from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import Fields
from tabletop.puzzles import FollowedGame, load_material
from tabletop.puzzles.snap import Puzzle
from tabletop.puzzles.snow_tails import parse_course, shuffled_deck
from tabletop.solver import Settings


def warm(step: str, _job: Job) -> Fields:
    STEPS[step](Settings(workers=1))
    return {}


def _tiles(settings: Settings) -> None:
    from tabletop.solver.dragon import solve

    solve(Puzzle(load_material("dragon-parade"), 9, 8), settings)


def _trips(settings: Settings) -> None:
    from tabletop.solver.trip import Trip, solve

    cards = load_material("snapshots").cards
    solve(Trip.route("CA", cards[:9]), settings, top=2)


def _races(settings: Settings) -> None:
    from tabletop.solver import advise
    from tabletop.solver.sled import plan_race

    course = parse_course("start\nstraight\nfinish")
    plan_race(course, shuffled_deck(), settings)
    if view := FollowedGame.new("snow-tails", material=course).enter("1").enter("1 2 3 4 5").view:
        advise(view, settings)


def _photos(_settings: Settings) -> None:
    for library in ("cv2", "PIL.Image", "scipy.optimize", "tabletop.solver.dragon.photo"):
        import_module(library)


STEPS = {"tiles": _tiles, "trips": _trips, "races": _races, "photos": _photos}
