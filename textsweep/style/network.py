"""The small neural network that turns a block's measurements into the log odds that it was inserted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Network:
    layers: list[Floats]  # each is inputs x outputs, with one more row for the bias

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls([arrays[name] for name in arrays.files])

    def activations(self, rows: Floats) -> list[Floats]:
        """The input of each layer, then the output of the last."""
        values = [rows]
        for layer in self.layers:
            output = values[-1] @ layer[:-1]
            output += layer[-1]
            values.append(output if layer is self.layers[-1] else np.maximum(output, 0, out=output))
        return values

    def score(self, rows: Floats) -> Floats:
        return self.activations(rows)[-1][:, 0]
