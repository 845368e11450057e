"""Test your own referee against tabletop's. Copy this file, and put your code in `is_legal`.

It needs pytest and tabletop-solver[testing]. As it stands it tests a small Dragon Parade referee.
"""

import re
from itertools import product

from hypothesis import HealthCheck, given, settings

from tabletop.puzzles.testing import generate_cases
from tabletop.puzzles.testing import strategies as tabletop

GAME = "dragon-parade"

# Each example is a whole game, which takes longer than Hypothesis expects.
patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])


@patient
@given(tabletop.legal_moves(GAME))
def test_legal_moves_are_accepted(attempt):
    accepted = is_legal(attempt.record.to_json())
    assert accepted, attempt


@patient
@given(tabletop.illegal_moves(GAME))
def test_illegal_moves_are_refused(attempt):
    accepted = is_legal(attempt.record.to_json())
    assert not accepted, attempt


def test_seeded_cases_agree():
    """Leave out `count` to cover every rule, option and ending."""
    for case in generate_cases(GAME, count=20):
        for attempt in case.attempts:
            agrees = is_legal(attempt.record.to_json()) == (attempt.rule is None)
            assert agrees, f"{attempt}\n{attempt.record.to_text()}"


# Your referee goes here.

# Each connection, clockwise: its cell's offset in the tile, and the way that it faces.
LYING = (0, 0, 0, -1), (1, 0, 0, -1), (1, 0, 1, 0), (1, 0, 0, 1), (0, 0, 0, 1), (0, 0, -1, 0)
UPRIGHT = tuple((-y, x, -dy, dx) for x, y, dx, dy in LYING)
MATES = str.maketrans("+-", "-+")


def is_legal(record):
    """Whether every move of a record, given as plain JSON values, is legal."""
    first, *stack = map(parse_tile, record["setup"]["tiles"])
    table = faces(first, 0, 0, 0)
    for move in record["moves"]:
        if not stack:
            return False
        tile = stack.pop(0)
        if move.get("pass"):
            is_blocked = not any(can_lay(table, other) for other in stack)
            if can_lay(table, tile) or is_blocked:
                return False
            stack.append(tile)
            continue
        new = faces(tile, move["x"], move["y"], move["rotation"])
        if move["tile"] != tile["name"] or "give_to" in move or not fits(table, new):
            return False
        table |= new
    return True


def parse_tile(line):
    name, edges, *_ = line.split()
    return {"name": name, "labels": re.findall(r".[+-]?", "......" if edges == "tiger" else edges)}


def faces(tile, x, y, rotation):
    """The label of each connection, by its cell and the cell that it faces."""
    labels = tile["labels"][3:] + tile["labels"][:3] if rotation >= 180 else tile["labels"]
    shape = UPRIGHT if rotation % 180 else LYING
    return {
        ((x + u, y + v), (x + u + dx, y + v + dy)): label
        for (u, v, dx, dy), label in zip(shape, labels, strict=True)
    }


def fits(table, new):
    snaps = [(label, table[to, cell]) for (cell, to), label in new.items() if (to, cell) in table]
    matches = all(ours == theirs.translate(MATES) for ours, theirs in snaps)
    overlaps = any(face in table for face in new)
    return bool(snaps) and matches and not overlaps


def can_lay(table, tile):
    corners = {(x - u, y - v) for _, (x, y) in table for u, v in ((0, 0), (1, 0), (0, 1))}
    places = product(corners, (0, 90, 180, 270))
    return any(fits(table, faces(tile, x, y, rotation)) for (x, y), rotation in places)
