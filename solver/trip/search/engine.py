"""Ever wider sweeps, until one proves its answer."""

from functools import cache

from tabletop.puzzles.snapshots.components.card_lines import parse_cards
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.search.cost_to_go import MOST_ATTRACTIONS, with_table
from tabletop.solver.trip.search.encoding import Encoding
from tabletop.solver.trip.search.one_pass import TripPass, UnfinishedError
from tabletop.solver.trip.trip import Trip

_FIRST_WIDTH = 32
_FIRST_MOVES = 4_000
_GROWTH = 6
_WORK_BEFORE_A_TABLE = 150_000


def search(
    trip: Trip,
    progress: BestSoFar,
    budget: Budget,
    *,
    work: int | None = None,
    any_one: bool = False,
) -> None:
    """Improve `progress` until it is proved or the budget ends.

    It also ends after the first sweep past `work`, and with `any_one` once there is an itinerary.
    """
    encoding, width = Encoding(trip), _first_width(trip)
    wants_table = fits_a_table(trip)
    try:
        while not progress.proved and (work is None or budget.work < work):
            if any_one and progress.best is not None:
                return
            budget.report(progress.summary())
            if wants_table and budget.work > _WORK_BEFORE_A_TABLE:
                encoding, width, wants_table = with_table(trip, budget), _FIRST_WIDTH**2, False
            sweep = TripPass(encoding, width, progress.best, budget)
            progress.offer(sweep.run(), "search")
            if sweep.dropped_bound is None:
                progress.prove("search")
            else:
                progress.raise_bound(sweep.dropped_bound)
            width *= _GROWTH
    except UnfinishedError as error:
        progress.obstacle = str(error)
    except MemoryError:
        progress.obstacle = "the search ran out of memory"


def _first_width(trip: Trip) -> int:
    """Narrower for a large hand, whose many moves would put off the first answer."""
    moves = len(trip.attractions) * (len(trip.tickets) + 1) if trip.is_route else 1
    return max(1, min(_FIRST_WIDTH, _FIRST_MOVES // moves))


@cache
def warm_up(four_corners: bool) -> None:
    """Load the kernels and the map's tables, which is start-up rather than search."""
    cards = parse_cards(["attraction ME", "attraction VT", "train 2"])
    encoding = Encoding(Trip.route("NY", cards, four_corners=four_corners))
    TripPass(encoding, 1, None, Budget(Settings(time_limit=None))).run()


def fits_a_table(trip: Trip) -> bool:
    return trip.is_route and len(trip.attractions) <= MOST_ATTRACTIONS
