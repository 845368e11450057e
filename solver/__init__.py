"""What is best. Here is what all games share; each game's exact solvers have their own package."""

from tabletop.puzzles.version import __version__
from tabletop.solver.play.advice import advise
from tabletop.solver.play.bots import BOTS, bot_move
from tabletop.solver.play.simulation import Simulation, WinRate, simulate
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.progress import Progress
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.settings import Settings

__all__ = [
    "BOTS",
    "EngineError",
    "Progress",
    "Result",
    "Settings",
    "Simulation",
    "Status",
    "Suggestion",
    "WinRate",
    "__version__",
    "advise",
    "bot_move",
    "simulate",
]
