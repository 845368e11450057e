"""Today's surface covers the release's. The `released-*.txt` files change only at a release."""

import re

import pytest

from tests import surface
from tests.support import ROOT

_PARAMETER = re.compile(r"(?:[^,('\[]|'[^']*'|\([^)]*\)|\[[^\]]*\])+")


def released():
    names = ("released-surface.txt", "released-attributes.txt")
    return [line for n in names for line in (ROOT / "tests" / n).read_text("utf-8").splitlines()]


def parts(line):
    """What a line is about, and its parameters; None where it promises no call."""
    if line.startswith("tabletop "):
        words = line.split()
        if any(word[0] == "-" for word in words):
            return line, None
        return " ".join(w for w in words if w.islower()), [w for w in words if not w.islower()]
    name, bracket, rest = line.partition("(")
    return name, [each.strip() for each in _PARAMETER.findall(rest[:-1])] if bracket else None


def split(parameters):
    """Those that may be passed by position, and those that take a keyword."""
    star = next((n for n, each in enumerate(parameters) if each[0] == "*"), len(parameters))
    variadic = [each for each in parameters[star : star + 1] if each != "*"]
    return parameters[:star] + variadic, parameters[star + 1 :]


def call_survives(old, new):
    (old_places, old_keywords), (places, keywords) = split(old), split(new)
    added = [each for each in places[len(old_places) :] + keywords if each not in old_keywords]
    return (
        places[: len(old_places)] == old_places
        and set(old_keywords) <= {*places, *keywords}
        and all("=" in each or each[0] == "*" or each[-1] == "?" for each in added)
    )


def lost(old_lines, new_lines):
    today = dict(map(parts, new_lines))

    def is_covered(name, old):
        new = today.get(name)
        return name in today and (old is None or (new is not None and call_survives(old, new)))

    return [line for line in old_lines if not is_covered(*parts(line))]


def test_nothing_that_was_released_is_lost():
    assert lost(released(), surface.lines()) == []


@pytest.mark.parametrize(
    ("old", "new", "survives"),
    [
        ("f(a, b=(1, 2), *, c=',')", "f(a, b=(1, 2), d=0, *, e=1, c=',')", True),
        ("f(a, *, c=1)", "f(a, c=1)", True),
        ("f(a, b=1)", "f(a, d=0, b=1)", False),
        ("f(a, b=1)", "f(a, b=2)", False),
        ("f(a, b=1)", "f(a, *, b=1)", False),
        ("f(a)", "f(b)", False),
        ("f(a)", "f(a, *, b)", False),
        ("f(a, *, c=1)", "f(a)", False),
        ("f(a)", "g(a)", False),
        ("S.A = 'a'", "S.A = 'b'", False),
        ("tabletop go FILE", "tabletop go FILE MORE?", True),
        ("tabletop go FILE", "tabletop go FILE MORE", False),
        ("tabletop go -o/--out VALUE", "tabletop go --out VALUE", False),
    ],
)
def test_what_counts_as_a_loss(old, new, survives):
    assert lost([old], [new]) == ([] if survives else [old])
