import numpy as np

from fruitfly.eye.retina import Retina
from fruitfly.tasks.tetris.pictures import BOARD_SHAPE


def test_the_panorama_sees_every_cell(small):
    retina = Retina.panorama(small.eye_xy, small.cells.side[small.photoreceptors], BOARD_SHAPE)
    assert retina.see(np.eye(200).reshape(200, *BOARD_SHAPE)).max(axis=1).min() > 0.01
