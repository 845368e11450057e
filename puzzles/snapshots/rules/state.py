"""The referee of SnapShots Across America: the deal, a turn's effects, and the endings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from msgspec import structs

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import Game, Outcome, State
from tabletop.puzzles.snapshots.components.board import (
    HAWAII,
    NAMES,
    STATES,
    distances,
    parse_space,
)
from tabletop.puzzles.snapshots.components.card_lines import parse_cards
from tabletop.puzzles.snapshots.components.cards import AirportClosed, Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.checks import Traveler, Turn, checked_turn, stops
from tabletop.puzzles.snapshots.rules.moves import (
    GAME,
    Block,
    Move,
    Options,
    Setup,
    describe_move,
    with_codes,
)
from tabletop.puzzles.snapshots.rules.view import Rival, TripView, moves_from, sorted_cards
from tabletop.puzzles.words import counted

CARD_POINTS = 25
WIN_POINTS = 100


@dataclass(frozen=True, repr=False)
class TripState(State[Move]):
    """One moment of a hand."""

    _move_type = Move
    players: tuple[str, ...]
    options: Options
    travelers: tuple[Traveler, ...]
    deck: tuple[Card, ...]
    """The cards still to be drawn, top first."""
    mover: int = 0
    last_turn: Turn | None = None
    events: tuple[str, ...] = ()
    aside: tuple[Card, ...] = ()
    """In a sampled state, the unseen cards that are in no hand and cannot be drawn."""

    @property
    def to_move(self) -> int | None:
        return None if self.outcome else self.mover

    @property
    def scores(self) -> tuple[int, ...]:
        """Rulebook, "Scoring For Multiple Games". Ruling: a canceled attraction scores nothing."""
        return tuple(
            CARD_POINTS * (len(traveler.played) + traveler.blocks)
            + WIN_POINTS * (len(traveler.played) >= self.options.need)
            for traveler in self.travelers
        )

    @cached_property
    def outcome(self) -> Outcome | None:
        """Rulebook, "The Winner". Ruling: a hand that nobody can win any more is over."""
        need = self.options.need
        goal = counted(need, "attraction")
        for player, traveler in enumerate(self.travelers):
            if len(traveler.played) >= need:
                return Outcome("won", (player,), f"{traveler.name} has played {goal}")
        if not any(map(self._has_enough_attractions, self.travelers)):
            return Outcome("too-few", (), f"too few cards are left to play {goal}")
        if not any(map(self._can_play_a_card, self.travelers)):
            return Outcome("stuck", (), "nobody holds a card that they can ever play")
        return None

    def legal_moves(self) -> Sequence[Move]:
        traveler = self.travelers[self.mover]
        if self.outcome:
            return ()
        return moves_from(traveler.space, traveler.hand, self.options.four_corners)

    def canonical(self, move: Move) -> Move:
        held = self.travelers[self.mover].card
        ticket, visit = (name and held(name) for name in (move.ticket, move.visit))
        return structs.replace(
            with_codes(move),
            ticket=ticket.name if ticket else move.ticket,
            visit=visit.name if visit else move.visit,
            blocked_by=None,
        )

    def blocked_forms(self, move: Move) -> Sequence[tuple[int, Move]]:
        turn = self._checked(self.canonical(move))
        return [
            (player, structs.replace(turn.move, blocked_by=Block(player, card.name)))
            for player, traveler in enumerate(self.travelers)
            for card in traveler.hand
            if player != self.mover and stops(card, turn)
        ]

    def view(self, player: int) -> TripView:
        own = self.travelers[player]
        others = [traveler for traveler in self.travelers if traveler is not own]
        held = (card for other in others for card in other.hand)
        return TripView(
            own.space,
            own.hand,
            len(own.played),
            sorted_cards([*self.deck, *held, *self.aside]),
            len(self.deck),
            self.options,
            tuple(Rival(o.name, o.space, len(o.played), len(o.hand), o.blocks) for o in others),
            name=own.name,
            seat=player,
            turn=self.mover,
            blocks=own.blocks,
        )

    def summary(self) -> dict[str, Any]:
        return {
            "spaces": [traveler.space for traveler in self.travelers],
            "hands": [[card.name for card in traveler.hand] for traveler in self.travelers],
            "played": [list(traveler.played) for traveler in self.travelers],
            "blocks": [traveler.blocks for traveler in self.travelers],
            "deck": len(self.deck),
        }

    def _checked(self, move: Move) -> Turn:
        return checked_turn(move, self.travelers, self.mover, self.options.four_corners)

    def _after(self, move: Move) -> Self:
        turn = self._checked(with_codes(move))
        # Ruling: hands fill at the end of the turn, the mover's first and then the blocker's.
        travelers, deck = list(self.travelers), self.deck
        travelers[self.mover], deck = self._filled(_moved(travelers[self.mover], turn), deck)
        if move.blocked_by is not None:
            blocker = travelers[move.blocked_by.player]
            hand = tuple(card for card in blocker.hand if card is not turn.block)
            blocker = replace(blocker, hand=hand, blocks=blocker.blocks + 1)
            travelers[move.blocked_by.player], deck = self._filled(blocker, deck)
        return replace(
            self,
            travelers=tuple(travelers),
            deck=deck,
            mover=(self.mover + 1) % len(travelers),
            last_turn=turn,
            events=self._events(turn, travelers[self.mover]),
        )

    def _filled(
        self, traveler: Traveler, deck: tuple[Card, ...]
    ) -> tuple[Traveler, tuple[Card, ...]]:
        draws = self.options.hand_size - len(traveler.hand)
        return replace(traveler, hand=traveler.hand + deck[:draws]), deck[draws:]

    def _events(self, turn: Turn, after: Traveler) -> tuple[str, ...]:
        cards = {turn.ticket.name: turn.ticket} if turn.ticket else {}
        events = [f"{after.name}: {describe_move(turn.move, turn.origin, cards)}."]
        if turn.block is not None and turn.move.blocked_by is not None:
            effect = f"{turn.move.visit} is lost"
            if isinstance(turn.block, AirportClosed):
                effect = f"the ticket is lost and {after.name} stays in {NAMES[turn.origin]}"
            blocker = self.players[turn.move.blocked_by.player]
            events.append(f"{blocker} scores {CARD_POINTS} for {turn.block.name}: {effect}.")
        elif turn.attraction is not None:
            count = f"attraction {len(after.played)} of {self.options.need}"
            events.append(f"{after.name} scores {CARD_POINTS} for {count}.")
            if len(after.played) == self.options.need:
                events.append(f"{after.name} scores {WIN_POINTS} for winning the hand.")
        return tuple(events)

    def _has_enough_attractions(self, traveler: Traveler) -> bool:
        missing = self.options.need - len(traveler.played)
        for card in traveler.hand + self.deck:
            missing -= isinstance(card, Attraction)
            if missing <= 0:
                return True
        return False

    def _can_play_a_card(self, traveler: Traveler) -> bool:
        corners = self.options.four_corners
        by_car = distances(traveler.space, corners)
        return any(
            any(card.destinations(space, corners) for space in by_car)
            if isinstance(card, Ticket)
            else isinstance(card, Attraction) and any(state in by_car for state in card.states)
            for card in traveler.hand
        )


def starting_spaces(setup: Setup, players: int) -> tuple[str, ...]:
    """Each player's first space."""
    words = (setup.start,) * players if isinstance(setup.start, str) else setup.start
    try:
        if len(words) != players:
            raise InputError(f"give one state, or one for each of the {players} players")
        return tuple(map(parse_space, words))
    except InputError as error:
        raise error.within("", "start") from None


