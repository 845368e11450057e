"""What a move is worth in each table game: what it gains now, and what it leaves to whom.

Values are in the game's own score, as a lead over the average of the other players.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from math import comb
from typing import Generic, NamedTuple, TypeVar

from tabletop.puzzles.snap.rules.double_snap import (
    DoubleSnapView,
    earns_gift,
    goes_again,
    spoiled_dragons,
)
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.parade import ParadeView
from tabletop.puzzles.snap.rules.snap import SnapView, points_for
from tabletop.puzzles.snap.rules.table import Laying, Table
from tabletop.puzzles.snap.rules.turns import TableView
from tabletop.puzzles.words import counted
from tabletop.solver.snap_advice.openings import Opening, Openings, best_by_tile, cells_of

ViewT = TypeVar("ViewT", bound=TableView)

_FOLLOW_UP = 0.7
"""The share of a chance for one's next turn that counts, when no opponent can take it."""
_NEXT_DRAW = 0.5
"""The same for the tile that one draws, whose chances the opponents may also take."""
_KEPT_TIGER = 0.9
"""The same for a tiger, which needs only one of many blank edges to stay free."""
_TIGER_GROWTH = 0.4
"""Points that a tiger gains for each turn that it can wait, as dragons are completed."""
_TIGER_PATIENCE = 10
_PARADE_TURNS = 2.0
"""How many turns' worth of chances an opening in Dragon Parade stands for."""


class Prospects(NamedTuple):
    """What the table that a move leaves is expected to bring over the next round."""

    value: float
    threat: float
    """What it offers the opponents: points in Snap, and otherwise their chance of a gain."""
    reasons: list[str]
    """What the move gains and denies, a phrase each."""


class Judge(ABC, Generic[ViewT]):
    safer_price = 0.15
    """The most advantage that a safer choice may cost."""
    safer_relief = 0.1
    """The least by which it must lower the threat."""

    def __init__(self, view: ViewT) -> None:
        self.view = view
        self._rivals = len(view.players) - 1
        self._unseen = {tile.name for tile in view.unseen}

    @abstractmethod
    def gain(self, laying: Laying, move: TableMove) -> float:
        """What the move earns at once."""

    @abstractmethod
    def prospects(self, laying: Laying, move: TableMove) -> Prospects:
        """What the move leaves to whom."""

    def _mean_gain(self, openings: Iterable[Opening]) -> float:
        """Of a tile that is drawn from the unseen ones, and laid where it gains most."""
        best = best_by_tile(each for each in openings if each.tile in self._unseen)
        return sum(opening.gain for opening in best.values()) / max(1, len(self._unseen))

    def _chance(self, openings: Iterable[Opening]) -> float:
        """The chance that a tile drawn from the unseen ones gains anything."""
        return len({each.tile for each in openings} & self._unseen) / max(1, len(self._unseen))


class SnapJudge(Judge[SnapView]):
    safer_price = 0.5
    safer_relief = 0.5

    def gain(self, laying: Laying, move: TableMove) -> float:
        return points_for(self.view.table, laying)

    def prospects(self, laying: Laying, move: TableMove) -> Prospects:
        view = self.view
        openings = self._openings.after(laying, view.table.after(laying))
        best = best_by_tile(openings)
        threat = self._best_reply(best.values())
        value = -threat / self._rivals
        kept = [tile for tile in view.hand if tile is not laying.tile]
        chances = [best[tile.name] for tile in kept if tile.name in best and not tile.tiger]
        worth = {chance: self._if_left(chance, openings) for chance in chances}
        value += _FOLLOW_UP * max(worth.values(), default=0)
        value += sum(self._tiger_worth(best.get(tile.name)) for tile in kept if tile.tiger)
        if view.stack_size > (self._rivals if view.options.draw_one else 0):
            value += _NEXT_DRAW * self._mean_gain(openings)

        points = points_for(view.table, laying)
        reasons = [f"scores {counted(points, 'point')}"] if points else []
        if worth:
            follow_up = max(worth, key=worth.__getitem__)
            reasons.append(
                f"leaves {counted(int(follow_up.gain), 'point')} for your {follow_up.tile}"
            )
        if any(tile.tiger for tile in kept):
            reasons.append("keeps a tiger for later")
        reply = _change(self._threat_now, threat, "{:.1f}")
        reasons.append(f"an opponent's best reply is expected to score {reply}")
        return Prospects(value, threat, reasons)

    def _best_reply(self, best: Iterable[Opening]) -> float:
        """The expected points of the best tile that the opponents hold."""
        replies = [opening.gain for opening in best if opening.tile in self._unseen]
        return expected_best(replies, len(self._unseen), self._held_by_rivals)

    @cached_property
    def _threat_now(self) -> float:
        return self._best_reply(best_by_tile(self._openings.now).values())

    @cached_property
    def _openings(self) -> Openings:
        return Openings(self.view.table, self.view.hand + self.view.unseen, points_for)

    @cached_property
    def _held_by_rivals(self) -> int:
        view = self.view
        if view.options.draw_one:
            return min(self._rivals, view.stack_size)
        return sum(view.hand_sizes) - view.hand_sizes[view.seat]

    def _if_left(self, chance: Opening, openings: Sequence[Opening]) -> float:
        """A chance's gain, times the odds that no opponent can score on its cells first."""
        cells = cells_of(chance.site)
        takers = {each.tile for each in openings if cells & cells_of(each.site)} & self._unseen
        return chance.gain * none_drawn(len(takers), len(self._unseen), self._held_by_rivals)

    def _tiger_worth(self, best: Opening | None) -> float:
        """Every tile is played in the end, so a tiger that is kept scores later, and more."""
        turns_to_wait = min(_TIGER_PATIENCE, self.view.stack_size / len(self.view.players))
        return (_KEPT_TIGER * best.gain if best else 0) + _TIGER_GROWTH * turns_to_wait


