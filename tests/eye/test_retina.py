import numpy as np

from fruitfly.eye.retina import Field, Retina
from fruitfly.tasks.tetris.pictures import BOARD_SHAPE


def test_the_panorama_sees_every_cell(small):
    retina = Retina.panorama(small.eye_xy, small.cells.side[small.photoreceptors], BOARD_SHAPE)
    assert retina.see(np.eye(200).reshape(200, *BOARD_SHAPE)).max(axis=1).min() > 0.01


def test_a_field_shares_the_eye_out_by_its_heights_and_widths():
    points = np.random.default_rng(0).uniform(-1, 1, (20_000, 2))
    field = Field(0, 0, 1, 1, acceptance=0.001, heights=(3, 1), widths=(1, 2, 1))
    shares = Retina.window(points, (2, 3), field).see(np.eye(6).reshape(6, 2, 3)).mean(axis=1)
    assert np.allclose(shares, np.outer([3, 1], [1, 2, 1]).ravel() / 16, atol=0.01)
