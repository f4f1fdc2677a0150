"""The identities under which derived data is stored, so that it is made again exactly when its recipe changes."""

from collections.abc import Iterable
from importlib.metadata import version

from storage.documents import digest_of
from textsweep.matching import fingerprints
from textsweep.method import Method
from textsweep.style import features


def fingerprint_recipe(method: Method) -> str:
    return f"{method}/{fingerprints.VERSION}"


def style_recipe(method: Method, template_digests: Iterable[str]) -> str:
    return f"{method}/{features.VERSION}/{digest_of(*template_digests)[:16]}"


def match_recipe(method: Method) -> str:
    return f"{fingerprint_recipe(method)}/{version('textsweep')}"
