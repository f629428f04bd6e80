"""Mistakes that a user of the Python API can make. None may pass in silence."""

import numpy as np
import pytest

from fruitfly.brain.model import Intervention, Model
from fruitfly.brain.simulator import Simulator
from fruitfly.eye.retina import Field, Retina


def spikes(brain):
    return np.concatenate([brain.step() for _ in range(30)]).tolist()


def test_reset_forgets_the_light(small):
    used = Simulator(Model(small))
    used.show(0.8)
    lit = spikes(used)
    used.reset()
    assert spikes(used) == spikes(Simulator(Model(small))) != lit


def test_a_mask_names_the_cells_where_it_is_true_and_one_current_serves_all(tiny):
    mask = tiny.cells.type.among("DNa02", "Mi1")
    assert Model(tiny, intervention=Intervention(silenced=mask)).alive().tolist() == (~mask).tolist()
    stimulated = Model(tiny, tonic=0, intervention=Intervention(stimulated=mask, current=0.5))
    assert stimulated.drive().tolist() == (0.5 * mask).tolist()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"silenced": [True, False]}, "mask has 2 entries"),
        ({"silenced": [10_003]}, "body ids"),
        ({"silenced": [-1]}, "not an index"),
        ({"silenced": ["DNa02"]}, "select"),
        ({"silenced": [0.5]}, "indices"),
        ({"stimulated": [1, 2], "current": [1, 2, 3]}, "each of 2 cells"),
        ({"stimulated": [1], "current": np.nan}, "finite"),
        ({"covered": [14]}, "sensory"),
    ],
)
def test_an_intervention_that_cannot_be_meant(tiny, given, cause):
    with pytest.raises(ValueError, match=cause):
        Model(tiny).under(Intervention(**given))


def test_another_graph_or_the_wrong_light(tiny, small):
    brain = Simulator(Model(tiny))
    with pytest.raises(ValueError, match="runs tiny, not small"):
        brain.use(Model(small))
    for light in (np.ones(3), np.nan):
        with pytest.raises(ValueError, match="5 photoreceptors"):
            brain.show(light)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(np.ones((6, 4)), r"\(4, 6\)"), (np.full((4, 6), 255, np.uint8), "to 255"), (np.full((4, 6), np.nan), "nan")],
)
def test_a_picture_that_the_retina_was_not_made_for(tiny, picture, cause):
    with pytest.raises(ValueError, match=cause):
        Retina.window(tiny.eye_xy, (4, 6), Field()).see(picture)
