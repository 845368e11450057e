"""Following a race from one driver's seat: the start, and each turn in the order of the round."""

import re
from collections.abc import Callable, Set
from dataclasses import replace

from msgspec import structs

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.position_text import number_in
from tabletop.puzzles.questions import Choice, Question
from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, holds, listed, without
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.formats.course_file import parse_course
from tabletop.puzzles.snow_tails.formats.position import cards_in, course_text, saplings_in
from tabletop.puzzles.snow_tails.formats.position_rivals import with_details
from tabletop.puzzles.snow_tails.formats.typed_moves import move_text, parse_typed
from tabletop.puzzles.snow_tails.rules.moves import (
    HAND_SIZE,
    PLACES,
    SLOTS,
    WRECKING_DENTS,
    Mat,
    Move,
    kept_after,
    kept_cards,
)
from tabletop.puzzles.snow_tails.rules.race import next_round
from tabletop.puzzles.snow_tails.rules.setup import (
    Options,
    cards_dealt,
    check_place,
    free_space,
    open_slots,
)
from tabletop.puzzles.snow_tails.rules.turn import (
    cards_to_discard,
    cards_to_draw,
    dents_as_turn_begins,
)
from tabletop.puzzles.snow_tails.rules.view import LETTERS, RivalSled, Round, SledView
from tabletop.puzzles.snow_tails.rules.wording import ORDINALS
from tabletop.puzzles.steps import LATER, Step, asking, own_move, read_with_subject, settled
from tabletop.puzzles.words import counted

material_text = course_text

_WHERE = re.compile(
    r"(?:(?:is|goes|went|moves|moved) )?(?:at |to )?"
    r"(?:(?P<space>\d+ ?/ ?[^\s,;]+)|(?P<wreck>wreck(?:ed)?|out)\b|stays?\b|same\b)(.*)",
    re.IGNORECASE,
)
_SHUFFLED = re.compile(r"\b(?:re)?shuffled?\b", re.IGNORECASE)
_LONGEST_MOVE = 14
"""Two fives less a brake of one, and the bonus of fifth place."""


def from_the_deal(
    players: tuple[str, ...], seat: int, material: str, options: Options, start: str | None
) -> Step:
    course = parse_course(material)
    check_place(options.place, len(players))
    if len(players) > len(open_slots(course)):
        cause = f"the course has slots for {len(open_slots(course))} players, not {len(players)}"
        raise InputError(cause)

    def ask_slot(slots: tuple[int, ...]) -> Step:
        def chosen(text: str) -> Step:
            slot = number_in(text.casefold().removeprefix("slot").strip(), "a slot", SLOTS)
            free_space(course, slot, slots)
            return ask_slot((*slots, slot))

        if len(slots) == len(players):
            return dealt(slots)
        name = players[len(slots)]
        free = [str(slot) for slot in open_slots(course) if slot not in slots]
        choices = tuple(Choice(slot, f"slot {slot}", slot) for slot in free)
        who = "you" if len(slots) == seat else name
        question = Question("slot", f"Which slot did {who} take?", choices, free[0], name)
        return asking(None, question, chosen)

    def dealt(slots: tuple[int, ...]) -> Step:
        sleds = [
            RivalSled(at, players[at], course.slot_space(slot), Mat(), 0, cards_dealt(slot))
            for at, slot in enumerate(slots)
        ]
        view = SledView(
            course=course,
            space=sleds.pop(seat).space,
            mat=Mat(),
            dents=0,
            hand=(),
            kept=(None, None) if options.keep_dog_cards else None,
            place=options.place,
            name=players[seat],
            seat=seat,
            others=tuple(sleds),
            round=Round(0, (), (), ()),
        )
        step = _draw(view, cards_dealt(slots[seat]), from_view)
        assert step.question is not None
        text = f"Which {step.question.count} cards are in your hand?"
        return replace(step, view=None, question=replace(step.question, kind="hand", text=text))

    return ask_slot(())


