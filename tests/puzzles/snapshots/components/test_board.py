import networkx as nx
import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots import board_graph
from tabletop.puzzles.snapshots.components.board import DATA, SPACES, WATERS, distances, parse_space


def test_the_contiguous_states_are_knuths_graph():
    graph = board_graph()
    graph.remove_nodes_from(["AK", "HI", "WA-AK"])
    assert (len(graph), graph.number_of_edges()) == (48, 105)
    assert nx.is_planar(graph)
    assert nx.diameter(graph) == 11
    assert set(nx.articulation_points(graph)) == {"NH", "NY"}
    assert {state for state, degree in graph.degree if degree == 8} == {"MO", "TN"}


def test_alaska_has_a_road_and_hawaii_has_none():
    graph = board_graph()
    assert nx.shortest_path(graph, "WA", "AK") == ["WA", "WA-AK", "AK"]
    assert list(nx.isolates(graph)) == ["HI"]
    assert graph.nodes["WA-AK"] == {"name": "WA-AK", "is_state": False, "waters": ()}
    assert graph.nodes["FL"]["waters"] == ("atlantic", "gulf")


def test_four_corners_adds_two_borders():
    added = nx.difference(board_graph(four_corners=True), board_graph())
    assert sorted(map(sorted, added.edges)) == [["AZ", "CO"], ["NM", "UT"]]


@pytest.mark.parametrize("four_corners", [False, True])
def test_distances_agree_with_networkx(four_corners):
    expected = dict(nx.shortest_path_length(board_graph(four_corners=four_corners)))
    assert {space: distances(space, four_corners) for space in SPACES} == expected


def test_the_waters_have_their_sizes():
    assert [len(states) for states in WATERS.values()] == [5, 14, 5, 8, 10]


@pytest.mark.parametrize("text", ["ny", "N.Y.", " new  york", "NEW-YORK", "New\u00a0York"])
def test_a_state_is_a_code_or_name_in_any_case(text):
    assert parse_space(text) == "NY"


@pytest.mark.parametrize(("text", "hint"), [("Calfornia", "'California'"), ("D.C.", "MD or VA")])
def test_an_unknown_state_gets_a_hint(text, hint):
    with pytest.raises(InputError, match=hint):
        parse_space(text)


def test_the_data_carries_its_license():
    assert "Copyright 2013-2019 Michael Bostock" in (DATA / "NOTICE.md").read_text()
