"""Seeded games of random moves, for the properties that hold in every game."""

from random import Random

from tabletop.puzzles import deal, game_named

NAMES = ("Ann", "Ben", "Cy", "Dee")


def random_record(game, seed, **dealing):
    """A game of one to four players, with each option that is a switch on by lot."""
    rng, rules = Random(seed), game_named(game)
    counts = [count for count in rules.player_counts if count <= len(NAMES)]
    defaults = rules.options_type()
    switches = [name for name in defaults.__struct_fields__ if getattr(defaults, name) is False]
    options = rules.options_type(**{name: rng.random() < 0.3 for name in switches})
    players = NAMES[: counts[seed % len(counts)]]
    return deal(game, players, rng, **({"options": options} | dealing))


def random_states(game, seed, most):
    """The states in which a random game is still on."""
    rng, state = Random(seed), random_record(game, seed).start()
    for _ in range(most):
        if state.to_move is None:
            return
        yield state
        state = state.play(rng.choice(state.legal_moves()))
