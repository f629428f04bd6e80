import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fruitfly.brain.model import Intervention
from fruitfly.connectome.selection import select
from fruitfly.lab.lesions import measure_lesion
from fruitfly.lab.operations import matched
from fruitfly.lab.planning import Request, plan
from fruitfly.progress import Progress


def measured(request, learned, intervention):
    shared = []
    measure_lesion(plan(request, Progress()), learned, intervention, 2, Progress(), shared.append)
    score = shared[-1].measures[0].name
    return {entry.control: entry[score].mean for entry in shared[-1].summary}, [
        said.key for said in shared[-1].findings
    ]


@given(st.integers(0, 1_000))
def test_random_cells_match_in_number_and_layer_and_differ_by_seed(small, seed):
    lesion = Intervention(select(small, "Mi1, LC4"), select(small, "DNa02"), 0.3, select(small, "R7 L"))
    one, other = matched(small, lesion, seed), matched(small, lesion, seed + 1)
    for part in ("silenced", "stimulated", "covered"):
        real, drawn = getattr(lesion, part), getattr(one, part)
        assert np.array_equal(small.cells.layer[np.unique(drawn)].sum(), small.cells.layer[real].sum())
        assert np.array_equal(small.cells.layer[drawn], small.cells.layer[real])
    assert set(one.silenced) != set(other.silenced) and np.array_equal(one.current, lesion.current)


def test_a_brittle_readout_is_told_from_a_real_loss(small, fly, own_data):
    request = Request(brain="small", episodes=8, max_steps=60)
    lines, findings = measured(request, fly, Intervention(select(small, "R7*, L1")))
    assert list(lines) == ["intact", "operated", "random-cells", "operated-refit", "intact-refit"]
    assert lines["operated"] < lines["intact"] / 2 < lines["operated-refit"]
    assert findings[0] in ("unspecific", "specific") and findings[1] in ("undone", "partly")

    lines, findings = measured(request, fly, Intervention(select(small, "projection")))
    assert "random-cells" not in lines and findings == ["whole_layers", "lasting"]


def test_on_a_circuit_and_with_no_cost(circuit80, dodger, own_data):
    request = Request("dodge", episodes=6, max_steps=600, options={"generations": 5})
    frames, findings = measured(request, dodger, Intervention(stimulated=select(circuit80, "DNp01"), current=0))
    assert frames["operated"] == frames["random-cells"] == frames["intact"] == 600 and findings == ["capped"]
