"""A race: whose turn it is, the rounds, and the finish."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import Outcome, State
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.puzzles.snow_tails.rules.turn import cards_to_draw, dents_as_turn_begins
from tabletop.puzzles.snow_tails.rules.view import RivalSled, Round, SledView
from tabletop.puzzles.snow_tails.rules.wording import ORDINALS, move_in_words
from tabletop.puzzles.words import counted

SEASON_POINTS = (5, 3, 2, 1, 0)
FINISHED = "finished"
ALL_WRECKED = "all-wrecked"


@dataclass(frozen=True, kw_only=True, repr=False)
class Race(State[Move]):
    """One moment of a Snow Tails race. `Record.start` gives the first."""

    _move_type = Move
    players: tuple[str, ...]
    course: Course
    sleds: tuple[Sled, ...]
    felled: frozenset[int] = frozenset()
    lead_place: int = 1
    """The place of the leader, which only a time trial sets."""
    round: int = 0
    order: tuple[int, ...] = ()
    """The players who were running when this round began, leader first."""
    waiting: tuple[int, ...] = ()
    """Those of them who have yet to move."""
    finishers: tuple[int, ...] = ()
    """Those who have finished and left the track, winner first."""
    events: tuple[str, ...] = field(default=(), compare=False)
    last_run: Run | None = field(default=None, compare=False)
    """How the sled moved in the move that led here."""

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def scores(self) -> tuple[int, ...]:
        """Rulebook, "Racing Season"."""
        points = dict(zip(self.finishers, SEASON_POINTS, strict=False))
        return tuple(points.get(player, 0) for player in range(len(self.players)))

    @property
    def outcome(self) -> Outcome | None:
        if self.waiting:
            return None
        if not self.finishers:
            return Outcome(ALL_WRECKED, (), "every sled is wrecked")
        return Outcome(FINISHED, self.finishers[:1], "no sled is still running")

    def place(self, player: int) -> int | None:
        """A sled's place in this round, or at the finish; None if it was wrecked before.

        Ruling: places are fixed when the round begins, and finished sleds count as ahead.
        """
        ranking = self.finishers + self.order
        return ranking.index(player) + self.lead_place if player in ranking else None

    def view(self, player: int) -> SledView:
        sled = self.sleds[player]
        others = (self.sleds[other].space for other in self.order if other != player)
        return SledView(
            course=self.course,
            space=sled.space,
            mat=sled.mat,
            dents=sled.dents,
            hand=sled.hand,
            used=sled.used,
            kept=sled.kept,
            place=self.place(player) or self.lead_place,
            first_round=self.round == 1,
            rivals=frozenset(space for space in others if space is not None),
            felled=self.felled,
            name=self.players[player],
            seat=player,
            others=tuple(
                RivalSled(seat, self.players[seat], s.space, s.mat, s.dents, len(s.hand))
                for seat, s in enumerate(self.sleds)
                if seat != player
            ),
            round=Round(self.round, self.order, self.waiting, self.finishers),
        )

    def legal_moves(self) -> list[Move]:
        if self.to_move is None:
            return []
        options = self.view(self.to_move).options()
        if any(sled.given_decks and len(sled.deck) < HAND_SIZE for sled in self.sleds):
            return [move for move, run in options if self._fits_given_decks(move, run)]
        return [move for move, _ in options]

    def canonical(self, move: Move) -> Move:
        return move if self.to_move is None else self.view(self.to_move).canonical(move)

    def summary(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "waiting": list(self.waiting),
            "finishers": list(self.finishers),
            "felled": [self.course.spaces[space].label for space in sorted(self.felled)],
            "sleds": [
                {
                    "space": None if sled.space is None else self.course.spaces[sled.space].label,
                    "dents": sled.dents,
                    "hand": list(sled.hand),
                    **sled.mat._asdict(),
                    "place": None if sled.space is None else self.place(player),
                    "deck": list(sled.deck),
                    "used": list(sled.used),
                }
                for player, sled in enumerate(self.sleds)
            ],
        }

    def begun(self) -> "Race":
        """With the next sled ready to move, after whatever happens by itself before that."""
        race = self if self.waiting else self._next_round()
        if race.to_move is None or race.sleds[race.to_move].hand:
            return race
        return race._empty_handed(race.to_move).begun()

    def _after(self, move: Move) -> "Race":
        return self._made(move, self.view(self.waiting[0]).check(move))

    def _made(self, move: Move, run: Run) -> "Race":
        player = self.waiting[0]
        sled = self.sleds[player].moved(move, run)
        race = replace(
            self,
            felled=self.felled.union(run.felled),
            waiting=self.waiting[1:],
            events=(),
            last_run=run,
        )
        deed = f"plays {move_in_words(self.course, move, run)}"
        drawn = sled.refilled() if cards_to_draw(len(sled.hand), run) else sled
        return race._with(player, drawn, deed).begun()

    def _fits_given_decks(self, move: Move, run: Run) -> bool:
        try:
            self._made(move, run)
        except IllegalMoveError:
            return False
        return True

    def _empty_handed(self, player: int) -> "Race":
        sled = replace(self.sleds[player], dents=dents_as_turn_begins(self.sleds[player].dents, 0))
        if sled.dents < WRECKING_DENTS:
            return self._with(player, sled.refilled(), "has no cards, takes a dent and draws")
        wreck = replace(sled, space=None)
        race = self._with(player, wreck, "has no cards, takes a fifth dent and is wrecked")
        return replace(race, waiting=self.waiting[1:])

    def _with(self, player: int, sled: Sled, deed: str) -> "Race":
        """With a changed sled, and what it did added to the events."""
        deeds = [deed]
        if sled.reshuffles > self.sleds[player].reshuffles:
            deeds.append("shuffles the used cards into a new deck")
        return replace(
            self,
            sleds=(*self.sleds[:player], sled, *self.sleds[player + 1 :]),
            events=self.events + tuple(f"{self.players[player]} {deed}." for deed in deeds),
        )

    def _next_round(self) -> "Race":
        spaces = {player: sled.space for player, sled in enumerate(self.sleds)}
        new = next_round(self.course, spaces, self.round, self.finishers)
        events = tuple(
            f"{self.players[player]} finishes {ORDINALS[rank]}, "
            f"for {counted(SEASON_POINTS[rank], 'point')}."
            for rank, player in enumerate(new.finishers)
            if player not in self.finishers
        )
        return replace(
            self,
            round=new.number,
            order=new.order,
            waiting=new.waiting,
            finishers=new.finishers,
            events=self.events + events,
        )


def next_round(
    course: Course, spaces: Mapping[int, int | None], number: int, finishers: tuple[int, ...]
) -> Round:
    """The round after round `number`, from each seat's space.

    Rulebook, "Game Play": the leader moves first, and of level sleds the inner one leads.
    Rulebook, "The Exciting Conclusion": sleds past the line finish when the round ends.
    """
    on_track = {
        seat: space
        for seat, space in sorted(spaces.items())
        if space is not None and seat not in finishers
    }
    standings = sorted(on_track, key=lambda seat: course.standing(on_track[seat]), reverse=True)
    home = tuple(seat for seat in standings if course.past_line(on_track[seat]))
    running = tuple(standings[len(home) :])
    return Round(number + bool(running), running, running, finishers + home)
