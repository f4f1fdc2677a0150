"""The languages of the pages, and their gettext catalogues. scripts/update_catalogues.py keeps those up to date."""

from pathlib import Path

LANGUAGES = ("en", "zh", "ru")
CATALOGUES = Path(__file__).parent
