"""Folding, words and sentences, each with offsets into the original text."""
