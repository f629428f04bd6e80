"""Memory laid out for the kernels, and handed back after large work."""

import ctypes
import platform

import numpy as np

ALIGNMENT = 64  # bytes in a cache line
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def aligned(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + ALIGNMENT, np.uint8)
    return raw[-raw.ctypes.data % ALIGNMENT :][:size].view(dtype).reshape(shape)


def return_freed_memory() -> None:
    """glibc would keep the hundreds of megabytes that have been freed."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def share_freed_memory() -> None:
    """For a process that is ours. By itself, glibc keeps what each thread frees for that thread alone."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
