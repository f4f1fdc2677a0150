"""The errors that users see as a message rather than a traceback."""


class TextsweepError(Exception):
    """Work that could not be done. The message names the cause and, where there is one, the remedy."""