class DoubleSnapJudge(Judge[DoubleSnapView]):
    def gain(self, laying: Laying, move: TableMove) -> float:
        left = self.view.tiles_left
        if self._wins(move):
            return float(sum(left))
        gain = float(goes_again(laying, self.view.options))
        if move.give_to is not None:
            # A tile sets the leader back most.
            gain += 1 + min(left[: self.view.seat] + left[self.view.seat + 1 :]) / (
                left[move.give_to] * self._rivals
            )
        return gain

    def prospects(self, laying: Laying, move: TableMove) -> Prospects:
        if self._wins(move):
            return Prospects(0, 0, ["it leaves you with no tiles, which wins"])
        openings = self._openings.after(laying, self.view.table.after(laying))
        next_tile, chance = self._mean_gain(openings), self._chance(openings)
        reasons = [] if move.give_to is None else ["gets rid of a second tile"]
        if goes_again(laying, self.view.options):
            reasons.append(f"you go again, with a {chance:.0%} chance of another turn or a gift")
            return Prospects(next_tile, 0, reasons)
        threat = _change(self._chance(self._openings.now), chance, "{:.0%}")
        reasons.append(f"the next player's chance of another turn or a gift is {threat}")
        return Prospects(-next_tile / self._rivals, chance, reasons)

    def _wins(self, move: TableMove) -> bool:
        return self.view.tiles_left[self.view.seat] == 1 + (move.give_to is not None)

    @cached_property
    def _openings(self) -> Openings:
        return Openings(self.view.table, self.view.unseen, self._lead, multiple_snaps=True)

    def _lead(self, table: Table, laying: Laying) -> float:
        options = self.view.options
        if spoiled_dragons(laying.dragons, options):
            return 0
        return goes_again(laying, options) + earns_gift(laying, options) * (1 + 1 / self._rivals)


class ParadeJudge(Judge[ParadeView]):
    def gain(self, laying: Laying, move: TableMove) -> float:
        return self._lead(self.view.seat, self.view.table, laying)

    def prospects(self, laying: Laying, move: TableMove) -> Prospects:
        view = self.view
        table = view.table.after(laying)
        first = view.seat + (not laying.tile.tiger)
        value = own = threat = threat_now = 0.0
        for wait in range(len(view.players)):
            seat = (first + wait) % len(view.players)
            turns = len(range(wait, len(view.unseen), len(view.players)))
            openings = self._openings[seat].after(laying, table)
            weight = 1 if seat == view.seat else -1 / self._rivals
            value += weight * self._mean_gain(openings) * min(turns, _PARADE_TURNS)
            if turns and seat == view.seat:
                own = self._chance(openings)
            elif turns:
                threat = max(threat, self._chance(openings))
                threat_now = max(threat_now, self._chance(self._openings[seat].now))

        colors = [dragon.color for dragon in laying.completed(heads_only=view.options.heads_only)]
        mine = colors.count(view.colors[view.seat])
        theirs = sum(color in view.colors for color in colors) - mine
        reasons = [f"completes {counted(mine, 'dragon')} of yours"] if mine else []
        if theirs:
            reasons.append(f"completes {counted(theirs, 'dragon')} for an opponent")
        if own:
            reasons.append(f"your next tile has a {own:.0%} chance to complete a dragon")
        denied = _change(threat_now, threat, "{:.0%}")
        reasons.append(f"an opponent's chance to complete a dragon is {denied}")
        return Prospects(value, threat, reasons)

    @cached_property
    def _openings(self) -> list[Openings]:
        view = self.view
        seats = range(len(view.players))
        return [Openings(view.table, view.unseen, partial(self._lead, seat)) for seat in seats]

    def _lead(self, seat: int, table: Table, laying: Laying) -> float:
        colors = self.view.colors
        completed = laying.completed(heads_only=self.view.options.heads_only)
        owned = [dragon.color for dragon in completed if dragon.color in colors]
        return sum(1 if color == colors[seat] else -1 / self._rivals for color in owned)


def _change(before: float, after: float, form: str) -> str:
    """Such as "0.4, down from 1.6"."""
    old, new = form.format(before), form.format(after)
    return new if old == new else f"{new}, {'down' if after < before else 'up'} from {old}"


def none_drawn(marked: int, total: int, drawn: int) -> float:
    """The odds that none of `marked` tiles is among `drawn` out of `total`."""
    return comb(total - marked, drawn) / comb(total, drawn)


def expected_best(gains: Iterable[float], total: int, drawn: int) -> float:
    """The expected highest gain among `drawn` out of `total` tiles, of which the rest gain 0."""
    return sum(
        gain * (none_drawn(better, total, drawn) - none_drawn(better + 1, total, drawn))
        for better, gain in enumerate(sorted(gains, reverse=True))
    )
