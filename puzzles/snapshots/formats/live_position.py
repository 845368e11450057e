"""Following a hand from one player's seat: the deal, and each turn with its block and its draws.

A card that a rival plays need not be named. It then stays among the unseen ones.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.questions import Choice, Question
from tabletop.puzzles.snapshots.components.board import NAMES, SPACES, neighbors, parse_space
from tabletop.puzzles.snapshots.components.card_lines import card_line, named_apart, parse_cards
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Card,
    label,
)
from tabletop.puzzles.snapshots.formats.decks import STARTER, Deck, read_deck
from tabletop.puzzles.snapshots.formats.typed_moves_of_others import (
    Deed,
    SeenBlock,
    block_choices,
    block_words,
    deed_words,
    parse_block,
    parse_deed,
    player_in,
)
from tabletop.puzzles.snapshots.formats.unseen import Unseen
from tabletop.puzzles.snapshots.rules.checks import Traveler, checked_turn
from tabletop.puzzles.snapshots.rules.moves import Move, Options, with_codes
from tabletop.puzzles.snapshots.rules.state import check_start
from tabletop.puzzles.snapshots.rules.view import Rival, TripView, sorted_cards
from tabletop.puzzles.steps import LATER, Step, asking, either, one_of, own_move, read_with_subject
from tabletop.puzzles.words import counted, listed

_BLOCKED = re.compile(r"(?:^|[,;]? )(?:but |and )?(?:blocked|cancell?ed)\b ?", re.IGNORECASE)
_NO_CARDS = ("none", "nothing", "-")


def material_text(deck: Deck) -> str:
    return STARTER if deck == read_deck(STARTER) else "\n".join(map(card_line, deck.cards))


def from_the_deal(
    players: tuple[str, ...], seat: int, material: str, options: Options, start: str | None
) -> Step:
    deck = read_deck(STARTER).cards if material == STARTER else parse_cards(material.splitlines())
    size = options.hand_size
    sizes = [min(size, max(0, len(deck) - size * before)) for before in range(len(players))]

    def started(text: str) -> Step:
        spaces = [parse_space(word.strip()) for word in re.split("[,;]", text)]
        if len(spaces) not in (1, len(players)):
            raise InputError(f"give one state, or one for each of the {len(players)} players")
        spaces *= len(players) // len(spaces)
        check_start(spaces)
        rivals = [
            Rival(name, at, 0, held) for name, at, held in zip(players, spaces, sizes, strict=True)
        ]
        own = rivals.pop(seat)
        left = len(deck) - sum(sizes) + own.cards
        unseen = sorted_cards(deck)
        view = TripView(
            own.space, (), 0, unseen, left, options, tuple(rivals), name=own.name, seat=seat
        )
        text = f"Which {counted(own.cards, 'card')} are in your hand?"
        question = replace(_draw_question(view, own.cards), kind="hand", text=text)
        return asking(None, question, lambda cards: _drew(view, cards, own.cards, from_view))

    if start is not None:
        try:
            return started(start)
        except IllegalMoveError as fault:
            raise InputError(fault.reason) from None
    choices = tuple(Choice(space, NAMES[space], space, space) for space in SPACES)
    return asking(
        None, Question("start", "In which state does the game start?", choices, "OH"), started
    )


def from_view(view: TripView) -> Step:
    """The step at which the player in `view.turn` moves."""
    goal = counted(view.options.need, "attraction")
    if view.played >= view.options.need:
        return Step(view, ending=f"You have played {goal}, and win.")
    for rival in view.rivals:
        if rival.played >= view.options.need:
            return Step(view, ending=f"{rival.name} has played {goal}, and wins.")
    if view.turn == view.seat:
        return own_move(view, view.name, lambda move: _made(view, move))
    rival = player_in(view, view.turn)
    near = neighbors(rival.space, view.options.four_corners)
    choices = tuple(
        Choice(f"{word}{suffix}", f"{NAMES[space]}{words}", f"{word}{suffix}", space)
        for space in (rival.space, *near, *(s for s in SPACES if s not in (rival.space, *near)))
        for word in ["stay" if space == rival.space else space]
        for suffix, words in (("", ""), (" visit", ", with an attraction"))
    )
    text = f"What did {rival.name} do from {NAMES[rival.space]}?"
    example = f"{near[0] if near else 'stay'}, or TX by plane, visit The Alamo"
    question = Question("rival", text, choices, example, rival.name)

    def entered(typed: str) -> Step:
        return read_with_subject(typed, [rival.name], partial(_rival_moved, view))

    return asking(view, question, entered, "stay")


def _made(view: TripView, move: Move) -> Step:
    """One's own move. Whether it was blocked is asked together with the draw."""
    move = structs.replace(with_codes(move), blocked_by=None)
    own = Traveler("the player", view.space, view.hand)
    turn = checked_turn(move, [own], 0, view.options.four_corners)
    deed = Deed(
        move.destination(view.space),
        turn.ticket.vehicle if turn.ticket else "",
        turn.ticket,
        turn.attraction is not None,
        turn.attraction,
        turn.ticket is not None and turn.ticket.round_trip,
    )
    step = _after_own(view, deed, None)
    return step.told(f"You {view.describe(move)}.")


