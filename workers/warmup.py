"""Loading the compiled kernels once, before processes fork and before any time limit runs."""

from collections.abc import Iterable

from textsweep.model.document import Document
from textsweep.model.method import Method

# Made-up prose that is long and varied enough to reach every kernel.
_SAMPLE = " ".join(
    f"The keeper{n % 7} of light{n} wrote page{n * n} in a log{n % 11} at dawn{n % 5}." for n in range(24)
)


def warm_up(methods: Iterable[Method] = Method, *, style: bool = True) -> None:
    for method in methods:
        warm_up_class(method)
        warm_up_comparison(method)
        if style:
            warm_up_style(method)


def warm_up_comparison(method: Method) -> None:
    from textsweep.api import compare

    compare(_SAMPLE, _SAMPLE[40:].replace("dawn1", "dusk"), method=method)


def warm_up_style(method: Method) -> None:
    from textsweep.api import check_style

    check_style(_SAMPLE, method=method)


def warm_up_class(method: Method) -> None:
    from textsweep.class_check import corpus_of, match
    from textsweep.text.disguises import find_disguises

    find_disguises(_SAMPLE)
    documents = dict(enumerate(map(Document, (_SAMPLE, _SAMPLE[40:].replace("dawn1", "dusk")))))
    match(corpus_of(documents, [0, 1]), documents, [], method)
