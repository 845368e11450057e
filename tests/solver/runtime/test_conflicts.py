from hypothesis import given
from hypothesis import strategies as st

from tabletop.solver.runtime.conflicts import smallest_conflict

NAMES = list("abcdefg")
conflict_sets = st.lists(st.frozensets(st.sampled_from(NAMES)), min_size=1, max_size=5)


@given(conflict_sets)
def test_the_conflict_is_one_of_the_smallest(conflicts):
    found, proved = smallest_conflict(NAMES, lambda kept: not any(c <= kept for c in conflicts))
    assert proved
    assert frozenset(found) in conflicts
    assert len(found) == min(map(len, conflicts))


@given(conflict_sets, st.integers(0, 6))
def test_out_of_time_it_is_still_a_conflict(conflicts, questions):
    left = iter(range(questions))

    def holds(kept):
        return None if next(left, None) is None else not any(c <= kept for c in conflicts)

    found, proved = smallest_conflict(NAMES, holds)
    assert any(conflict <= set(found) for conflict in conflicts)
    assert not proved or len(found) == min(map(len, conflicts))
