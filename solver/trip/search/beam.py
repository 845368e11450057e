"""Complete anytime beam search: ever wider passes, until one proves its answer."""

from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.search.encoding import Encoding
from tabletop.solver.trip.search.one_pass import TripPass
from tabletop.solver.trip.search.steps import Order
from tabletop.solver.trip.trip import Trip

_FIRST_WIDTH = 32
_FIRST_MOVES = 4_000
_GROWTH = 6
_WORK_BEFORE_A_TABLE = 150_000
_FEWEST_CARDS_FOR_A_TABLE = 13
"""With fewer cards, a pass that keeps every set costs less than pricing the tickets."""
_MOST_ATTRACTIONS_FOR_A_TABLE = 21
"""The table takes 128 bytes for each set of attractions."""


class BeamSearch:
    """The compiled search of one trip. It keeps its tables from one run to the next."""

    def __init__(self, trip: Trip) -> None:
        self._trip = trip
        self._encoding = Encoding(trip)
        cards = len(trip.attractions) + len(trip.tickets)
        self._wants_table = fits_a_table(trip) and cards >= _FEWEST_CARDS_FOR_A_TABLE

    def run(
        self, order: Order, progress: BestSoFar, budget: Budget, work: int | None, any_one: bool
    ) -> None:
        """Improve `progress` until it is proved. Raises `UnfinishedError` if the budget ends.

        It also ends after the first pass past `work`, and with `any_one` once there is an answer.
        """
        encoding, width = self._encoding.ordered(order), _first_width(self._trip)
        while not progress.proved and (work is None or budget.work < work):
            if any_one and progress.best is not None:
                return
            progress.report(budget)
            if self._wants_table and budget.work > _WORK_BEFORE_A_TABLE:
                with start_up:
                    from tabletop.solver.trip.search.cost_to_go import with_table
                self._encoding, self._wants_table = with_table(self._trip, budget), False
                encoding, width = self._encoding.ordered(order), _FIRST_WIDTH**2
            one_pass = TripPass(encoding, width, progress.to_beat, budget)
            progress.offer(one_pass.run())
            if one_pass.dropped_bound is None:
                progress.prove()
            else:
                progress.raise_bound(one_pass.dropped_bound)
            width *= _GROWTH


def fits_a_table(trip: Trip) -> bool:
    return trip.is_route and len(trip.attractions) <= _MOST_ATTRACTIONS_FOR_A_TABLE


def _first_width(trip: Trip) -> int:
    """Narrower for a large hand, whose many moves would put off the first answer."""
    moves = len(trip.attractions) * (len(trip.tickets) + 1) if trip.is_route else 1
    return max(1, min(_FIRST_WIDTH, _FIRST_MOVES // moves))
