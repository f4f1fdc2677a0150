"""The nouns that every layer uses."""
