"""Determinization: a whole race from a view, with the decks and the rivals' hands dealt by lot."""

from random import Random

from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, shuffled_deck, without
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, Mat, kept_cards
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.puzzles.snow_tails.rules.view import RivalSled, SledView


def deal_hidden(view: SledView, rng: Random) -> Race:
    own = Sled(
        space=view.space,
        mat=view.mat,
        dents=view.dents,
        hand=view.hand,
        deck=tuple(rng.sample(view.unseen, len(view.unseen))),
        used=view.used,
        kept=view.kept,
        first_deck=shuffled_deck(rng),
    )
    sleds = [_rival(rival, rng, keeps_cards=view.kept is not None) for rival in view.others]
    players = [rival.name for rival in view.others]
    sleds.insert(view.seat, own)
    players.insert(view.seat, view.name)
    return Race(
        players=tuple(players),
        course=view.course,
        sleds=tuple(sleds),
        felled=view.felled,
        lead_place=view.lead_place,
        round=view.round.number,
        order=view.round.order,
        waiting=view.round.waiting,
        finishers=view.round.finishers,
    )


def _rival(rival: RivalSled, rng: Random, *, keeps_cards: bool) -> Sled:
    """A view does not count a rival's cards, so only those that show on its dogs are used."""
    mat, printed = rival.mat or Mat(), Mat()
    left = None if mat.left == printed.left else mat.left
    on_dogs = left, None if mat.right == printed.right else mat.right
    deck = list(without(FULL_DECK, kept_cards(on_dogs)))
    rng.shuffle(deck)
    held = HAND_SIZE - rival.dents if rival.cards is None else rival.cards
    return Sled(
        space=rival.space,
        mat=mat,
        dents=rival.dents,
        hand=tuple(sorted(deck[:held])),
        deck=tuple(deck[held:]),
        used=kept_cards(on_dogs),
        kept=on_dogs if keeps_cards else None,
        first_deck=shuffled_deck(rng),
    )
