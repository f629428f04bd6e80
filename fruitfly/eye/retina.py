"""Turns pictures into the light that falls on each photoreceptor."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, softmax

from fruitfly.eye.lattice import CENTRE


@dataclass(frozen=True)
class Field:
    """Where a picture lies on the eye, in column spacings. Columns outside it take the edge value.

    `heights` and `widths` share the field out among the picture's rows and columns. Without them, all get the same.
    """

    x: float = float(CENTRE[0])
    y: float = float(CENTRE[1])
    half_width: float = 12.5
    half_height: float = 13.5
    acceptance: float = 1.2
    heights: tuple[float, ...] = ()
    widths: tuple[float, ...] = ()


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
        rows, columns = _window_shares(xy, shape, field)
        return cls(rows[:, :, None] * columns[:, None, :])

    @classmethod
    def panorama(cls, xy: np.ndarray, eye: np.ndarray, shape: tuple[int, int]) -> "Retina":
        """Each row of each eye is stretched over the picture's width, with a Gaussian acceptance of one cell."""
        rows, columns = (
            softmax(-0.5 * (at[:, None] - np.arange(n)) ** 2, axis=1)
            for at, n in zip(stretched(xy, eye, shape), shape, strict=True)
        )
        return cls(rows[:, :, None] * columns[:, None, :])

    def see(self, pictures: np.ndarray) -> np.ndarray:
        """(..., rows, columns) in 0..1 to (..., points). Brightness is resolved to 1/256."""
        pictures = np.asarray(pictures)
        if pictures.shape[-2:] != self.shape:
            raise ValueError(f"This retina sees pictures of {self.shape} rows and columns, not {pictures.shape[-2:]}.")
        _require_brightness(pictures)
        return self.see_change(pictures)

    def see_change(self, pictures: np.ndarray) -> np.ndarray:
        """As `see`, for the difference between two pictures. Pixels that are zero cost nothing."""
        flat = (np.round(pictures.reshape(*pictures.shape[:-2], -1) * 256) / 256).astype(np.float32)
        lit = np.flatnonzero(flat.reshape(-1, flat.shape[-1]).any(axis=0))
        return flat @ self._weights if 2 * len(lit) > len(self._weights) else flat[..., lit] @ self._weights[lit]


def stretched(xy: np.ndarray, eye: np.ndarray, shape: tuple[int, int], by_row: bool = True) -> np.ndarray:
    """Each point's row and column in a picture. Each row of an eye spans its width, or else the eye's bounding box."""
    together = eye * 1000.0 + np.round(xy[:, 1]) if by_row else eye
    return np.array([_spread(xy[:, 1], eye, shape[0]), _spread(xy[:, 0], together, shape[1])])


def light_from(pictures: np.ndarray, xy: np.ndarray, field: Field) -> np.ndarray:
    """Pictures × points, for a stack of pictures of any size, as cameras give them.

    That is with the top row first, in grey or in colour, and from 0 to 1 or in bytes.
    """
    if pictures.ndim not in (3, 4) or not pictures.size or pictures.shape[3:] not in ((), (1,), (3,), (4,)):
        raise ValueError(f"A picture is rows × columns, or rows × columns × colours, and not {pictures.shape[1:]}.")
    grey = pictures[..., :3].mean(axis=3) if pictures.ndim == 4 else pictures.astype(float)
    _require_brightness(grey := grey / (255 if pictures.dtype == np.uint8 else 1))
    places, place_of = np.unique(xy[:, 0] + 1j * xy[:, 1], return_inverse=True)  # several receptors share each
    rows, columns = _window_shares(np.column_stack([places.real, places.imag]), grey.shape[1:], field)
    light = np.array([np.einsum("pc,pc->p", rows @ picture[::-1], columns) for picture in grey])
    return (np.round(light * 4096) / 4096).astype(np.float32)[:, place_of]  # so that BLAS's rounding does not show


def _require_brightness(pictures: np.ndarray) -> None:
    if not (pictures.min() >= 0 and pictures.max() <= 1):
        raise ValueError(f"Brightness must be from 0 to 1, and this is from {pictures.min():g} to {pictures.max():g}.")


def _window_shares(xy: np.ndarray, shape: tuple[int, ...], field: Field) -> tuple[np.ndarray, np.ndarray]:
    rows = _shares(xy[:, 1] - field.y, field.half_height, field.heights or (1,) * shape[0], field.acceptance)
    return rows, _shares(xy[:, 0] - field.x, field.half_width, field.widths or (1,) * shape[1], field.acceptance)


def _shares(offset: np.ndarray, half: float, sizes: tuple[float, ...], acceptance: float) -> np.ndarray:
    """How much of each point's Gaussian falls on each band."""
    borders = np.r_[-np.inf, np.cumsum(sizes[:-1]) * (2 * half / sum(sizes)) - half, np.inf]
    return np.diff(ndtr((borders - offset[:, None]) / acceptance), axis=1)


def _spread(values: np.ndarray, group: np.ndarray, count: int) -> np.ndarray:
    """Maps each group's range onto 0 .. count - 1."""
    spread = np.full(len(values), (count - 1) / 2)
    for members in (group == name for name in np.unique(group)):
        if span := np.ptp(values[members]):
            spread[members] = (values[members] - values[members].min()) / span * (count - 1)
    return spread