def check_start(spaces: Sequence[str]) -> None:
    """Rulebook, "Other Game Options": a game starts in a state, and not in Hawaii."""
    for space in spaces:
        if len(spaces) > 1 and (space == HAWAII or space not in STATES):
            reason = f"only a solo game may start in {NAMES[space]}"
            raise IllegalMoveError("trip.start", reason)


def _moved(traveler: Traveler, turn: Turn) -> Traveler:
    """Rulebook, the four kinds of cards: what a round trip and each block do."""
    grounded = isinstance(turn.block, AirportClosed)
    spent = (turn.move.ticket, "" if grounded else turn.move.visit)
    comes_back = grounded or (turn.ticket is not None and turn.ticket.round_trip)
    stands = turn.attraction is not None and turn.block is None
    return replace(
        traveler,
        space=turn.origin if comes_back else turn.move.destination(turn.origin),
        hand=tuple(card for card in traveler.hand if card.name not in spent),
        played=(*traveler.played, turn.move.visit) if stands else traveler.played,
    )


def _start(players: tuple[str, ...], setup: Setup, options: Options) -> TripState:
    """Rulebook, "Starting Play"."""
    deck = parse_cards(setup.deck)
    spaces = starting_spaces(setup, len(players))
    check_start(spaces)
    size = options.hand_size
    travelers = tuple(
        Traveler(name, space, deck[seat * size : (seat + 1) * size])
        for seat, (name, space) in enumerate(zip(players, spaces, strict=True))
    )
    return TripState(players, options, travelers, deck[len(players) * size :])


SNAPSHOTS: Game[Move] = Game(
    name=GAME,
    player_counts=range(1, 7),
    setup_type=Setup,
    options_type=Options,
    move_type=Move,
    start=_start,
    rules=(
        "trip.start",
        "trip.card",
        "trip.drive",
        "trip.ticket",
        "trip.stay",
        "trip.visit",
        "trip.block",
    ),
    endings=("won", "too-few", "stuck"),
)