def from_view(view: SledView) -> Step:
    """The step at which the next sled moves, after whatever happens by itself before that."""
    if view.space is None:
        return Step(view, ending="Your sled is wrecked.")
    if view.seat in view.round.finishers:
        return Step(
            view, ending=f"You finish {ORDINALS[view.place - 1]}." if view.others else "You finish."
        )
    if not view.round.waiting:
        spaces = {view.seat: view.space} | {rival.seat: rival.space for rival in view.others}
        new = next_round(view.course, spaces, view.round.number, view.round.finishers)
        return from_view(_updated(view, new))
    if view.round.waiting[0] != view.seat:
        return _rival_turn(view, next(r for r in view.others if r.seat == view.round.waiting[0]))
    if view.hand:
        return own_move(view, view.name, lambda move: _made(view, move))
    dents = dents_as_turn_begins(view.dents, 0)
    if dents == WRECKING_DENTS:
        step = from_view(replace(view, dents=dents, space=None))
    else:
        step = _draw(replace(view, dents=dents), HAND_SIZE - dents, from_view)
    return step.told("You have no cards, so you take a dent.")


def _made(view: SledView, move: Move) -> Step:
    run, spent = view.check(move), move.cards + move.discard
    after = replace(
        view,
        space=None if run.wrecked else run.end,
        mat=view.mat.after(move),
        dents=run.dents,
        hand=without(view.hand, spent),
        used=tuple(sorted(view.used + spent)),
        kept=kept_after(view.kept, move),
        felled=view.felled.union(run.felled),
    )
    wanted = 0 if view.course.past_line(run.end) else cards_to_draw(len(after.hand), run)
    step = _draw(after, wanted, _turn_ended) if wanted else _turn_ended(after)
    return step.told(f"You play {view.describe(move)}.")


def _draw(view: SledView, wanted: int, then: Callable[[SledView], Step]) -> Step:
    def drawn(text: str) -> Step:
        if text.casefold() == LATER and view.hand:
            return then(view)
        cards = cards_in(_SHUFFLED.sub("", text).casefold().removeprefix("drew"))
        if len(cards) != wanted:
            raise InputError(f"you draw {counted(wanted, 'card')}, not {len(cards)}")
        deck, used, on_dogs = view.unseen, view.used, kept_cards(view.kept)
        if wanted > len(deck) and not holds(cards, deck):
            raise InputError(f"the deck's last cards, {listed(deck)}, are drawn before a shuffle")
        reshuffles = wanted > len(deck) or bool(_SHUFFLED.search(text))
        if reshuffles:
            deck, used = without(FULL_DECK, view.hand + on_dogs), on_dogs
        if not holds(deck, cards):
            hint = "" if reshuffles else "; add 'shuffled' if you had to shuffle"
            raise InputError(f"your deck holds {listed(deck)}, so not {listed(cards)}{hint}")
        step = then(replace(view, hand=tuple(sorted(view.hand + cards)), used=used))
        return step.told("Your used cards are a new deck.") if reshuffles else step

    values = set(view.unseen if wanted <= len(view.unseen) else view.unseen + view.used)
    choices = tuple(Choice(str(card), str(card), str(card)) for card in sorted(values))
    text = f"Which {'card' if wanted == 1 else f'{wanted} cards'} did you draw?"
    example = " ".join(map(str, sorted((view.unseen[::3] + view.used)[:wanted])))
    question = Question("draw", text, choices, example, view.name, wanted)
    return asking(view, question, drawn, LATER if view.hand else None)


def _turn_ended(
    view: SledView, rival: RivalSled | None = None, felled: Set[int] = frozenset()
) -> Step:
    now = view.round._replace(waiting=view.round.waiting[1:])
    return from_view(_updated(replace(view, felled=view.felled | felled), now, rival))


def _updated(view: SledView, now: Round, changed: RivalSled | None = None) -> SledView:
    """With another round or rival, and all that follows from those."""
    others = tuple(changed if changed and r.seat == changed.seat else r for r in view.others)
    place = view.lead_place + (now.finishers + now.order).index(view.seat)
    return replace(
        view,
        others=others,
        round=now,
        place=min(max(place, PLACES[0]), PLACES[-1]),
        first_round=now.number == 1,
        rivals=frozenset(r.space for r in others if r.seat in now.order and r.space is not None),
    )


