"""What is best. Here is what all games share; each game's exact solvers have their own package."""

from tabletop.puzzles.version import __version__
from tabletop.solver.play.advice import Advice, advise
from tabletop.solver.play.bots import BOTS, bot_move
from tabletop.solver.play.own_bots import BotError, is_bot_path, load_bot
from tabletop.solver.play.session import Session
from tabletop.solver.play.simulation import simulate
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.play.win_rates import Simulation, WinRate
from tabletop.solver.progress import Progress
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.settings import Settings
from tabletop.solver.warming import warm_up

__all__ = [
    "BOTS",
    "Advice",
    "BotError",
    "EngineError",
    "Progress",
    "Result",
    "Session",
    "Settings",
    "Simulation",
    "Status",
    "Suggestion",
    "WinRate",
    "__version__",
    "advise",
    "bot_move",
    "is_bot_path",
    "load_bot",
    "simulate",
    "warm_up",
]
