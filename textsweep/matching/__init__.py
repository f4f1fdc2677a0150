"""Fingerprints, candidate pairs and slope-density positioning."""
