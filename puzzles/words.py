"""Numbers and lists in a sentence."""

from collections.abc import Sequence


def counted(amount: int, noun: str) -> str:
    """Such as "1 move" and "1,200 moves"."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """Such as "Ann, Ben and Cy"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def by_player(players: Sequence[str], values: Sequence[object]) -> str:
    """Such as "3 for Ann, 5 for Ben"."""
    return ", ".join(map("{} for {}".format, values, players))
