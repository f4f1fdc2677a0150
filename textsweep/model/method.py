"""The choice between textsweep's own method and the published ones."""

from enum import StrEnum


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"  # Zou et al. (2013) and Romanov et al. (2014), with their published parameters