def _rival_turn(view: SledView, rival: RivalSled) -> Step:
    if rival.cards == 0:
        dents = dents_as_turn_begins(rival.dents, 0)
        rival = rival._replace(dents=dents, cards=HAND_SIZE - dents)
        if dents == WRECKING_DENTS:
            step = _turn_ended(view, rival._replace(space=None))
        else:
            step = from_view(_updated(view, view.round, rival))
        return step.told(f"{rival.name} has no cards, and takes a dent.")

    def entered(text: str) -> Step:
        if text.casefold() == LATER:
            return _turn_ended(view)
        return read_with_subject(text, (rival.name, LETTERS[rival.seat]), moved)

    def moved(text: str) -> Step:
        where = _WHERE.fullmatch(text)
        return _rival_seen(view, rival, where) if where else _rival_played(view, rival, text)

    assert rival.space is not None
    spaces = view.course.spaces
    free = _reached(view.course, rival.space) - view.rivals - {view.space}
    labels = [spaces[space].label for space in sorted(free)]
    choices = (
        *(Choice(label, f"to {label}", label, label) for label in labels),
        Choice("stay", "did not move", "stay"),
        Choice("wrecked", "is wrecked", "wrecked"),
    )
    letter = LETTERS[rival.seat]
    who = rival.name if rival.name == letter else f"{rival.name} ({letter})"
    text = f"Where did {who} go from {spaces[rival.space].label}?"
    example = choices[len(labels) // 4].answer + (", or the cards as in 5lr" if rival.mat else "")
    return asking(view, Question("rival", text, choices, example, rival.name), entered, LATER)


def _rival_played(view: SledView, rival: RivalSled, text: str) -> Step:
    """From the cards, the referee works out the rival's dents and saplings too."""
    try:
        typed, label = parse_typed(text)
    except InputError:
        raise InputError("type a space such as 1/2.3, cards such as 5lr, stay or wrecked") from None
    if rival.mat is None:
        raise InputError(
            f"{rival.name}'s dogs are not known; type the space, as in '1/2.3 dogs 5 4 brake 3'"
        )
    assert view.space is not None
    ranking = view.round.finishers + view.round.order
    mover = replace(
        view,
        space=rival.space,
        mat=rival.mat,
        dents=rival.dents,
        hand=typed.cards,
        place=view.lead_place + ranking.index(rival.seat),
        rivals=view.rivals - {rival.space} | {view.space},
    )

    def made(move: Move) -> Step:
        run, held = mover.check(move), rival.cards
        if held is not None:
            held = max(0, held - len(move.cards))
            held += cards_to_draw(held, run) - cards_to_discard(held, run)
        space = None if run.wrecked else run.end
        after = rival._replace(space=space, mat=mover.mat.after(move), dents=run.dents, cards=held)
        step = _turn_ended(view, after, set(run.felled))
        return step.told(f"{rival.name} plays {mover.describe(move)}.")

    short = move_text(mover, structs.replace(typed, discard=()))
    return settled(view, mover, f"{short} {label or ''}", made)


def _rival_seen(view: SledView, rival: RivalSled, where: re.Match[str]) -> Step:
    """Only the space is given. Links may differ from the box's, so any space ahead is taken."""
    course, old = view.course, rival.space
    assert old is not None
    new = course.space_named(where["space"]) if where["space"] else None if where["wreck"] else old
    if new is not None and new != old:
        if new in view.rivals or new == view.space:
            raise InputError("two sleds cannot share a space")
        if course.standing(new)[:2] < course.standing(old)[:2]:
            raise InputError(f"{where['space']} is behind {course.spaces[old].label}")
    after = with_details(rival._replace(space=new, mat=None, cards=None), where[3])
    reach = _reached(course, old) | {old}
    saplings = {s for s in reach - {old} if course.spaces[s].sapling} - view.felled
    certain = saplings & {new}
    maybe = {s for s in saplings - certain if new is None or new in _reached(course, s)}

    def done(felled: Set[int]) -> Step:
        words = "wrecked" if new is None else f"at {course.spaces[new].label}"
        told = [f"{rival.name} is {words}."]
        if new is not None and course.standing(new) > max(map(course.standing, reach)):
            told.append("That is more than one move away. Undo it if it was a slip.")
        return _turn_ended(view, after, certain | felled).told(*told)

    if not maybe:
        return done(set())
    labels = [course.spaces[space].label for space in sorted(maybe)]
    choices = (Choice("none", "none", ""), *(Choice(at, at, at, at) for at in labels))
    text = f"Which saplings did {rival.name} fell on the way?"
    question = Question("felled", text, choices, " ".join(labels[:2]), rival.name)
    return asking(view, question, lambda typed: done(saplings_in(course, typed)), "none")


def _reached(course: Course, space: int) -> set[int]:
    """The spaces that one move could enter."""
    seen, latest = set[int](), {space}
    for _ in range(_LONGEST_MOVE):
        latest = {to for at in latest for to in course.spaces[at].ahead if to is not None} - seen
        seen |= latest
    return seen
