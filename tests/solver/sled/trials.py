"""Small time trials, and their best results by brute force over the referee."""

from dataclasses import replace

from tabletop.puzzles.snow_tails import shuffled_deck, time_trial
from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import Mat
from tabletop.puzzles.testing.snow_tails.courses import random_course


def figures(result):
    plan = result.answer
    return plan and (plan.turns, plan.past_line, plan.dents)


def fresh_trial(rng, most_pieces):
    course, deck = random_course(rng, most_pieces), shuffled_deck(rng)
    options = {"place": rng.randint(1, 5), "keep_dog_cards": rng.random() < 0.5}
    return time_trial(course, deck, rng.randint(1, 5), **options).start()


def trial_under_way(rng, dents, most_steps=16):
    """A sled some way from the finish, whose deck is about to run out."""
    race = fresh_trial(rng, 3)
    to_go = race.course.steps_to_go
    spaces = [space for space, steps in enumerate(to_go) if steps and steps <= most_steps]
    cards = shuffled_deck(rng)
    held, drawn = 5 - dents, 5 - dents + rng.randint(0, 3)
    kept = race.sleds[0].kept and tuple(rng.choice((None, card, card)) for card in cards[-2:])
    dogs = [card or 3 for card in kept] if kept else cards[-2:]
    sled = replace(
        race.sleds[0],
        space=rng.choice(spaces[: len(spaces) // 2]),
        mat=Mat(*dogs, rng.choice(VALUES)),
        dents=dents,
        hand=tuple(sorted(cards[:held])),
        deck=cards[held:drawn],
        used=tuple(sorted(cards[drawn:])),
        kept=kept,
    )
    return replace(race, sleds=(sled,), round=rng.choice((1, 5, 5)))


def brute_force(race, max_dents, most_turns, allows=lambda state, move, run: True):
    """Turns, distance past the line and dents of the best finish within `most_turns`, or None."""
    layer, known = [race], set()
    for turn in range(1, most_turns + 1):
        outcomes = {
            (index, move.left, move.right, move.brake, move.discard, run.end, run.dents): move
            for index, state in enumerate(layer)
            for move, run in state.view(0).options()
            if not run.wrecked and run.dents <= max_dents and allows(state, move, run)
        }
        finishes = [(race.course.past_line(end), -dents) for *_, end, dents in outcomes]
        past_line, fewest = max(finishes, default=(0, 0))
        if past_line:
            return turn, past_line, -fewest
        if turn < most_turns:
            states = (layer[index].play(move) for (index, *_), move in outcomes.items())
            following = {replace(state.sleds[0], reshuffles=0): state for state in states}
            layer = [state for sled, state in following.items() if sled not in known]
            known.update(following)
    return None
