"""Pictures of text to lines, through the tesseract program when it is installed."""

import os
import re
import shutil
import tempfile
import time
from contextlib import closing
from functools import cached_property
from pathlib import Path
from statistics import fmean
from subprocess import DEVNULL, PIPE, CompletedProcess, Popen, TimeoutExpired

from pypdfium2 import PdfDocument

from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.pdf_page import read_lines
from textsweep.reading.formats.picture_headers import count_pixels
from textsweep.reading.formats.signatures import is_picture
from textsweep.reading.isolation import budget
from textsweep.reading.limits import OCR_BYTES, OCR_PAGE_SECONDS, OCR_PAGES, OCR_PIXELS, OCR_SECONDS

# Tesseract leans towards the first language that it is given, and each further one adds time and misreadings.
_LANGUAGES = {"Cyrillic": ("rus", "eng")} | dict.fromkeys(("Han", "Japanese", "Korean"), ("chi_sim",))
_ALL_LANGUAGES = ("eng", "rus", "chi_sim")
_SCRIPT = re.compile(r"Script: (\w+)")
# A page's mean confidence, of 100: print gets 80 and more, handwriting and a wrong language mostly 40 and less.
_LEGIBLE, _SURE = 55, 80  # the second is asked for where the language that the script suggests is not installed
_INSTALL = Message("Install tesseract with its eng, rus and chi_sim data, or ask for the original file.")

NOT_INSTALLED = Message("tesseract is not installed")
ILLEGIBLE = Message("OCR found no legible print")
FAILED = Message("tesseract failed: the picture is damaged, or took too much memory or time")
TOO_LARGE = Message("the picture is too large, with over {count} pixels", count=OCR_PIXELS)
OVER_LIMIT = Message("OCR stops after {pages} pages or {seconds} seconds", pages=OCR_PAGES, seconds=OCR_SECONDS)
_NO_DATA = {name: Message("tesseract has no {language} data", language=name) for name in _ALL_LANGUAGES}


class OcrError(Exception):
    """A picture was not read."""

    def __init__(self, why: Message) -> None:
        self.why = why


class Ocr:
    """Reads the pictures of one document, within the limits."""

    def __init__(self) -> None:
        self.provisional = False  # whether this machine, rather than a picture, has kept anything from being read
        self._pages_left = OCR_PAGES

    @cached_property
    def _program(self) -> str | None:
        return shutil.which("tesseract")

    @cached_property
    def _installed(self) -> list[str]:
        return self._run(b"", "--list-langs").stdout.decode(errors="replace").split()

    @cached_property
    def _deadline(self) -> float:
        return time.monotonic() + OCR_SECONDS

    def check_ready(self) -> None:
        if not self._program:
            raise self._machine_fault(NOT_INSTALLED)
        if self._pages_left <= 0:
            raise OcrError(OVER_LIMIT)
        if time.monotonic() >= self._deadline:
            raise self._machine_fault(OVER_LIMIT)

    def read(self, picture: bytes) -> list[Line]:
        """Recognise the lines in a picture of one page."""
        if not is_picture(picture):  # tesseract would take anything else for a list of files and URLs to open
            raise OcrError(ILLEGIBLE)
        self.check_ready()
        self._pages_left -= 1
        if count_pixels(picture) > OCR_PIXELS:
            raise OcrError(TOO_LARGE)
        detected = _SCRIPT.search(self._run(picture, "-", "-", "--psm", "0").stdout.decode(errors="replace"))
        script = detected[1] if detected else ""
        wanted = _LANGUAGES.get(script, _ALL_LANGUAGES)
        needed = wanted[:1] if script else wanted
        missing = [language for language in (*needed, "osd") if language not in self._installed]
        self.provisional |= bool(missing)
        languages = [language for language in wanted if language in self._installed]
        lines = self._recognize(picture, languages, _SURE if wanted[0] in missing else _LEGIBLE) if languages else []
        if not lines:
            raise OcrError(_NO_DATA[wanted[0]] if wanted[0] in missing else ILLEGIBLE)
        return lines

    def refusal(self, why: Message) -> Refusal:
        """Return the refusal for a document of which OCR read nothing."""
        if why in (NOT_INSTALLED, *_NO_DATA.values()):
            return refusals.scanned(why, _INSTALL, provisional=True)
        return refusals.scanned(why, provisional=self.provisional)

    def _recognize(self, picture: bytes, languages: list[str], least_confidence: float) -> list[Line]:
        with tempfile.TemporaryDirectory() as folder:
            # A PDF of the text alone lets OCR share the code that finds paragraphs and running headers.
            outputs = ("-c", "textonly_pdf=1", "-c", "tessedit_create_pdf=1", "-c", "tessedit_create_tsv=1")
            # It ends in the same way for a damaged picture as for want of memory, disk space or sound language data.
            if self._run(picture, "-", f"{folder}/out", "-l", "+".join(languages), "--psm", "1", *outputs).returncode:
                raise self._machine_fault(FAILED)
            if _confidence(Path(folder, "out.tsv")) < least_confidence:
                return []
            with closing(PdfDocument(Path(folder, "out.pdf").read_bytes())) as pages:
                return read_lines(pages[0], even_sizes=True)

    def _run(self, picture: bytes, *arguments: str) -> CompletedProcess[bytes]:
        command = [str(self._program), *arguments]
        environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # the other cores have jobs of their own
        try:
            with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment) as process:
                try:
                    # A small file can unpack to a vast picture. Tesseract gets it only after the limits are set.
                    budget.limit_process(process.pid, RLIMIT_AS=OCR_BYTES, RLIMIT_CPU=OCR_PAGE_SECONDS)
                    output, _ = process.communicate(picture, self._deadline - time.monotonic())
                finally:
                    process.kill()
        except TimeoutExpired:
            raise self._machine_fault(OVER_LIMIT) from None
        except OSError as error:
            raise self._machine_fault(FAILED) from error
        if process.returncode < 0:
            raise self._machine_fault(FAILED)
        return CompletedProcess(command, process.returncode, output)

    def _machine_fault(self, why: Message) -> OcrError:
        self.provisional = True
        return OcrError(why)


def _confidence(table: Path) -> float:
    rows = [row.split("\t") for row in table.read_text("utf-8", "replace").splitlines()[1:]] if table.exists() else []
    words = [(float(row[-2]), len(row[-1])) for row in rows if row[-1].strip()]
    return fmean(*zip(*words, strict=True)) if words else 0
