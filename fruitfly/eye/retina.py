"""Turns pictures into the light that falls on each photoreceptor."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, softmax

from fruitfly.eye.lattice import CENTRE


@dataclass(frozen=True)
class Field:
    """Where a picture lies on the eye, in column spacings. Columns outside it take the edge value."""

    x: float = float(CENTRE[0])
    y: float = float(CENTRE[1])
    half_width: float = 12.5
    half_height: float = 13.5
    acceptance: float = 1.2


class Retina:
    """A linear map from a picture (row 0 at the bottom) to the luminance at each point of an eye."""

    _STEPS = 1024

    def __init__(self, weights: np.ndarray) -> None:
        self.shape = weights.shape[1:]
        # Coarse binary fractions add up exactly, in whatever order a BLAS library takes them.
        by_pixel = weights.reshape(len(weights), -1).T
        self._weights = np.ascontiguousarray(np.round(by_pixel * self._STEPS) / self._STEPS, np.float32)

    @classmethod
    def window(cls, xy: np.ndarray, shape: tuple[int, int], field: Field) -> "Retina":
        rows = _shares(xy[:, 1] - field.y, field.half_height, shape[0], field.acceptance)
        columns = _shares(xy[:, 0] - field.x, field.half_width, shape[1], field.acceptance)
        return cls(rows[:, :, None] * columns[:, None, :])

    @classmethod
    def panorama(cls, xy: np.ndarray, eye: np.ndarray, shape: tuple[int, int]) -> "Retina":
        """Each row of each eye is stretched over the picture's width, with a Gaussian acceptance of one cell."""
        row = np.round(xy[:, 1])
        x, y = _spread(xy[:, 0], eye * 1000.0 + row, shape[1]), _spread(xy[:, 1], eye, shape[0])
        rows, columns = (
            softmax(-0.5 * (at[:, None] - np.arange(n)) ** 2, axis=1) for at, n in zip((y, x), shape, strict=True)
        )
        return cls(rows[:, :, None] * columns[:, None, :])

    def see(self, pictures: np.ndarray) -> np.ndarray:
        """(..., rows, columns) in 0..1 to (..., points). Brightness is resolved to 1/256."""
        pictures = np.asarray(pictures)
        if pictures.shape[-2:] != self.shape:
            raise ValueError(f"This retina sees pictures of {self.shape} rows and columns, not {pictures.shape[-2:]}.")
        if not (pictures.min() >= 0 and pictures.max() <= 1):
            raise ValueError(
                f"Brightness must be from 0 to 1, and this is from {pictures.min():g} to {pictures.max():g}."
            )
        return self.see_change(pictures)

    def see_change(self, pictures: np.ndarray) -> np.ndarray:
        """As `see`, for the difference between two pictures. Pixels that are zero cost nothing."""
        flat = (np.round(pictures.reshape(*pictures.shape[:-2], -1) * 256) / 256).astype(np.float32)
        lit = np.flatnonzero(flat.reshape(-1, flat.shape[-1]).any(axis=0))
        return flat[..., lit] @ self._weights[lit]


def _shares(offset: np.ndarray, half: float, count: int, acceptance: float) -> np.ndarray:
    """How much of each point's Gaussian falls on each of `count` bands."""
    borders = np.r_[-np.inf, np.linspace(-half, half, count + 1)[1:-1], np.inf]
    return np.diff(ndtr((borders - offset[:, None]) / acceptance), axis=1)


def _spread(values: np.ndarray, group: np.ndarray, count: int) -> np.ndarray:
    """Maps each group's range onto 0 .. count - 1."""
    spread = np.full(len(values), (count - 1) / 2)
    for members in (group == name for name in np.unique(group)):
        if span := np.ptp(values[members]):
            spread[members] = (values[members] - values[members].min()) / span * (count - 1)
    return spread
