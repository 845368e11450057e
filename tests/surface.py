"""The public surface as text. After adding to it: python -m tests.surface > tests/surface.txt"""

import enum
import inspect
from functools import cache
from importlib import import_module

import click
import msgspec

from tabletop.cli.main import main

PUBLIC_MODULES = [
    f"tabletop.{name}"
    for name in [
        "puzzles",
        "puzzles.front_end",
        "puzzles.snap",
        "puzzles.snapshots",
        "puzzles.snow_tails",
        "puzzles.testing",
        "puzzles.testing.strategies",
        "solver",
        "solver.modeling",
        "solver.dragon",
        "solver.dragon.model",
        "solver.dragon.photo",
        "solver.trip",
        "solver.trip.model",
        "solver.sled",
        "solver.sled.model",
    ]
]

# The library makes these and users read them, so their constructors are not promised.
HANDED_OUT = [
    "Advice",
    "Assembly",
    "Attempt",
    "Cause",
    "Choice",
    "Fit",
    "FollowedGame",
    "NextPosition",
    "Question",
    "Remark",
    "SeenTile",
    "Session",
    "Traits",
    "Case",
    "Conformance",
    "Count",
    "Course",
    "CourseWarning",
    "Disagreement",
    "Doubt",
    "Dragon",
    "Estimate",
    "Game",
    "Generated",
    "HalfPicture",
    "Hint",
    "Itinerary",
    "Plan",
    "Progress",
    "Race",
    "RacePlan",
    "Reading",
    "Repair",
    "Simulation",
    "SledView",
    "TurnVariables",
    "Verdict",
    "WinRate",
]
# Members that other packages of ours use, and users should not.
INTERNAL = [
    "InputError.within",
    "Race.begun",
    "Race.lead_place",
    "Race.last_run",
    "Race.order",
    "Course.limit_between",
    "Course.standing",
    "Course.steps_to_go",
    "Course.sections",
    "Course.spec",
    "SledView.lead_place",
    "SledView.options",
    "SledView.options_with",
    "SledView.check",
    "SledView.kept",
]


def public_objects():
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def commands(command=main, name="tabletop"):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from commands(command.get_command(context, word), f"{name} {word}")


def signature(function):
    """Without annotations, whose spelling varies with the version of Python."""
    parameters = inspect.signature(function).parameters.values()
    return str(
        inspect.Signature([p.replace(annotation=p.empty) for p in parameters if p.name[0] != "_"])
    )


@cache
def samples():
    """A value of each class whose constructor sets attributes that the class does not show."""
    from tabletop.puzzles import IllegalMoveError, InputError
    from tabletop.puzzles.snap import parse_puzzle
    from tabletop.puzzles.snapshots import parse_cards
    from tabletop.puzzles.snow_tails import load_course, shuffled_deck, time_trial
    from tabletop.puzzles.testing import Coverage
    from tabletop.solver.dragon.model import DragonModel
    from tabletop.solver.sled.model import RaceModel
    from tabletop.solver.trip import Trip
    from tabletop.solver.trip.model import RouteModel, TurnModel

    trip = Trip.route("CA", parse_cards(["attraction NV"]))
    race = time_trial(load_course("start,finish"), shuffled_deck(0), 3).start()
    values = [
        InputError("cause"),
        IllegalMoveError("rule", "reason"),
        Coverage("snap"),
        DragonModel(parse_puzzle("A RRRR").puzzle),
        RouteModel(trip),
        TurnModel(trip, 1),
        RaceModel(race, 2),
    ]
    return {type(value): value for value in values}


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("tabletop.")]
    fields = set(getattr(kind, "__struct_fields__", getattr(kind, "__dataclass_fields__", ())))
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    names |= set(vars(samples()[kind])) if kind in samples() else set()
    names = names | fields if kind.__name__ in HANDED_OUT else names - fields
    return sorted(n for n in names if n[0] != "_" and f"{kind.__name__}.{n}" not in INTERNAL)


def library_lines():
    for name, value in public_objects():
        if isinstance(value, enum.EnumType):
            yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
        elif inspect.isclass(value):
            built = issubclass(value, msgspec.Struct) or inspect.isfunction(value.__init__)
            promised = built and value.__name__ not in HANDED_OUT
            yield f"class {name}{signature(value) if promised else ''}"
            for member in members(value):
                found = getattr(value, member, None)
                yield f"{name}.{member}{signature(found) if callable(found) else ''}"
        elif inspect.isfunction(value):
            yield f"{name}{signature(value)}"
        else:
            yield name


def command_lines():
    for name, command in commands():
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        yield " ".join([name, *(p.name.upper() + "?" * (not p.required) for p in arguments)])
        for option in command.params:
            if isinstance(option, click.Option):
                spellings = "/".join(option.opts + option.secondary_opts)
                yield f"{name} {spellings}{'' if option.is_flag else ' VALUE'}"


def lines():
    return [*library_lines(), *command_lines()]


if __name__ == "__main__":
    print("\n".join(lines()))
