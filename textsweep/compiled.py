"""The one decorator that compiles hot loops."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from textsweep.digests import source_digest

P = ParamSpec("P")
R = TypeVar("R")

# A signed 64-bit integer inside a kernel. Given a bare constant, numba compiles the kernel that is called once more.
integer = cast(Callable[[Any], int], np.int64)

_SOURCES = ("trees.py", "text/**/*.py", "detectors/**/*.py", "style/*.py")  # of the kernels and their constants


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile at the first call and cache on disk: beside the source or, if that is read-only, in the user's cache."""
    compiled = numba.njit(error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = _KernelCache(function)  # what `cache=True` does with numba's own class
    return cast(Callable[P, R], compiled)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, with a quicker start. It uses numba's private names, so numba's version is capped.

    It saves about 0.15 s a process: a third of `compare` on two essays, and a tenth of `check --no-style` on 14.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Load a compiled kernel without first importing all of numba's compiler, and SciPy."""
        rtsys.initialize(context)
        loaded = self._load_overload(signature, context)
        if loaded is None:
            _explain_the_wait()
        return loaded

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Key a kernel by all the kernels' sources. numba looks only at its own file, and would keep stale code."""
        return super()._index_key(signature, codegen), _sources_digest()


@cache
def _sources_digest() -> str:
    return source_digest(_SOURCES)


@cache
def _explain_the_wait() -> None:
    logging.getLogger("textsweep").warning("Compiling for this machine. This happens once, and takes a little while.")
