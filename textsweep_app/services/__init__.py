"""What a user can do, written once for the command line, the pages and the API.

Each module is imported at its first use as `services.NAME`, so that a command loads only what it needs.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import accounts, check, connection, courses, erasure, files, inbox, intake  # noqa: F401, I001
    from . import report_folder, reports, schedules, status, students, sweeps  # noqa: F401
else:

    def __getattr__(name: str) -> object:
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
