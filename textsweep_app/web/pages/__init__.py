"""The routes that people use, by subject."""
