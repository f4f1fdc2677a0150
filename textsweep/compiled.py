"""The one decorator that compiles hot loops."""

import logging
from collections.abc import Callable
from functools import cache
from typing import ParamSpec, TypeVar, cast

import numba
from numba.core import event

P = ParamSpec("P")
R = TypeVar("R")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile at the first call and cache on disk: beside the source or, if that is read-only, in the user's cache."""
    return cast(Callable[P, R], numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True)(function))


class _Notice(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: event.Event) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("textsweep."):
            _explain_the_wait()

    def on_end(self, compilation: event.Event) -> None:
        pass


@cache
def _explain_the_wait() -> None:
    logging.getLogger("textsweep").warning("Compiling for this machine. This happens once, and takes a little while.")


event.register("numba:compile", _Notice())
