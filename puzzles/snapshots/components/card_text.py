"""Reading what one card says, such as `plane round-trip to HI,AK`."""

import re
from dataclasses import replace
from functools import lru_cache

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snapshots.components.board import (
    ALASKA_ROAD,
    NAMES,
    WATERS,
    find_space,
    spelling,
    unknown_space,
)
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Attraction,
    Card,
    Ticket,
    Weather,
)
from tabletop.puzzles.text import as_typed, parse_integer

CARD_WORDS = ("attraction", "train", "plane", "boat", "weather", "airport-closed")
COPIES = re.compile(r"\s*(\d+) ?[x×*][\s,]+(.*)", re.IGNORECASE | re.DOTALL)
_CLAUSES = ("from", "to", "round-trip")
_PHRASES = {
    re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE): word
    for pattern, word in {
        r"round[ _-]?trip": "round-trip",
        r"airport[ _-]?closed": "airport-closed",
        r"bad[ _-]weather": "weather",
        r"tourist[ _-]attraction": "attraction",
        r"great[ _-]?lakes": "great-lakes",
    }.items()
}
_TWO_WORD_NAMES = {name.casefold() for name in NAMES.values() if " " in name}
_CAPITAL = re.compile(r"district of columbia|washington d\.?c\b\.?", re.IGNORECASE)
_BEFORE_IN = ("attraction", "weather", "or")
_BETWEEN_WORDS = re.compile(r'[\s,;:/&"()]+')


@lru_cache(maxsize=4096)
def parse_card_text(text: str, name: str) -> Card:
    """The card that `text` describes, called `name`."""
    words = _words(_without_english(text))
    if not words:
        raise InputError("a card is missing; write one such as 'attraction AZ' or 'train 3'")
    kind, rest = words[0].casefold(), words[1:]
    match kind:
        case "attraction":
            return Attraction(name, _states(rest, kind))
        case "weather":
            return Weather(name, _states(rest, kind))
        case "airport-closed":
            if rest:
                raise InputError(f"nothing can follow airport-closed, but {quoted(rest[0])} does")
            return AirportClosed(name)
        case "train" | "plane" | "boat":
            return _ticket(name, kind, rest)
    if find_space(words[0]):
        raise InputError(
            f"a card starts with its kind, as in {quoted('attraction ' + text.strip())}"
        )
    cause = unknown("card word", words[0], CARD_WORDS)
    raise InputError(cause if cause.endswith("?") else f"{cause}; use {', '.join(CARD_WORDS)}")


def starts_like_card(text: str) -> bool:
    """Whether the first word, after any `4x`, names a kind of card."""
    found = COPIES.fullmatch(text)
    words = _words(found[2] if found else text)
    return bool(words) and words[0].casefold() in CARD_WORDS


def are_states(text: str) -> bool:
    """Whether a text is nothing but one or more states."""
    try:
        return bool(_states(_words(_without_english(f"attraction {text}"))[1:], ""))
    except InputError:
        return False


def _without_english(text: str) -> str:
    """Drop the small words of `attraction in WY or MT`, which mean neither Indiana nor Oregon."""
    words = as_typed(text).split()
    padded = ["", *words, ""]
    triples = zip(padded, words, padded[2:], strict=False)
    one_case = text.islower() or text.istitle()
    return " ".join(
        word for before, word, after in triples if not _is_english(before, word, after, one_case)
    )


def _is_english(before: str, word: str, after: str, one_case: bool) -> bool:
    if word not in ("or", "Or", "in", "In") or not after[:1].isalpha():
        return False
    state, before = word.upper(), before.casefold().rstrip(":")
    to_or_from = state == "OR" and {before, after.casefold()} == {"from", "to"} and not one_case
    # In English, "in" opens a list of states and "or" lies inside one.
    fits = before in _BEFORE_IN if state == "IN" else before not in (*CARD_WORDS, "from", "to")
    ends_list = after.casefold().startswith(("from", "to", "round", "and"))
    if not to_or_from and (ends_list or not fits):
        return False
    if to_or_from or one_case or not word.islower():
        cause = f"{quoted(word)} could mean {NAMES[state]}; write {state} if so, or else omit it"
        raise InputError(cause)
    return True


def _words(text: str) -> list[str]:
    text = " ".join(as_typed(text).split())
    for phrase, word in _PHRASES.items():
        text = phrase.sub(word, text)
    return [word for word in _BETWEEN_WORDS.split(text) if word and word.casefold() != "and"]


def _ticket(name: str, vehicle: str, words: list[str]) -> Ticket:
    clauses = _clauses(words)
    own = clauses[""]
    # In "boat round-trip pacific" the vehicle's own words come after that clause.
    own += clauses.get("round-trip", [])
    if vehicle == "train":
        if not own:
            raise InputError("a train needs its number of spaces, as in 'train 3'")
        ticket = Ticket(name, "train", length=parse_integer(own.pop(0), "a train's spaces"))
        if ticket.length < 1:
            raise InputError(f"a train moves at least 1 space, not {ticket.length}")
    elif vehicle == "boat":
        if not own:
            raise InputError(f"a boat needs its water: {', '.join(WATERS)}")
        ticket = Ticket(name, "boat", waters=frozenset(map(_water, own)))
        own = []
    else:
        ticket = Ticket(name, "plane")
    if own:
        raise InputError(unknown("ticket word", own[0], _CLAUSES))
    return replace(
        ticket,
        only_from=_states(clauses["from"], "from") if "from" in clauses else frozenset(),
        only_to=_states(clauses["to"], "to") if "to" in clauses else frozenset(),
        round_trip="round-trip" in clauses,
    )


def _clauses(words: list[str]) -> dict[str, list[str]]:
    """The words after each of `_CLAUSES`; those before the first are under the empty key."""
    clauses: dict[str, list[str]] = {"": []}
    current = ""
    for word in words:
        if word.casefold() not in _CLAUSES:
            clauses[current].append(word)
        elif (current := word.casefold()) in clauses:
            raise InputError(f"the ticket says {quoted(current)} twice")
        else:
            clauses[current] = []
    return clauses


def _water(word: str) -> str:
    for water in WATERS:
        if spelling(word) == spelling(water):
            return water
    raise InputError(unknown("water", word, [*WATERS, "round-trip"]))


def _states(words: list[str], after: str) -> frozenset[str]:
    if not words:
        raise InputError(f"{quoted(after)} needs one or more states after it")
    states = set()
    index = 0
    while index < len(words):
        runs = [" ".join(words[index : index + length]) for length in (1, 2, 3)]
        if capital := _CAPITAL.match(runs[-1]):
            raise InputError(unknown_space(capital[0]))
        # "MA IN E" is no Maine: only a name that has several words may be typed as several.
        whole = (state for run in runs[:0:-1] if (state := find_space(run)) and " " in NAMES[state])
        state = next(whole, None)
        length = 1 if state is None else 2 if find_space(runs[1]) else 3
        state = state or find_space(runs[0])
        if state is None:
            starts_a_name = any(name.split()[0] == runs[0].casefold() for name in _TWO_WORD_NAMES)
            raise InputError(unknown_space(runs[starts_a_name]))
        if state == ALASKA_ROAD:
            raise InputError(f"{ALASKA_ROAD} is not a state, so no card can name it")
        states.add(state)
        index += length
    return frozenset(states)
