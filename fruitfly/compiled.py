"""The decorators for compiled code."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit

from fruitfly.code_digest import code_digest

inner = njit(error_model="numpy", _nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
"""For functions that only compiled code calls. They allocate nothing."""


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """For functions that Python calls. They release the GIL, and are cached on disk."""
    # Numba names its cache after the function, and by itself misses edits to whatever that takes from other files.
    function.__qualname__ += f"_{code_digest(function.__module__)}"
    compiled = njit(function, **{"nogil": True, "error_model": "numpy"} | options)
    with suppress(RuntimeError):  # there is nowhere to write, so it is compiled each time
        compiled.enable_caching()
    return compiled


def brief_kernel(function: Callable[..., Any]) -> Any:
    """For a kernel of a few microseconds. It keeps the GIL, which takes longer than that to pass between threads."""
    return kernel(function, nogil=False)


def reducing_kernel(function: Callable[..., Any]) -> Any:
    """For a kernel whose long sums may be taken in vectors. They round alike on one machine, but not on all."""
    return kernel(function, fastmath={"reassoc", "contract"})
