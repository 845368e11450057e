"""Test games of the three table games: small odd sets, steered play and near misses."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from tabletop.puzzles.game import Game, State
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.components.tiles import ROTATIONS, LaidTile, Placement, Tile, color_of
from tabletop.puzzles.snap.deal import deal, setup_of
from tabletop.puzzles.snap.rules.moves import PASS, TableMove, TableSetup
from tabletop.puzzles.snap.rules.snap import HAND_SIZE
from tabletop.puzzles.snap.rules.table import offers
from tabletop.puzzles.snap.rules.turns import GIVE, TableState
from tabletop.puzzles.testing.dealer import CaseDealer, some
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.snap.features import (
    FEATURES,
    LATER,
    NEEDS,
    NEEDS_IN,
    NEEDS_ONE_OF,
    features_of_move,
    features_of_result,
)
from tabletop.puzzles.testing.snap.tiles import sample_tiles, tiles_for_a_tie

_PLAYERS = ("North", "East", "South", "West")
_OPTION_CHANCE = 0.35
_WHIM_CHANCE = 0.15
_KEEP_CHANCE = 0.2
_TIE_CHANCE = 0.3
_MOVES_WEIGHED = 80
_MISSES_OF_A_KIND = 3


class TableDealer(CaseDealer[TableMove]):
    def __init__(self, game: Game[TableMove]) -> None:
        self._game = game
        self.features = tuple(FEATURES[game.name])
        self.later = tuple(name for name in LATER if name in self.features)
        self.needs = NEEDS | NEEDS_IN.get(game.name, {})
        self.needs_one_of = NEEDS_ONE_OF
        self.move_fields = {"pass": "snap.pass", "give_to": GIVE}

    def deal(self, rng: Random, scope: Scope) -> Record:
        game = self._game
        players = _PLAYERS[: scope.players or rng.choice(game.player_counts)]
        absent = set(game.later_options) - scope.added
        switches = [n for n in game.options_type.__struct_fields__ if n not in absent]
        chosen = {name: rng.random() < _OPTION_CHANCE for name in switches}
        options = scope.settled(chosen, game.options_type)
        if scope.material is not None:
            return deal(game.name, players, rng, material=scope.material, options=options)
        has_hands = game.name == "snap" and not options.draw_one
        count = len(players) * (HAND_SIZE if has_hands else 1) + 1
        colors = rng.choice(("RGY", "GRY", "RGY", "YGR"))
        for_a_tie = game.name == "dragon-parade" and rng.random() < _TIE_CHANCE
        tiles = tiles_for_a_tie(rng) if for_a_tie else sample_tiles(count, rng)
        setup = setup_of(game.name, tiles, colors[: len(players)])
        return Record(game.name, players, setup, options)

    def carried(self, record: Record) -> Iterable[str]:
        assert isinstance(record.setup, TableSetup)
        return ["knobs"] if any("+" in line or "-" in line for line in record.setup.tiles) else []

    def steer(self, state: State[TableMove], rng: Random) -> TableMove:
        assert isinstance(state, TableState)
        moves = state.legal_moves()
        if rng.random() < _WHIM_CHANCE:
            return rng.choice(moves)
        weights = FEATURES[self._game.name]

        def appeal(move: TableMove) -> float:
            # Tight layings leave the corners in which later tiles make doubles and loops.
            laying = state.mover.laying(move)
            snaps = len(laying.neighbors) + 2 * laying.colored_snaps if laying else 0
            features = sum(weights[name] for name in set(features_of_move(state.mover, move)))
            return (snaps + features) * (1 + rng.random())

        best = max(some(moves, _MOVES_WEIGHED, rng), key=appeal)
        return replace(best, give_to=None) if rng.random() < _KEEP_CHANCE else best

    def near_misses(self, state: State[TableMove], rng: Random) -> Sequence[TableMove]:
        assert isinstance(state, TableState)
        view = state.mover
        moves = [PASS, *_gifts(state, rng)]
        down = [tile for tile, _ in view.table.laid]
        for tile in (*view.hand, *some(view.unseen, _MISSES_OF_A_KIND, rng), *some(down, 1, rng)):
            fitting = some(list(view.table.fits(tile)), 2 if tile in view.hand else 1, rng)
            moves += map(TableMove.laying, fitting)
        for tile in some(view.hand or down, 2, rng):
            moves += map(TableMove.laying, _wrong_places(state, tile, rng))
        moves.append(replace(rng.choice(moves[1:]), tile="Nowhere"))
        return list(dict.fromkeys(moves))

    def features_of(
        self, before: State[TableMove], move: TableMove, after: State[TableMove]
    ) -> Iterable[str]:
        assert isinstance(before, TableState)
        return sorted({*features_of_move(before.mover, move), *features_of_result(move, after)})


def _gifts(state: TableState, rng: Random) -> Iterator[TableMove]:
    """Gifts on the layings that come nearest to earning one, also to players who are not there."""
    view = state.mover
    layings = [
        view.table.laying(LaidTile(tile, at)) for tile in view.hand for at in view.table.fits(tile)
    ]
    rng.shuffle(layings)
    nearest = [
        *sorted(layings, key=lambda laying: -laying.colored_snaps)[:1],
        *sorted(layings, key=lambda laying: -len(laying.neighbors))[:1],
        *[laying for laying in layings if any(dragon.closed for dragon in laying.dragons)][:2],
    ]
    for laying in nearest:
        yield TableMove.laying(laying.at, (state.turn + 1) % len(state.players))
        yield TableMove.laying(laying.at, rng.choice((state.turn, len(state.players), -1)))


def _wrong_places(state: TableState, tile: Tile, rng: Random) -> Iterator[Placement]:
    table = state.table
    fitting = list(table.fits(tile))
    barred = sorted(set(fitting) - set(state.mover.placements(tile)), key=repr)
    yield from some(barred, _MISSES_OF_A_KIND, rng)
    for at in some(fitting, 2, rng):
        dx, dy = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1)))
        yield Placement(at.tile, at.x + dx, at.y + dy, at.rotation)
        yield Placement(at.tile, at.x, at.y, (at.rotation + rng.choice(ROTATIONS[1:])) % 360)
    for kind in _single_mismatches(state, tile):
        yield from some(kind, 2, rng)
    for x, y in some(list(table.covered), 2, rng):
        rotation = rng.choice(ROTATIONS)
        yield Placement(tile.name, x, y, rotation)
        yield Placement(tile.name, x - (rotation % 180 == 0), y - (rotation % 180 > 0), rotation)
    x, y = max(table.covered, default=(0, 0))
    yield Placement(tile.name, x + 1, y + 1, rng.choice(ROTATIONS))


def _single_mismatches(state: TableState, tile: Tile) -> Iterable[list[Placement]]:
    """Places where one Snap is wrong, grouped: by a knob alone or not, among others or alone."""
    kinds: dict[tuple[bool, bool], list[Placement]] = {}
    for (x, y, rotation), wants in state.table.sites.items():
        for half_turn, shown in enumerate(offers(tile.edges)):
            if len(wrong := wants - shown) == 1:
                ((connection, label),) = wrong
                same_color = color_of(dict(shown)[connection]) == color_of(label)
                at = Placement(tile.name, x, y, rotation + 180 * half_turn)
                kinds.setdefault((same_color, len(wants) > 1), []).append(at)
    return kinds.values()
