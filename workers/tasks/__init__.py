"""The stages' functions. Each loads its input, calls the library outside any transaction, and says what to save."""
