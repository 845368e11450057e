"""Whole dragons in CP-SAT: clauses that settle every tree, and cuts for the loops that pass."""

from collections import defaultdict

from tabletop.puzzles.snap.components.dragons import trace_dragons
from tabletop.puzzles.snap.components.tiles import Face
from tabletop.solver.dragon.model.constraints import Constraints, Values
from tabletop.solver.runtime.cpsat import cp_model


def lead_to_heads_and_tails(rules: Constraints) -> None:
    """Each edge points one way. A segment off the rim with no head has an edge that points out.

    A tree has more segments than edges, so one of them must have a head. Tails are the same.
    """
    for end in ("heads", "tails"):
        forward: dict[Face, cp_model.IntVar] = defaultdict(lambda: rules.model.new_bool_var(""))
        for tile, faces, chosen in rules.laid():
            rules.check_time()
            for segment in tile.segments:
                exits = [faces[connection] for connection in segment.connections]
                if not getattr(segment, end) and not any(map(rules.on_rim, exits)):
                    outward = [forward[a, b] if a < b else ~forward[b, a] for a, b in exits]
                    rules.model.add_bool_or(outward).only_enforce_if(chosen)


def cut_broken_dragons(rules: Constraints, values: Values) -> bool:
    """Trace a solution's dragons, and rule out each that is closed but not complete. Any?"""
    chosen = rules.chosen(values)
    laid = [(rules.puzzle.tile_named[at.tile], at) for at in chosen]
    dragons = trace_dragons([*rules.given, *laid])
    broken = [dragon for dragon in dragons if dragon.closed and not dragon.complete()]
    for dragon in broken:
        rules.model.add_bool_or([~o.chosen for at, o in chosen.items() if at.tile in dragon.tiles])
    return bool(broken)
