"""Perft: the sequences of legal moves of each length, which test a whole move generator at once."""

from collections.abc import Iterator
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State

MAX_DEPTH = 100


def perft(state: State[Any], depth: int) -> Iterator[int]:
    """How many sequences of listed legal moves have 1 move, 2 moves and so on, up to `depth`.

    Each count comes as soon as it is known. A sequence that ends the game has no longer ones.
    """
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"the depth must be from 1 to {MAX_DEPTH}, not {depth}")
    return (_sequences(state, length) for length in range(1, depth + 1))


def _sequences(state: State[Any], length: int) -> int:
    moves = state.legal_moves()
    if length == 1:
        return len(moves)
    return sum(_sequences(state.play(move), length - 1) for move in moves)
