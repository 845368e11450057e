"""What is best. Here is what all games share; each game's exact solvers have their own package."""

from tabletop.solver.advice import advise
from tabletop.solver.bots import BOTS, bot_move
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.settings import Settings
from tabletop.solver.simulation import Simulation, WinRate, simulate
from tabletop.solver.suggestion import Suggestion

__all__ = [
    "BOTS",
    "EngineError",
    "Result",
    "Settings",
    "Simulation",
    "Status",
    "Suggestion",
    "WinRate",
    "advise",
    "bot_move",
    "simulate",
]
