"""Scripts that rebuild the fitted weights from a data folder that they are given."""
