import numpy as np
import pytest

from fruitfly.brain.model import Intervention
from fruitfly.connectome.selection import select
from fruitfly.connectome.store import load_brain, load_rewired
from fruitfly.errors import FruitFlyError
from fruitfly.lab.planning import Request, plan
from fruitfly.lab.report import verdicts
from fruitfly.lab.run import run
from fruitfly.progress import Progress
from tests.helpers import DODGE, FORAGE, Player, episodes


def turns(circuit80, intervention):
    """In the open, with the food to the left and then to the right."""
    line, found = Player(FORAGE, "reflex", circuit80).line, []
    line.intervene(intervention)
    for bearing in (-1.0, 1.0):
        observation = {"bearing": bearing, "rays": np.zeros(24, np.float32)}
        line.start(0, observation)
        found.append(round(float([line.act(observation) for _ in range(10)][-1][0]), 1))
    return found


@pytest.mark.parametrize(
    ("action", "cells", "expected"),
    [
        ("silenced", "DNp01", [-1, 1]),
        ("silenced", "DNp09 L", [0, 1]),
        ("silenced", "DNp09 R", [-1, 0]),
        ("silenced", "LC9 L", [0, 1]),
        ("covered", "LC9 R", [-1, 0]),
    ],
)
def test_each_side_of_the_pathway_turns_the_fly_its_own_way(circuit80, action, cells, expected):
    assert turns(circuit80, Intervention(**{action: select(circuit80, cells)})) == expected


def test_a_stimulated_dnp09_turns_the_fly_against_the_food(circuit80):
    stimulus = Intervention(stimulated=select(circuit80, "DNp09 L"), current=5.0)
    assert turns(circuit80, stimulus) == [-1, 0]


def test_the_measured_circuit_forages_and_outranks_the_rewired(own_data, tmp_path):
    request = Request("forage", ("reflex", "rule"), ("all",), episodes=4, seed=2_000, training_seeds=4)
    results = run(plan(request, Progress()), tmp_path, 2, Progress())
    by_name = {(entry.line, entry.control): entry for entry in results.summary}
    food = {control: entry["food"].mean for (line, control), entry in by_name.items() if line == "reflex"}
    assert food["intact"] > 0.8 * by_name["rule", "intact"]["food"].mean > 8
    assert max(food[name] for name in ("blind", "silenced", "mixed-sides", "rewired")) < 0.3 * food["intact"]
    assert food["rewired"] < food["rewired-retuned"] < food["intact"]

    rank = by_name["reflex", "rewired"].rank
    assert (rank.place, rank.p, len(rank.rewired)) == (1, 0.2, 4) and "ranks 1 of 5" in " ".join(verdicts(results))
    rows = [row for row in episodes(tmp_path) if row["line"] == "reflex"]
    assert len([row for row in rows if row["control"] == "intact"]) == 4  # it is one player, however many are rewired
    assert len({row["graph"] for row in rows if row["control"] == "rewired"}) == 4
    assert {row["censored"] for row in rows} == {"0"} and not results.caveats


def test_on_a_whole_brain_it_runs_the_named_pathways_and_says_what_they_are_worth(own_data, small, tmp_path):
    request = Request("forage", brain="Small", controls=("intact", "rewired"), episodes=1, max_steps=50)
    results = run(plan(request, Progress()), tmp_path, 1, Progress())
    assert (results.brain.name, results.brain.extract_of) == ("small.pathways", "small")
    assert [caveat.key for caveat in results.caveats] == ["unmeasured", "substitute", "leak"]
    assert "carry no measured circuit" in " ".join(verdicts(results))

    cut, named = load_brain("small.pathways"), "LC9, DNp09, LPLC2, DNp01"
    assert set(cut.cells.body[cut.roles != "bridge"]) == set(small.cells.body[select(small, named)])
    in_parent = [np.flatnonzero(small.cells.body == body)[0] for body in cut.cells.body]
    assert (cut.matrix() != small.matrix()[in_parent][:, in_parent]).nnz == 0 and "bridge" in cut.roles
    with pytest.raises(FruitFlyError, match="needs a circuit"):
        DODGE.brain_for(DODGE.line("cem"), "small.pathways")


def test_a_brain_without_those_types_is_refused_before_anything_is_written(tiny):
    with pytest.raises(FruitFlyError, match="LC9 and DNp09 on both sides"):
        plan(Request("forage", brain="tiny"), Progress())


def test_rewiring_keeps_the_order_of_the_cells(own_data, circuit80, small):
    """The page relies on it, to carry interventions over."""
    for graph in (circuit80, small, load_brain("small.pathways")):
        assert np.array_equal(load_rewired(graph, 1, Progress()).cells.body, graph.cells.body)
