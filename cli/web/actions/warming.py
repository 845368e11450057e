"""What a worker does before its first job, so that none waits for imports or compiling."""

from collections.abc import Callable
from importlib import import_module

from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import Fields


def warm(step: str, _job: Job) -> Fields:
    STEPS[step]()
    return {}


def _solvers() -> None:
    from tabletop.solver import warm_up

    warm_up()


def _photo_reader() -> None:
    for library in ("cv2", "PIL.Image", "scipy.optimize", "tabletop.solver.dragon.photo"):
        import_module(library)


STEPS: dict[str, Callable[[], None]] = {"solvers": _solvers, "photo reader": _photo_reader}
