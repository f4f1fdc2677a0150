"""Candidate selection: an inverted index over fingerprints."""
