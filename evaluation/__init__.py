"""Scorers and planted copies that measure accuracy, on a data folder that they are given."""
