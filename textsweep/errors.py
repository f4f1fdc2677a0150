"""The errors that users see as a message rather than a traceback."""


class TextsweepError(Exception):
    """Work that could not be done. The message names the cause and, where there is one, the remedy."""

    @property
    def message(self) -> str:
        """The same words as `str` gives, but as a Message if the error was raised with one."""
        return self.args[0] if self.args and self.args[0] == str(self) else str(self)
