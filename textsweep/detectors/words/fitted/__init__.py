"""Positioning with boosted trees, and their weights."""
