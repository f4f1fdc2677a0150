"""Pictures of text to lines, through the tesseract program when it is installed."""

import os
import re
import shutil
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from pypdfium2 import PdfDocument

from textsweep.reading.document import UnreadableError
from textsweep.reading.formats import refusals
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.pdf_page import read_lines
from textsweep.reading.formats.signatures import is_picture
from textsweep.reading.limits import OCR_BYTES, OCR_PAGES, OCR_SECONDS

# Tesseract leans towards the first language that it is given, and each further one adds time and misreadings.
_LANGUAGES = {"Cyrillic": ("rus", "eng")} | dict.fromkeys(("Han", "Japanese", "Korean"), ("chi_sim",))
_ALL_LANGUAGES = ("eng", "rus", "chi_sim")
_SCRIPT = re.compile(r"Script: (\w+)")
_LEAST_CONFIDENCE = 55  # of 100, a page's mean: print gets 80 and more, handwriting and a wrong language 40 and less

NOT_INSTALLED = "tesseract is not installed"
ILLEGIBLE = "OCR found no legible print"
OVER_LIMIT = f"OCR stops after {OCR_PAGES} pages or {OCR_SECONDS} seconds"


class MissedError(Exception):
    """A picture was not read. The message says why."""


class Ocr:
    """Reads the pictures of one document, within the limits."""

    def __init__(self) -> None:
        self._program = shutil.which("tesseract")
        self._installed: list[str] = []
        self._pages_left = OCR_PAGES
        self._deadline = time.monotonic() + OCR_SECONDS

    def check_ready(self) -> None:
        if not self._program:
            raise MissedError(NOT_INSTALLED)
        if self._pages_left <= 0 or time.monotonic() >= self._deadline:
            raise MissedError(OVER_LIMIT)

    def read(self, picture: bytes) -> list[list[Line]]:
        """The lines of each page of a picture; a TIFF file may have several."""
        self.check_ready()
        if not is_picture(picture):  # tesseract would take anything else for a list of files and URLs to open
            raise MissedError(ILLEGIBLE)
        self._pages_left -= 1
        self._installed = self._installed or self._run(b"", "--list-langs").split()
        script = _SCRIPT.search(self._run(picture, "-", "-", "--psm", "0"))
        wanted = _LANGUAGES.get(script[1] if script else "", _ALL_LANGUAGES)
        languages = "+".join(language for language in wanted if language in self._installed)
        if not languages:
            raise MissedError(f"tesseract has no {wanted[0]} data")
        with tempfile.TemporaryDirectory() as folder:
            # A PDF of the text alone lets OCR share the code that finds paragraphs and running headers.
            outputs = ("-c", "textonly_pdf=1", "-c", "tessedit_create_pdf=1", "-c", "tessedit_create_tsv=1")
            self._run(picture, "-", f"{folder}/out", "-l", languages, "--psm", "1", *outputs)
            if not _is_legible(Path(folder, "out.tsv")):
                raise MissedError(ILLEGIBLE)
            with closing(PdfDocument(Path(folder, "out.pdf").read_bytes())) as pages:
                return [read_lines(page, even_sizes=True) for page in pages]

    def _run(self, picture: bytes, *arguments: str) -> str:
        environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # the other cores have jobs of their own
        with Popen(
            [str(self._program), *arguments], stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment
        ) as process:
            try:
                _limit_memory(process.pid)
                output, _ = process.communicate(picture, self._deadline - time.monotonic())
            except TimeoutExpired:
                raise MissedError(OVER_LIMIT) from None
            finally:
                process.kill()
        return output.decode(errors="replace")


def _limit_memory(pid: int) -> None:
    """A small file can unpack to a vast picture. Tesseract has not been given it yet, so the limit comes in time."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError):  # it has ended already, or has a lower limit
            resource.prlimit(pid, resource.RLIMIT_AS, (OCR_BYTES, OCR_BYTES))


def refusal(why: str) -> UnreadableError:
    """For a document of which OCR read nothing."""
    if why == NOT_INSTALLED:
        return refusals.scanned(
            why, "Install tesseract with its eng, rus and chi_sim data, or ask for the original file."
        )
    return refusals.scanned(why)


def _is_legible(table: Path) -> bool:
    rows = [row.split("\t") for row in table.read_text("utf-8", "replace").splitlines()[1:]] if table.exists() else []
    words = [(float(row[-2]), len(row[-1])) for row in rows if row[-1].strip()]
    return bool(words) and fmean(*zip(*words, strict=True)) >= _LEAST_CONFIDENCE
