"""The one decorator that compiles hot loops."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile at the first call and cache on disk: beside the source or, if that is read-only, in the user's cache."""
    return cast(Callable[P, R], numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True)(function))
