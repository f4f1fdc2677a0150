"""One student's files for an assignment."""

from dataclasses import dataclass

from textsweep.model.document import Cause, Refusal

Files = tuple[tuple[str, int | Refusal], ...]  # each file's name, and its document or why it has none


@dataclass(frozen=True, slots=True)
class Submission:
    key: str
    author: str
    lms_user: str | None
    submitted: str | None
    files: Files
    full_name: str | None = None  # where `author` is only a login

    @property
    def contents(self) -> frozenset[int | str]:
        """What was handed in, whatever it was called and however it is read. A file with no bytes has only its name."""
        return frozenset(content if isinstance(content, int) else name for name, content in self.files)

    @property
    def is_inaccessible(self) -> bool:
        """Whether this machine could not open one of its files, which may well be sound."""
        refusals = (content for _, content in self.files if isinstance(content, Refusal))
        return any(why.provisional or why.cause is Cause.INACCESSIBLE for why in refusals)