def _after_own(view: TripView, deed: Deed, block: SeenBlock | None) -> Step:
    after = _moved(view, deed, block)
    wins = after.played >= view.options.need
    wanted = 0 if wins else min(len(view.hand) - len(after.hand), after.draws)
    blocks = block_choices(view, deed) if block is None else ()

    def go_on(drawn: TripView) -> Step:
        return _turn_ended(_blocked(drawn, block))

    def answered(text: str) -> Step:
        rest, *by_whom = _BLOCKED.split(text, maxsplit=1)
        if by_whom and blocks and not rest:
            found = parse_block(view, deed, by_whom[0])
            return _after_own(view, deed, found).told(block_words(view, found))
        if wanted:
            return _drew(after, text, wanted, go_on)
        if text != "no":
            raise one_of(question)
        return go_on(after)

    if wanted:
        question = _draw_question(after, wanted)
        or_block = f", or {blocks[0].answer}" if blocks else ""
        choices, example = blocks + question.choices, question.example + or_block
        question = replace(question, choices=choices, example=example)
    elif blocks:
        choices = (Choice("no", "nobody did", "no"), *blocks)
        question = Question("block", "Did anyone block it?", choices, "no", view.name)
    else:
        return go_on(after)
    return asking(after, question, answered, LATER if wanted else "no")


def _rival_moved(view: TripView, text: str) -> Step:
    rival = player_in(view, view.turn)
    words, *by_whom = _BLOCKED.split(text, maxsplit=1)
    deed = parse_deed(view, rival, words)

    def done(block: SeenBlock | None) -> Step:
        moved = _blocked(_moved(view, deed, block), block)
        told = [deed_words(rival, deed), *([block_words(view, block)] if block else [])]
        if block and block.seat == view.seat and moved.draws:
            question = _draw_question(moved, 1)
            step = asking(moved, question, lambda card: _drew(moved, card, 1, _turn_ended), LATER)
            return step.told(*told)
        return _turn_ended(moved).told(*told)

    if by_whom:
        return done(parse_block(view, deed, by_whom[0]))
    cards = {card.text: card for card in reversed(view.hand) if deed.is_stopped_by(card)}
    if not cards:
        return done(None)
    names = [card.name for card in cards.values()]
    answers = ["yes"] if len(names) == 1 else names
    choices = [Choice(a, f"block it with {n}", n) for a, n in zip(answers, names, strict=True)]
    text = f"Did you block it with {either(names)}?"
    question = Question("block", text, (*choices, Choice("no", "let it pass", "")), "no", view.name)

    def answered(name: str) -> Step:
        if name and name not in names:
            raise one_of(question)
        card = view.cards.get(name)
        return done(SeenBlock(view.seat, isinstance(card, AirportClosed), card) if card else None)

    return asking(view, question, answered, "no")


def _draw_question(view: TripView, wanted: int) -> Question:
    kinds = {card.text + card.name.partition(" #")[0]: card for card in reversed(view.unseen)}
    cards = sorted(kinds.values(), key=lambda card: card.name.casefold())
    choices = tuple(Choice(card.name, label(card), card.name) for card in cards)
    text = f"Which {'card' if wanted == 1 else f'{wanted} cards'} did you draw?"
    example = ", ".join(["Grand Canyon", "train 3", "attraction TX"][:wanted]) + ", ..." * (
        wanted > 3
    )
    return Question("draw", text, choices, example, view.name, wanted)


def _drew(view: TripView, text: str, wanted: int, then: Callable[[TripView], Step]) -> Step:
    if text.casefold() == LATER:
        return then(view)
    if text.casefold() in _NO_CARDS:
        return then(replace(view, draws=0)).told("The deck is taken to be empty.")
    unseen = Unseen(view.unseen, takes_parts=True)
    cards = unseen.take(text)
    if not wanted <= len(cards) <= max(wanted, view.options.hand_size - len(view.hand)):
        raise InputError(f"that is {counted(len(cards), 'card')}, not {wanted}")
    hand, draws = named_apart([*view.hand, *cards]), max(0, view.draws - len(cards))
    step = then(replace(view, hand=hand, unseen=tuple(unseen.cards()), draws=draws))
    return step.told(f"You draw {listed([label(card) for card in cards])}.") if cards else step


def _moved(view: TripView, deed: Deed, block: SeenBlock | None) -> TripView:
    """After the move itself, and a rival's draws for it."""
    mover, grounded = player_in(view, view.turn), block is not None and block.grounds
    spent = [deed.ticket] * bool(deed.vehicle) + [deed.attraction] * (deed.visits and not grounded)
    space = mover.space if grounded or deed.returns else deed.space
    played = mover.played + (deed.visits and block is None)
    return _spent(view, view.turn, replace(mover, space=space, played=played), spent)


def _blocked(view: TripView, block: SeenBlock | None) -> TripView:
    if block is None:
        return view
    blocker = player_in(view, block.seat)
    return _spent(view, block.seat, replace(blocker, blocks=blocker.blocks + 1), [block.card])


def _spent(view: TripView, seat: int, player: Rival, cards: Sequence[Card | None]) -> TripView:
    """With a changed player, who has played these cards. A rival draws as many at once."""
    if seat == view.seat:
        hand = tuple(card for card in view.hand if card not in cards)
        return replace(
            view, space=player.space, played=player.played, blocks=player.blocks, hand=hand
        )
    unseen = list(view.unseen)
    for card in filter(None, cards):
        alike = [card] if card in unseen else [c for c in unseen if c.text == card.text]
        unseen = [each for each in unseen if each not in alike[:1]]
    drawn = min(len(cards), view.draws)
    rivals = list(view.rivals)
    rivals[seat - (seat > view.seat)] = replace(
        player, cards=max(0, player.cards - len(cards) + drawn)
    )
    return replace(view, unseen=tuple(unseen), draws=view.draws - drawn, rivals=tuple(rivals))


def _turn_ended(view: TripView) -> Step:
    return from_view(replace(view, turn=(view.turn + 1) % (len(view.rivals) + 1)))
