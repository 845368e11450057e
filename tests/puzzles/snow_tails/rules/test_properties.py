from dataclasses import replace
from itertools import pairwise

from tabletop.puzzles.snow_tails.components.cards import FULL_DECK
from tests.puzzles.harness import GameProperties, for_any_game, refusal


class TestSnowTails(GameProperties):
    game = "snow-tails"

    def check_nothing_lost(self, record, states):
        for race in states:
            for sled in race.sleds:
                assert tuple(sorted(sled.hand + sled.deck + sled.used)) == FULL_DECK

    def check_view(self, record, states, player, rng):
        race = states[-1]
        sleds = []
        for seat, sled in enumerate(race.sleds):
            hidden = sled.deck if seat == player else sled.hand + sled.deck
            mixed = tuple(rng.sample(hidden, len(hidden)))
            hand = sled.hand if seat == player else tuple(sorted(mixed[: len(sled.hand)]))
            deck = mixed[len(mixed) - len(sled.deck) :]
            sleds.append(replace(sled, hand=hand, deck=deck, first_deck=FULL_DECK, given_decks=()))
        assert replace(race, sleds=tuple(sleds)).view(player) == race.view(player)

    def recount(self, record, states):
        last = states[-1]
        toward_flag = 1 if last.course.flag == "left" else -1
        arrivals = []
        for before, after in pairwise(states):
            space = after.summary()["sleds"][before.to_move]["space"] or "0/0.0"
            piece, space_id = space.split("/")
            round_is_over = before.round < last.round or last.to_move is None
            if int(piece) == len(last.course.sections) - 1 and round_is_over:
                lane, row = map(int, space_id.split("."))
                arrivals.append((before.round, -row, toward_flag * lane, before.to_move))
        scores = [0] * len(record.players)
        for (*_, player), points in zip(sorted(arrivals), (5, 3, 2, 1), strict=False):
            scores[player] = points
        return scores

    @for_any_game
    def test_no_two_sleds_share_a_space(self, record, states, rng):
        for race in states:
            spaces = [race.sleds[player].space for player in race.order]
            on_track = [space for space in spaces if space is not None]
            assert len(set(on_track)) == len(on_track)

    @for_any_game
    def test_the_movers_view_offers_the_same_moves(self, record, states, rng):
        """But for those that do not fit a given reshuffle, which no player can see."""
        for race in rng.sample(states, min(4, len(states))):
            if race.to_move is not None:
                view, legal = race.view(race.to_move), race.legal_moves()
                assert set(legal) <= set(view.legal_moves())
                for move in set(view.legal_moves()) - set(legal):
                    assert refusal(race, move).rule == "sled.shuffle"
                assert view.describe(rng.choice(legal))
