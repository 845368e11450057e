"""What each tile could gain on a table, and how one more laying changes that.

Weighing a move means asking what it leaves behind. A move alters few sites, so the openings
are found once for the table as it is, and then only again at those sites.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tabletop.puzzles.snap.components.dragons import Dragon
from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    Cell,
    LaidTile,
    Placement,
    Tile,
    color_of,
    faces_at,
)
from tabletop.puzzles.snap.rules.table import Laying, Site, Table, Wants, offers, sites_over

Gain = Callable[[Table, Laying], float]


class Opening(NamedTuple):
    tile: str
    gain: float
    site: Site


class Openings:
    """The layings of `tiles` with a gain above 0.

    Only a tiger or a tile that closes a dragon is tried; with `multiple_snaps`, also a tile
    that makes two Snaps or more.
    """

    def __init__(
        self, table: Table, tiles: Sequence[Tile], gain: Gain, *, multiple_snaps: bool = False
    ) -> None:
        self._gain = gain
        self._multiple_snaps = multiple_snaps
        self._alike: dict[tuple[object, ...], list[Tile]] = {}
        for tile in tiles:
            self._alike.setdefault((tile.edges, tile.segments, tile.tiger), []).append(tile)
        self._worth_trying: dict[tuple[Wants, bool], list[tuple[list[Tile], int]]] = {}
        self.now = [opening for site in table.sites for opening in self._at(table, site)]

    def after(self, laying: Laying, table: Table) -> list[Opening]:
        """The openings on `table`, which is the first one with `laying` down."""
        changed = {site for cell in _changed_cells(laying, table) for site in sites_over(cell)}
        kept = [each for each in self.now if each.site not in changed and each.site in table.sites]
        fresh = [
            each for site in sorted(changed & table.sites.keys()) for each in self._at(table, site)
        ]
        return [each for each in kept + fresh if each.tile != laying.tile.name]

    def _at(self, table: Table, site: Site) -> Iterator[Opening]:
        x, y, rotation = site
        key = table.sites[site], _can_close(table, site)
        if key not in self._worth_trying:
            self._worth_trying[key] = list(self._candidates(*key))
        for tiles, turn in self._worth_trying[key]:
            at = Placement(tiles[0].name, x, y, rotation + turn)
            gain = self._gain(table, table.laying(LaidTile(tiles[0], at)))
            if gain > 0:
                yield from (Opening(tile.name, gain, site) for tile in tiles)

    def _candidates(self, wants: Wants, can_close: bool) -> Iterator[tuple[list[Tile], int]]:
        enough_snaps = self._multiple_snaps and len(wants) > 1
        for tiles in self._alike.values():
            upright, turned = offers(tiles[0].edges)
            for turn, shown in ((0, upright), (180, turned)):
                if wants <= shown and not (turn and tiles[0].tiger and wants <= upright):
                    met = {(connection + turn // 60) % 6 for connection, _ in wants}
                    capped = any(met.issuperset(s.connections) for s in tiles[0].segments)
                    if tiles[0].tiger or enough_snaps or (can_close and capped):
                        yield tiles, turn


def best_by_tile(openings: Iterable[Opening]) -> dict[str, Opening]:
    best: dict[str, Opening] = {}
    for opening in openings:
        if opening.tile not in best or opening.gain > best[opening.tile].gain:
            best[opening.tile] = opening
    return best


def cells_of(site: Site) -> set[Cell]:
    x, y, rotation = site
    return {(x, y), (x, y + 1) if rotation else (x + 1, y)}


def _can_close(table: Table, site: Site) -> bool:
    """Whether some dragon has all its open ends at this site."""
    colored = [connection for connection, label in table.sites[site] if color_of(label) != BLANK]
    if not colored:
        return False
    faces, cells = faces_at(6, *site), cells_of(site)
    dragons = (table.growing[faces[connection][::-1]] for connection in colored)
    return any(all(facing in cells for _, facing in dragon.open_faces) for dragon in dragons)


def _changed_cells(laying: Laying, table: Table) -> set[Cell]:
    """Beside the tile and the dragons that it closes; at the ends of those it joins or doubles."""
    around = {laying.tile.name}.union(*(d.tiles for d in laying.dragons if d.closed))
    dragons: Iterable[Dragon] = laying.dragons
    if laying.tile.tiger:
        touched = {tile.name for tile in laying.neighbors}
        dragons = [dragon for dragon in table.growing.values() if dragon.tiles & touched]
    cells = {facing for dragon in dragons for _, facing in dragon.open_faces}
    return cells | {facing for own, facing in table.shown if table.covered[own].name in around}
