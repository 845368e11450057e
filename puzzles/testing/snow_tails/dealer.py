"""Dealing and steering test races, so that they reach the finish and the rules' odd corners."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from msgspec.structs import replace as changed

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.cards import VALUES, Cards, shuffled_deck, without
from tabletop.puzzles.snow_tails.components.course import CourseObject
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.rules.driving import Stop, full_paths
from tabletop.puzzles.snow_tails.rules.moves import PLACES, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import Options, Setup, open_slots
from tabletop.puzzles.snow_tails.rules.view import GAME, SledView
from tabletop.puzzles.testing.dealer import CaseDealer
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.snow_tails.courses import CUSTOM, LINKS, course_within
from tabletop.puzzles.testing.snow_tails.features import (
    MOVE_FIELDS,
    NEEDS,
    NEEDS_ONE_OF,
    OF_A_TURN,
    OF_THE_RACE,
    Turn,
)

_NAMES = ("North", "East", "South", "West", "Center")
_RECKLESS, _RAMMER, _DAWDLER = 1, 2, 3
_LONGEST_REHEARSAL = 40
_DAWDLING_ROUNDS = 12
_PACK_CHANCE = 0.25
_PACK_SPEED = 6
_TEMPTING = (
    "collision-and-discard",
    "collision-past-the-line",
    "sapling-already-felled",
    "speeding-over-two-lines",
    "bonus-speeding",
    "bonus-after-a-sapling",
    "bonus-behind-a-finisher",
    "bonus-after-a-wreck-this-round",
    "bonus-after-an-earlier-wreck",
    "fifth-dent-past-the-line",
    "corrected-link",
)


class RaceDealer(CaseDealer[Move]):
    """Each sled has a temper, set by the bottom card of its deck: see `_appeal`.

    A given reshuffle fits only some ways of playing. So while one is to come, `steer` keeps to
    the line that `deal` rehearsed. A race that leaves it may reach a state with no legal move.
    """

    features = (*OF_A_TURN, *OF_THE_RACE)
    set_ups = (CUSTOM, LINKS)
    later = ("corrected-link", LINKS)
    needs = NEEDS
    needs_one_of = NEEDS_ONE_OF
    move_fields = MOVE_FIELDS

    def deal(self, rng: Random, scope: Scope) -> Record:
        course = scope.material or course_within(scope, rng)
        free = open_slots(course)
        players = scope.players or min(len(free), rng.choice((1, 1, 2, 2, 3, 3, 4, 5)))
        if players > len(free):
            raise InputError(f"the course has slots for {len(free)} players, not {players}")
        # On the long built-in courses, only sleds that keep together meet at the finish.
        is_a_pack = CUSTOM in scope.left_out and not scope.players and rng.random() < _PACK_CHANCE
        players = len(free) if is_a_pack else players
        slots = tuple(rng.sample(free, players))
        place = rng.choice(PLACES) if players == 1 else 1
        options = scope.settled({"place": place, "keep_dog_cards": rng.random() < 0.35}, Options)
        decks = [shuffled_deck(rng) for _ in slots]
        decks = decks[:1] * players if is_a_pack else decks
        gives_reshuffle = len(slots) <= 3 and rng.random() < 0.25
        if gives_reshuffle:
            decks[0] = (*without(decks[0], [_DAWDLER]), _DAWDLER)
        setup = Setup(course.spec, slots, tuple(decks))
        record = Record(GAME, _NAMES[: len(slots)], setup, options)
        if gives_reshuffle and "reshuffle-given" not in scope.left_out:
            return replace(record, setup=changed(setup, reshuffles=_rehearse(record, rng)))
        return record

    def carried(self, record: Record) -> Iterator[str]:
        assert isinstance(record.setup, Setup)
        course = record.setup.course
        yield from [CUSTOM] * (not isinstance(course, str))
        yield from [LINKS] * bool(isinstance(course, CourseObject) and course.links)
        yield from ["reshuffle-given"] * bool(record.setup.reshuffles)
        yield from ["sapling"] * any(space.sapling for space in course_of(course).spaces)

    def steer(self, state: State[Move], rng: Random) -> Move:
        race = _race(state)
        if any(sled.given_decks for sled in race.sleds):
            return _rehearsed_move(race)
        return _appealing_move(race, rng)

    def near_misses(self, state: State[Move], rng: Random) -> list[Move]:
        race = _race(state)
        if race.to_move is None:
            return [Move(left=3, path="FFF"), Move(brake=rng.choice(VALUES)), Move()]
        view = race.view(race.to_move)
        moves = view.legal_moves()
        bases = rng.sample(moves, min(3, len(moves)))
        near = [miss for move in bases for miss in _variations(view, move, rng)]
        return list(dict.fromkeys([*bases, *near]))

    def features_of(self, before: State[Move], move: Move, after: State[Move]) -> list[str]:
        old, new = _race(before), _race(after)
        assert new.last_run is not None
        turn = Turn(old, move, new.last_run)
        shown = [name for name, shows in OF_A_TURN.items() if shows(turn)]
        return shown + [name for name, shows in OF_THE_RACE.items() if shows(old, new)]

    def spoil(self, record: Record, rng: Random) -> Record:
        assert isinstance(record.setup, Setup)
        reshuffles = [sled.reshuffles for sled in _race(record.replay()).sleds]
        if any(reshuffles) and not record.setup.reshuffles and rng.random() < 0.7:
            one_too_many = (*shuffled_deck(rng), rng.choice(VALUES))
            given = tuple((one_too_many,) * min(count, 1) for count in reshuffles)
            return replace(record, setup=changed(record.setup, reshuffles=given))
        *others, _ = record.setup.slots
        slots = (*others, rng.choice([0, 6, *others, *others]))
        return replace(record, setup=changed(record.setup, slots=slots), moves=())


def _race(state: State[Move]) -> Race:
    assert isinstance(state, Race)
    return state


def _rehearse(record: Record, rng: Random) -> tuple[tuple[Cards, ...], ...]:
    """Play up to the first reshuffle, and give it the right cards in a random order."""
    race = _race(record.start())
    for _ in range(_LONGEST_REHEARSAL):
        if race.to_move is None:
            break
        player, move = race.to_move, _rehearsed_move(race)
        before, race = race.sleds[player], race.play(move)
        if race.sleds[player].reshuffles:
            held = without(before.hand, move.cards + move.discard) + before.deck
            on_dogs = tuple(card for card in race.sleds[player].kept or () if card)
            cards = without(before.first_deck, held + on_dogs)
            deck = tuple(rng.sample(cards, len(cards)))
            return tuple((deck,) * (other == player) for other in range(len(race.sleds)))
        if any(sled.reshuffles for sled in race.sleds):
            break
    return ()


def _rehearsed_move(race: Race) -> Move:
    player = race.waiting[0]
    return _appealing_move(race, Random(f"{race.sleds[player].first_deck} {race.round}"))


def _appealing_move(race: Race, rng: Random) -> Move:
    options = race.view(race.waiting[0]).options()
    appeals = {move: _appeal(Turn(race, move, run), rng) for move, run in options}
    is_bound = any(sled.given_decks for sled in race.sleds)
    return max((is_bound and race.legal_moves()) or appeals, key=appeals.__getitem__)


def _appeal(turn: Turn, rng: Random) -> float:
    """A dawdler burns cards until it has reshuffled. A sled with no temper just races."""
    run, temper = turn.run, turn.sled.first_deck[-1]
    to_go = turn.race.course.steps_to_go[run.end]
    appeal = rng.uniform(0, 6)
    if any(OF_A_TURN[name](turn) for name in _TEMPTING):
        appeal += rng.choice((0, 20))
    if len(turn.race.sleds) > 1 and len({sled.first_deck for sled in turn.race.sleds}) == 1:
        return appeal / 3 + _appeal_in_a_pack(turn)
    if temper == _RECKLESS:
        return appeal + run.speed / 2 + 2 * len(run.felled) + run.new_dents
    appeal -= 100 if run.wrecked or to_go is None else 5 * run.new_dents
    if temper == _RAMMER and run.stop is Stop.SLED:
        appeal += 10 + 5 * len(turn.move.cards)
    if temper == _DAWDLER and not turn.sled.reshuffles and turn.race.round < _DAWDLING_ROUNDS:
        return appeal + 4 * len(turn.move.cards) - run.speed
    return appeal - (to_go or 0)


def _appeal_in_a_pack(turn: Turn) -> float:
    """Sleds with the same deck spare their dents, and all aim at the same row in each round."""
    course, run = turn.race.course, turn.run
    to_go = course.steps_to_go[run.end]
    if run.wrecked or to_go is None:
        return -1000
    whole = course.steps_to_go[course.slot_space(open_slots(course)[0]) or 0] or 0
    aim = max(0, whole - _PACK_SPEED * turn.race.round)
    rams = turn.is_home and run.stop is Stop.SLED
    return (
        10 * rams
        - 20 * run.new_dents
        - abs(to_go - aim)
        - course.past_line(run.end)
        - run.speed / 2
    )


def _variations(view: SledView, move: Move, rng: Random) -> Iterator[Move]:
    """Moves that differ from a legal one in one thing."""
    target = rng.choice(("left", "right", "brake"))
    yield Move(path=move.path)
    yield changed(move, **{target: rng.randint(0, 6)})
    yield changed(move, **{target: rng.choice(view.hand)})
    yield changed(move, left=move.right, right=move.left)

    paths = full_paths(view.mat.after(move))
    full = rng.choice([path for path in paths if path.startswith(move.path)])
    step = rng.randrange(len(full) + 1)
    yield changed(move, path=full)
    yield changed(move, path=rng.choice(paths))
    yield changed(move, path=move.path[:-1])
    yield changed(move, path=move.path + rng.choice("FFLR"))
    yield changed(move, path=full[:step] + rng.choice("FLR") + full[step + 1 :])
    yield changed(move, path=move.path.translate(str.maketrans("LR", "RL")))

    yield changed(move, bonus=not move.bonus)
    yield changed(move, bonus=True, path=move.path + "F" * view.place)

    yield changed(move, discard=move.discard[::-1])
    yield changed(move, discard=move.discard[1:])
    yield changed(move, discard=(*move.discard, rng.choice(view.hand)))
    yield changed(move, discard=(rng.choice(VALUES), *move.discard[1:]))
