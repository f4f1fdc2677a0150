"""The style check of a document, without the text that is not its writer's own."""

from collections.abc import Sequence
from functools import cache

from threadpoolctl import ThreadpoolController

from textsweep.evidence.exclusions import find_exclusions
from textsweep.matching.prepared import Prepared
from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.style.features import Features, describe
from textsweep.style.result import StyleResult
from textsweep.style.verdict import judge


def describe_own_prose(document: Document, templates: Sequence[Prepared], method: Method) -> Features:
    return describe(document, [excluded.span for excluded in find_exclusions(document, templates)], method)


def check_homogeneity(document: Document, method: Method) -> StyleResult:
    with _thread_pools().limit(limits=1):  # the matrices are so small that more threads only spin
        return judge(describe_own_prose(document, (), method), method)


_thread_pools = cache(ThreadpoolController)
