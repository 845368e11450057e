from dataclasses import replace

from tabletop.puzzles.snapshots import parse_cards
from tests.puzzles.harness import GameProperties


def _was_grounded(move, cards):
    return move.blocked_by is not None and cards[move.blocked_by.card].text == "airport-closed"


class TestSnapShots(GameProperties):
    game = "snapshots"

    def check_nothing_lost(self, record, states):
        cards = {card.name: card for card in parse_cards(record.setup.deck)}
        spent = [move.ticket for move in record.moves if move.ticket]
        for move in record.moves:
            if move.blocked_by:
                spent.append(move.blocked_by.card)
                spent += [] if _was_grounded(move, cards) else [move.visit]
        fields = states[-1].summary()
        held = [name for names in fields["hands"] + fields["played"] for name in names]
        assert sorted(spent + held + [card.name for card in states[-1].deck]) == sorted(cards)
        if fields["deck"]:
            assert {len(hand) for hand in fields["hands"]} == {record.options.hand_size}

    def check_view(self, record, states, player, rng):
        state = states[-1]
        others = [other for seat, other in enumerate(state.travelers) if seat != player]
        hidden = [*state.deck, *(card for other in others for card in other.hand)]
        rng.shuffle(hidden)
        travelers = tuple(
            replace(other, hand=tuple(hidden.pop() for _ in other.hand))
            if other in others
            else other
            for other in state.travelers
        )
        assert replace(state, travelers=travelers, deck=tuple(hidden)).view(player) == state.view(
            player
        )

    def recount(self, record, states):
        visits, blocks = [0] * len(record.players), [0] * len(record.players)
        for turn, move in enumerate(record.moves):
            if move.blocked_by:
                blocks[move.blocked_by.player] += 1
            elif move.visit:
                visits[turn % len(record.players)] += 1
        return [
            25 * (seen + stopped) + 100 * (seen == record.options.need)
            for seen, stopped in zip(visits, blocks, strict=True)
        ]
