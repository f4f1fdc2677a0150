"""What a form or an API call may say."""

import re
from typing import Annotated

from fastapi import UploadFile
from pydantic import AfterValidator, BaseModel, Field

from textsweep.model.method import Method
from textsweep.model.review import Verdict

NOTE_LENGTH = 5000
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def _storable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise ValueError("it holds a control character")
    return text


Id = Annotated[int, Field(ge=1, lt=2**31)]
Text = Annotated[str, AfterValidator(_storable), AfterValidator(lambda text: text.replace("\r\n", "\n").strip())]
Line = Annotated[Text, Field(max_length=500)]
Name = Annotated[Text, Field(max_length=200)]  # two of them must fit into a database index


class AssignmentName(BaseModel):
    course: Line
    name: Line = Field(description="Such as `essay-1` or, with a term, `2026-fall/essay-1`.")


class Upload(BaseModel):
    files: list[UploadFile] = Field([], description="An LMS download, or several files. Repeat the field for each.")
    templates: list[UploadFile] = Field([], description="Text that every student was given. It replaces earlier ones.")
    student: Name = Field("", description="If given, all the files are this one student's.")
    student_id: Name = Field("", description="That student's id in the LMS. It tells namesakes apart.")


class SweepOptions(BaseModel):
    method: Method = Method.DEFAULT
    style: bool = Field(default=True, description="Whether to look for changes of style too.")


class Times(BaseModel):
    cron: Line = Field(description="Such as `0 2 * * *`, for 02:00 every night.")
    zone: Line = Field(description="An IANA time zone, such as `Europe/Moscow`.")


class ReviewMark(BaseModel):
    a: str = Field(description="The pair's `a` in results.json.")
    b: str = Field(description="The pair's `b`.")
    verdict: Verdict | None = Field(description="Null clears the mark.")
    note: Annotated[Text, Field(max_length=NOTE_LENGTH)] = ""
    sweep: Id | None = Field(default=None, description="The sweep that was judged. By default, the last finished.")
