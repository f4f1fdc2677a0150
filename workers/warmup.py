"""Loading the compiled kernels once, before processes fork and before any time limit runs."""

from collections.abc import Iterable

from textsweep.method import Method
from textsweep.reading.document import Document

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
    import numpy as np

    from textsweep.evidence.weighing import Weigher
    from textsweep.matching.background import survey
    from textsweep.matching.candidates import Block, select_candidates
    from textsweep.matching.fingerprints import fingerprint
    from textsweep.text.disguises import find_disguises

    texts = [_SAMPLE, _SAMPLE[40:].replace("dawn1", "dusk")]
    find_disguises(_SAMPLE)
    hashes = [fingerprint(text, method) for text in texts]
    block = Block(np.arange(2, dtype=np.int32), np.cumsum([0, *map(len, hashes)]), np.concatenate(hashes))
    select_candidates(block, lambda: [block], np.ones(2, dtype=bool), method)
    weigher = Weigher(survey(texts, method), [], method)
    weigher.weigh(*(weigher.examine(Document(text)) for text in texts))
