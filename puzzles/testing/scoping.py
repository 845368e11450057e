"""Making a scope from names as users give them, and keeping games within it."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.dealing import load_material
from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted, unknown
from tabletop.puzzles.game import GAME_OVER, State, Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.dealer import CaseDealer
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.typed_json import convert, to_plain

Names = Iterable[str] | str
"""Names one by one, or in one text with commas."""

_MOST_DEALS = 300


def scope_of(
    game: str,
    *,
    with_: Names = (),
    without: Names = (),
    waive: Names = (),
    players: int | None = None,
    material: object = None,
    options: Value | Mapping[str, Any] | None = None,
) -> Scope:
    """Raises `InputError` for a name or a pin that the game does not have."""
    rules, dealer = game_named(game), dealer_for(game)
    known = (*rules.options_type.__struct_encode_fields__, *dealer.features, *dealer.set_ups)
    known += rules.endings
    later = {*rules.later_options, *dealer.later}
    added, left_out = (
        _named(with_, known, "option or feature"),
        _named(without, known, "option or feature"),
    )
    for name in sorted(added & left_out):
        raise InputError(f"{quoted(name)} is both asked for and left out")
    if players is not None and players not in rules.player_counts:
        counts = rules.player_counts
        raise InputError(f"{game} takes {counts[0]} to {counts[-1]} players, not {players}")
    if options is not None and not isinstance(options, rules.options_type):
        options = convert(options, rules.options_type, place="options")
    assert options is None or isinstance(options, Value)
    # A later feature and the option or field that it needs are asked for together.
    for name in later & dealer.needs.keys():
        together = {name, *(set(dealer.needs[name]) & later)}
        added |= together if together & added else set()
    # Games that share a dealer share its tables of needs, though not all of the names in them.
    left_out = _with_dependents(left_out | (later - added), dealer) & {*known, *rules.rules}
    for name in sorted(added & left_out):
        raise InputError(f"{quoted(name)} needs something that is left out")
    pinned = frozenset(to_plain(options) if options else ())
    return Scope(
        game=game,
        added=frozenset(added & later),
        left_out=frozenset(left_out) if not pinned & later else frozenset(left_out - later),
        waived=frozenset(_named(waive, (*rules.rules, GAME_OVER), "rule")),
        players=players,
        material=None if material is None else load_material(game, material),
        options=options,
    )


def dealt_within(scope: Scope, rng: Random) -> Record:
    """A legal record with no moves. Deals that stray, or that the pins forbid, are done again."""
    refusal = InputError(f"no game of {scope.game} can be dealt with all that is left out")
    for _ in range(_MOST_DEALS):
        try:
            record = dealer_for(scope.game).deal(rng, scope)
            record.start()
        except InputError as error:
            refusal = error
            continue
        if admits_set_up(scope, record):
            return record
    raise refusal


def admits_set_up(scope: Scope, record: Record) -> bool:
    carried = set(to_plain(record.options))
    if scope.material is None:
        carried.update(dealer_for(scope.game).carried(record))
    return carried.isdisjoint(scope.left_out)


def admits_move(scope: Scope, state: State[Any], move: Any) -> bool:
    """Whether a move has nothing to do with what is left out, and breaks no waived rule."""
    dealer = dealer_for(scope.game)
    shown = (*dealer.features, *game_named(scope.game).endings)
    unwanted = scope.left_out.intersection(shown).difference(dealer.later)
    if not unwanted and not scope.waived:
        return True
    # A program that lacks a feature may not know its field, so not even an illegal move has it.
    if any(dealer.move_fields.get(field) in scope.left_out for field in to_plain(move)):
        return False
    try:
        after = state.play(move)
    except IllegalMoveError as fault:
        return fault.rule not in scope.waived | scope.left_out
    if after.outcome and after.outcome.ending in unwanted:
        return False
    return not unwanted or unwanted.isdisjoint(dealer.features_of(state, move, after))


def admits(scope: Scope, record: Record) -> bool:
    """Whether a whole record is within the scope, up to its first fault."""
    if not admits_set_up(scope, record):
        return False
    try:
        state = record.start()
        for move in record.moves:
            if not admits_move(scope, state, move):
                return False
            state = state.play(move)
    except IllegalMoveError as fault:
        return fault.rule not in scope.waived
    return True


def _named(names: Names, known: tuple[str, ...], kind: str) -> set[str]:
    def plain(name: str) -> str:
        return name.casefold().replace("_", "-")

    words = " ".join([names] if isinstance(names, str) else names).replace(",", " ").split()
    found = set()
    for word in words:
        # An option and a feature may differ only in `_` and `-`; the exact spelling decides.
        same = [name for name in known if name == word or plain(name) == plain(word)]
        if not same:
            raise InputError(unknown(kind, word, known))
        found.add(word if word in same else same[0])
    return found


def _with_dependents(names: set[str], dealer: CaseDealer[Any]) -> set[str]:
    more = {name for name, needed in dealer.needs.items() if names.intersection(needed)}
    more |= {name for name, any_of in dealer.needs_one_of.items() if names.issuperset(any_of)}
    return names if more <= names else _with_dependents(names | more, dealer)
