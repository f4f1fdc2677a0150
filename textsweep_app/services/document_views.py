"""The texts that a stored sweep's pages show."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from storage import courses, documents, matches, submissions, sweeps
from storage.findings import Findings
from storage.records import Sweep
from storage.store import Db, Store
from textsweep.findings.disclosure import excerpt
from textsweep.model.span import Span
from textsweep.report.report import DocumentView
from textsweep.report.sheets import span_of

_BATCH = 64  # submissions that are fetched together


def document_views(store: Store, db: Db, sweep: Sweep, found: Findings) -> Callable[[str, str], DocumentView | None]:
    """Return a function that fetches a submission's file. It loads in batches, those with findings first."""
    excluded, style_key = matches.exclusions(db, sweep.id), sweeps.style_key(db, sweep.id)
    disclosed = _disclosed(db, sweep, found)
    shown = [side for pair in found.results.pairs for side in (pair.a, pair.b)]
    shown += [each.id for each in found.results.submissions if each.style or each.flags]
    listed = list(dict.fromkeys([*shown, *found.submission_ids]))
    batches = (tuple(listed[at : at + _BATCH]) for at in range(0, len(listed), _BATCH))
    batch_of = {name: batch for batch in batches for name in batch}

    @lru_cache(maxsize=256)
    def fetch(names: tuple[str, ...]) -> dict[tuple[str, str], DocumentView]:
        with store.reading() as db:
            files = submissions.files_of(db, [found.submission_ids[name] for name in names])
            held = {
                (name, file): content
                for name in names
                for file, content in files.get(found.submission_ids[name], ())
                if isinstance(content, int)
            }
            texts = documents.load(db, list(held.values()))
            styles = documents.styles(db, texts, style_key) if sweep.style else {}
            former = documents.former(db, sweep.id)
        fetched = {}
        for (name, file), number in held.items():
            document = former.get(number) or texts.get(number)
            if document and name in disclosed:
                blanked, withheld = excerpt(document, disclosed[name][file])
                fetched[name, file] = DocumentView(blanked, excluded.get(number, ()), withheld=withheld)
            elif document:
                style = None if number in former else styles.get(number)
                fetched[name, file] = DocumentView(document, excluded.get(number, ()), style)
        return fetched

    return lambda name, file: fetch(batch_of[name]).get((name, file))


def _disclosed(db: Db, sweep: Sweep, found: Findings) -> dict[str, dict[str, list[Span]]]:
    """For each source from another course, its passages by file."""
    course_id = courses.assignment_by_id(db, sweep.assignment_id).course_id
    own = {each.id for each in courses.assignments_of(db, course_id)}
    sources = {found.submission_ids[each.id]: each.id for each in found.results.submissions if each.archive is not None}
    disclosed: dict[str, dict[str, list[Span]]] = {
        sources[each.id]: defaultdict(list) for each in submissions.load(db, sources) if each.assignment_id not in own
    }
    for pair in found.results.pairs:
        for passage in pair.passages if pair.b in disclosed else ():
            disclosed[pair.b][passage.b.file].append(span_of(passage.b))
    return disclosed
