from itertools import product

from tabletop.puzzles.snap.components.dragons import trace_dragons
from tabletop.puzzles.snap.components.tile_lines import parse_tile
from tabletop.puzzles.snap.components.tiles import ROTATIONS
from tabletop.puzzles.snap.rules.moves import TableMove
from tests.puzzles.harness import GameProperties, for_any_game, refusal
from tests.puzzles.snap.rules.hidden import with_hidden_tiles_shuffled


def names_in_piles(summary):
    piles = [*summary.get("hands", []), *summary.get("stacks", [])]
    piles += [summary.get("stack", []), summary.get("out", [])]
    return [name for pile in piles for name in pile]


def neighbors(laid, name):
    """The tiles that have a Snap with one of them."""
    owners = {cell: each.tile for each in laid for cell in each.cells}
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    own = [cell for cell, tile in owners.items() if tile.name == name]
    around = {owners.get((x + dx, y + dy)) for x, y in own for dx, dy in steps}
    return {tile for tile in around if tile and tile.name != name}


def comparable(dragons):
    return sorted(
        (d.color, sorted(d.tiles), d.length, d.heads, d.tails, sorted(d.open_faces))
        for d in dragons
    )


class TableProperties(GameProperties):
    def check_nothing_lost(self, record, states):
        summary = states[-1].summary()
        found = [placement["tile"] for placement in summary["table"]] + names_in_piles(summary)
        assert sorted(found) == sorted(parse_tile(line).name for line in record.setup.tiles)

    def check_view(self, record, states, player, rng):
        state = states[-1]
        view = state.view(player)
        assert with_hidden_tiles_shuffled(state, player, rng).view(player) == view
        assert sorted(t.name for t in view.hand + view.unseen) == sorted(
            names_in_piles(state.summary())
        )

    @for_any_game
    def test_dragons_equal_those_traced_from_scratch(self, record, states, rng):
        table = states[-1].table
        kept = [*table.closed, *set(table.growing.values())]
        assert comparable(kept) == comparable(trace_dragons(table.laid))

    @for_any_game
    def test_the_moves_are_all_that_the_referee_accepts_anywhere(self, record, states, rng):
        state = rng.choice(states[:6])
        xs, ys = zip((0, 0), *state.table.covered, strict=True)
        names = [tile.name for tile in state.mover.hand[:1]]
        columns, rows = range(min(xs) - 2, max(xs) + 2), range(min(ys) - 2, max(ys) + 2)
        tried = (TableMove(*fields) for fields in product(names, columns, rows, ROTATIONS))
        accepted = {move for move in tried if refusal(state, move) is None}
        assert accepted == {m for m in state.legal_moves() if m.tile in names and m.give_to is None}


class TestSnap(TableProperties):
    game = "snap"

    def recount(self, record, states):
        points = [0] * len(record.players)
        for before, move, after in zip(states, record.moves, states[1:], strict=False):
            if not move.passes:
                points[before.to_move] += self._points_of_last_tile(after.table.laid)
        return points

    def _points_of_last_tile(self, laid):
        tile = laid[-1][0]
        touched = {other.name for other in neighbors(laid, tile.name)}
        for_tile = 0
        for dragon in trace_dragons(laid):
            value = dragon.complete() * (2 * dragon.length if dragon.length > 1 else 1)
            if tile.tiger and dragon.tiles & touched:
                for_tile += value
            elif tile.name in dragon.tiles:
                tiger = any(t.tiger for name in dragon.tiles for t in neighbors(laid, name))
                for_tile += value * (1 + tiger)
        return for_tile


class TestDoubleSnap(TableProperties):
    game = "double-snap"

    def recount(self, record, states):
        left = [len(record.setup.tiles) // len(record.players)] * len(record.players)
        for before, move in zip(states, record.moves, strict=False):
            left[before.to_move] -= not move.passes
            if move.give_to is not None:
                left[before.to_move] -= 1
                left[move.give_to] += 1
        return left


class TestDragonParade(TableProperties):
    game = "dragon-parade"

    def recount(self, record, states):
        dragons = trace_dragons(states[-1].table.laid)
        whole = [d.color for d in dragons if d.complete(heads_only=record.options.heads_only)]
        return [whole.count(color) for color in record.setup.colors]
