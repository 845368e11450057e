"""Repair by CP-SAT: the rules, but with edges that may fail to match."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.model.constraints import (
    Constraints,
    OutOfTimeError,
    Showing,
    check_model_size,
)
from tabletop.solver.dragon.model.strategy import LEAN, enumerate_rules, guide
from tabletop.solver.dragon.repairing.candidates import RepairCandidates
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model

_CONFLICTS_FOR_A_FIRST_REPAIR = 3_000
_CONFLICTS_FOR_OTHERS = 30_000


def repair_with_cpsat(ledger: RepairCandidates, budget: Budget, list_all: bool) -> None:
    """Find some repair; then list the layouts with ever more mismatches, until it is settled."""
    check_model_size(ledger.puzzle, ledger.kinds)
    with suppress(OutOfTimeError):
        if not ledger.puzzle.whole_dragons:
            _find_some(ledger, budget)
        while not (ledger.proved or budget.exhausted):
            _offer_until(lambda: ledger.proved, ledger, budget)
        if not ledger.settled:
            limit = {} if list_all else {"max_number_of_conflicts": _CONFLICTS_FOR_OTHERS}
            _offer_until(lambda: ledger.settled, ledger, budget, **limit)


def _find_some(ledger: RepairCandidates, budget: Budget) -> None:
    rules = _LenientRules(ledger, budget)
    rules.model.minimize(rules.mismatches)
    limit = _CONFLICTS_FOR_A_FIRST_REPAIR + 100 * len(ledger.puzzle.tiles)
    status, solver = run_model(
        rules.model, budget, max_number_of_conflicts=limit, num_workers=1, **LEAN
    )
    if status in (Status.OPTIMAL, Status.FEASIBLE):
        ledger.offer(rules.layout(solver), ledger.fewest)


def _offer_until(
    done: Callable[[], bool], ledger: RepairCandidates, budget: Budget, **limit: int
) -> None:
    """Offer the layouts whose mismatches are within the bound."""
    allowance = ledger.bound
    rules = _LenientRules(ledger, budget)
    rules.model.add(rules.mismatches <= allowance)
    guide(rules, growing_square(ledger.puzzle, 0), Random(budget.settings.seed))

    def offer(layout: Layout) -> bool:
        ledger.offer(layout, allowance)
        return not done()

    if enumerate_rules(rules, budget, offer, **limit):
        ledger.offered_all(allowance)


class _LenientRules(Constraints):
    """Labels need not match. `mismatches` counts the edges where they do not."""

    def __init__(self, ledger: RepairCandidates, budget: Budget) -> None:
        self._misses: list[cp_model.IntVar] = []
        super().__init__(ledger.puzzle, ledger.kinds, budget)
        among_givens = len(ledger.editor.mismatches(ledger.puzzle.given))
        self.mismatches = cp_model.LinearExpr.sum(
            [*self._misses, self.model.new_constant(among_givens)]
        )

    def _may_lie(self, tile: Tile, wanted: list[tuple[int, str]]) -> bool:
        return True

    def _match_labels(self) -> None:
        shows = {face: self._label_literals(options) for face, options in self.showing().items()}
        for (a, b), here in shows.items():
            if (a, b) in self.wanted:
                self._count_miss([(True, here.get(self.wanted[a, b], False))])
            elif a < b and (there := shows.get((b, a))) is not None:
                pairs = [(own, there.get(self.mate(label), False)) for label, own in here.items()]
                pairs += [(own, here.get(self.mate(label), False)) for label, own in there.items()]
                self._count_miss(pairs)

    def _label_literals(self, options: Showing) -> dict[str, cp_model.IntVar]:
        shows = {label: self.model.new_bool_var("") for label in options}
        self._choose(list(shows.values()), 1, exactly=True)
        for label, literal in shows.items():
            self._choose([~literal, *options[label]], 1, exactly=True)
        return shows

    def _count_miss(self, pairs: Sequence[tuple[cp_model.LiteralT, cp_model.LiteralT]]) -> None:
        """Each pair is a label on one side, and its mate on the other."""
        miss = self.model.new_bool_var("")
        self._misses.append(miss)
        for label, mate in pairs:
            self.model.add_bool_or([mate, miss]).only_enforce_if(label)
            self.model.add_bool_or([~miss]).only_enforce_if([label, mate])
