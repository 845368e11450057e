"""A time trial within a horizon as a CP-SAT model: the rules turn by turn, and the objective."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.components.pieces import RUN_OUT_ROWS
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.solver.result import EngineError, ModelTooLargeError
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.sled.model import rules
from tabletop.solver.sled.model.deck import DeckVariables
from tabletop.solver.sled.model.relaxation import ROW_WEIGHT, TURN_WEIGHT, Relaxation, race_cost
from tabletop.solver.sled.model.rides import GEARS
from tabletop.solver.sled.model.variables import Flag, Turn, first_moment, value_of
from tabletop.solver.sled.model.windows import CostCuts, Window, windows
from tabletop.solver.sled.plan import Plan
from tabletop.solver.sled.trial import BareTurn, TimeTrial

MAX_HORIZON = 40
MAX_RIDES = 1_500_000
MAX_SPACES = 3_000
_MOST_WORKERS = 8
"""Each holds its own copy of the model."""

PARAMETERS: dict[str, Any] = {
    # The model is nearly all clauses, already pruned. Presolve and the LP cost more than they save.
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}

Values = cp_model.CpSolver | cp_model.CpSolverSolutionCallback


@dataclass(frozen=True)
class Formulation:
    """The variables from which a solution is read."""

    trial: TimeTrial
    slots: Sequence[Flag]
    turns: Sequence[Turn]
    cost: cp_model.IntVar

    def plan(self, values: Values) -> Plan:
        start = next(index for index, chosen in enumerate(self.slots) if values.value(chosen))
        played = (turn for turn in self.turns if values.value(turn.racing))
        plan = self.trial.plan_of(start, [_step(turn, values) for turn in played])
        if race_cost(plan.turns, plan.past_line, plan.dents) != values.value(self.cost):
            raise EngineError("the referee scores a plan differently from the model")
        return plan


def portfolio(workers: int, *, own_objective: bool = True) -> dict[str, Any]:
    """How CP-SAT's workers search. Local search suits this model less than a complete one.

    With the model's own objective, one worker raises the lower bound step by step, since the
    cost cuts prune most under a low cost.
    """
    if workers == 1:
        return {"use_objective_lb_search": own_objective}
    workers = min(workers, _MOST_WORKERS)
    subsolvers = [*["objective_lb_search_no_lp"] * own_objective, "no_lp", "quick_restart_no_lp"]
    mix = {"subsolvers": subsolvers[:workers], "use_lns": False}
    return mix | {"num_workers": workers, "num_full_subsolvers": workers}


def check_size(trial: TimeTrial, horizon: int = 1) -> None:
    """Refuse at once what is sure to be too large."""
    course = trial.starts[0].course
    spaces = [race.sleds[0].space or 0 for race in trial.starts]
    steps = min(course.steps_to_go[space] or 0 for space in spaces)
    longest_move = max(GEARS).speed + trial.starts[0].lead_place
    too_far = steps > MAX_HORIZON * longest_move or course.line - min(spaces) > MAX_SPACES
    if too_far or horizon > MAX_HORIZON:
        raise _too_large()


def formulate(
    model: cp_model.CpModel, relaxation: Relaxation, horizon: int, budget: Budget
) -> Formulation | None:
    """Fill an empty model. None if the budget runs out first."""
    trial, race = relaxation.trial, relaxation.trial.starts[0]
    labels = [race.course.spaces[start.sleds[0].space or 0].label for start in trial.starts]
    slots = [model.new_bool_var(f"starts_on={label}") for label in labels]
    rules.sled_slot(model, slots)
    starts = [(chosen, start.sleds[0]) for chosen, start in zip(slots, trial.starts, strict=True)]
    moment, deck = first_moment(model, starts), DeckVariables(starts)
    cost = model.new_int_var(TURN_WEIGHT, (horizon + 1) * TURN_WEIGHT - 1, "cost")
    cuts = CostCuts(model, relaxation, cost, horizon)
    turns = []
    for number, window in enumerate(_windows_within_limits(relaxation, horizon), 1):
        if budget.exhausted:
            return None
        rides = [ride for rides in window.values() for ride in rides]
        turn = Turn(model, race.course, number, moment, rides)
        rules.sled_card(turn)
        rules.sled_value(turn)
        rules.sled_path(turn, window)
        rules.sled_bonus(turn, first_round=race.round == number == 1)
        rules.dents(turn)
        rules.sled_discard(turn, deck.draw(turn))
        cuts.add(turn, window)
        turns.append(turn)
        moment = turn.after
    model.add(moment.racing == 0)
    model.add(sum(moment.dented) <= trial.max_dents)
    model.add(cost >= min(relaxation.least_cost, (horizon + 1) * TURN_WEIGHT))
    _minimize(model, cost, trial, turns)
    return Formulation(trial, slots, turns, cost)


def _minimize(
    model: cp_model.CpModel, cost: cp_model.IntVar, trial: TimeTrial, turns: Sequence[Turn]
) -> None:
    """The three levels are weighted into one number, so that one proof settles them all."""
    course = trial.starts[0].course
    past_line = model.new_int_var(1, RUN_OUT_ROWS, "past_line")
    for turn in turns:
        for space, ends in turn.end.items():
            if rows := course.past_line(space):
                model.add(past_line == rows).only_enforce_if(ends)
    played, dents = sum(turn.racing for turn in turns), sum(turns[-1].after.dented)
    model.add(cost == race_cost(0, 0, 0) + TURN_WEIGHT * played - ROW_WEIGHT * past_line + dents)
    model.minimize(cost)


def _windows_within_limits(relaxation: Relaxation, horizon: int) -> list[Window]:
    check_size(relaxation.trial, horizon)
    found, rides = [], 0
    for window in windows(relaxation, horizon):
        found.append(window)
        rides += sum(map(len, window.values()))
        if rides > MAX_RIDES:
            raise _too_large()
    return found


def _too_large() -> ModelTooLargeError:
    limits = f"{MAX_HORIZON} turns, {MAX_SPACES:,} spaces and {MAX_RIDES:,} possible moves"
    return ModelTooLargeError(f"it takes up to {limits}")


def _step(turn: Turn, values: Values) -> BareTurn:
    left, right, brake = (values.value(value_of(put)) or None for put in turn.put.values())
    discard = tuple(v for v in VALUES for _ in range(values.value(turn.discards[v])))
    space = next(space for space, ends in turn.end.items() if values.value(ends))
    dents, bonus = values.value(sum(turn.after.dented)), bool(values.value(turn.bonus))
    return BareTurn(Move(left, right, brake, discard=discard), space, dents, bonus)
