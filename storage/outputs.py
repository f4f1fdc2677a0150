"""A stage's output as MessagePack: any value that msgspec takes, with numpy arrays in it."""

from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


def encode(output: object) -> bytes | None:
    return None if output is None else msgspec.msgpack.encode(output, enc_hook=_pack)


def decode(data: bytes, shape: type[T]) -> T:
    """Load an output, and check that it is of that type."""
    return msgspec.msgpack.decode(data, type=shape, dec_hook=_unpack)


def _pack(array: np.ndarray[Any, Any]) -> object:
    """An array as plain values. Integers go in the narrowest type that holds them, mostly one or two bytes."""
    is_count = array.dtype.kind == "i" and array.min(initial=0) >= 0
    narrow = array.astype(np.min_scalar_type(array.max(initial=0))) if is_count else array
    return array.dtype.str, array.shape, narrow.dtype.str, narrow.tobytes()


def _unpack(_shape: object, packed: Any) -> object:
    dtype, shape, narrow, data = packed
    return np.frombuffer(data, narrow).astype(dtype).reshape(shape)
