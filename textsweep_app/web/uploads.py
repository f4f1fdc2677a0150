"""Uploaded files as files on disk, which is how intake takes them."""

import errno
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from storage.courses import Assignment
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.reading.filenames import UniqueNames, tidy
from textsweep.reading.limits import MB
from textsweep_app.services import intake
from textsweep_app.web.backend import Backend
from textsweep_app.web.inputs import Upload

_NAME_BYTES = 240  # of the 255 that a disk allows; Windows allows 255 letters, which is far more in Russian or Chinese
_FREE_BYTES, _EXPANSION = 64 * MB, 20  # prose packs 3 to 10 times


def add_upload(backend: Backend, assignment: Assignment, upload: Upload) -> intake.Receipt:
    limit = partial(_unpack_limit, upload_mb=backend.settings.upload_mb)
    with on_disk(upload.files) as files, on_disk(upload.templates) as templates:
        if not files and not templates:
            raise TextsweepError(Message("Choose at least one file."))
        try:
            return intake.add_files(
                backend.store,
                assignment,
                [files] if files else [],
                [templates] if templates else [],
                student=upload.student,
                student_id=upload.student_id,
                whole_class=bool(files and files.is_dir()),
                unpack_limits=(limit(upload.files), limit(upload.templates)),
            )
        except intake.NoFilesError:  # its message names the temporary folder
            raise TextsweepError(Message("There are no documents in this upload.")) from None


def _unpack_limit(uploads: Sequence[UploadFile], upload_mb: int) -> int:
    """The bytes that these files may unpack to. Their request holds a thread of the server meanwhile."""
    return min(_FREE_BYTES + _EXPANSION * sum(upload.size or 0 for upload in uploads), upload_mb * MB)


@contextmanager
def on_disk(uploads: Sequence[UploadFile]) -> Iterator[Path | None]:
    """Save uploads for a while. Gives the file if there is one, their folder if there are several, or None."""
    names = UniqueNames()
    with TemporaryDirectory(prefix="textsweep-upload-") as temporary:
        folder = Path(temporary, "upload")
        # A browser sends a nameless, empty file for a field in which none was chosen.
        paths = [
            _save(upload, folder, names.claim("/".join(map(_shortened, tidy(upload.filename or "").split("/")))))
            for upload in uploads
            if upload.filename or upload.size
        ]
        yield None if not paths else paths[0] if len(paths) == 1 and paths[0].parent == folder else folder


def _save(upload: UploadFile, folder: Path, name: str) -> Path:
    path = folder / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with upload.file, path.open("xb") as copy:
            shutil.copyfileobj(upload.file, copy)
    except OSError as error:
        if error.errno not in (errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ):
            raise
        refusal = Message("The file name {name} cannot be used beside the others. Rename it.", name=repr(name))
        raise TextsweepError(refusal) from None
    return path


def _shortened(name: str) -> str:
    """Cut the middle out of a long name, since it starts with its student and ends with its format."""
    raw, half = name.encode(), _NAME_BYTES // 2
    if len(raw) <= _NAME_BYTES:
        return name
    return f"{raw[:half].decode(errors='ignore')}…{raw[-half:].decode(errors='ignore')}"
