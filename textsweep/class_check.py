"""A whole sweep in this process, with no store and no jobs."""

from collections.abc import Iterable, Mapping, Sequence

from textsweep import sweep as steps
from textsweep.batching import cut
from textsweep.comparison import by_neighbourhood
from textsweep.digests import digest_of
from textsweep.findings.entries import DocumentFacts, Exclusions, Matches
from textsweep.findings.outcome import Origin, SweepOutcome
from textsweep.findings.results import Results
from textsweep.model.corpus import Corpus
from textsweep.model.document import Document, Refusal, Upload
from textsweep.model.method import Method
from textsweep.reading.members import Member
from textsweep.students.delivery import Inputs, receive_templates

_BATCH_SIZE = 2_000_000  # bytes that are read, or characters that are positioned, together


def check_class(inputs: Inputs, method: Method, *, style: bool) -> Results:
    shelf = _Documents()
    templates = receive_templates(shelf.keep, inputs.templates)
    submissions = [(each, Origin("class")) for each in inputs.receive_class(shelf.keep).submissions]
    for term, (label, archive) in enumerate(inputs.receive_archives(shelf.keep)):
        submissions += ((each, Origin(str(term), label)) for each in archive.submissions)
    texts = {number: found for number, found in shelf.outcomes.items() if isinstance(found, Document)}
    files = [(n, origin.archive) for each, origin in submissions for _, n in each.files if isinstance(n, int)]
    corpus = corpus_of(texts, [n for n, archive in files if not archive], [n for n, archive in files if archive])
    given = sorted(texts[number].text for number in {*templates.values()} & texts.keys())
    described = steps.describe_style({n: texts[n] for n in corpus.own}, given, method)
    flags = {n: result.flagged for n, result in steps.judge_style(described, method).items()} if style else {}
    facts = {n: found if isinstance(found, Refusal) else DocumentFacts.of(found) for n, found in shelf.outcomes.items()}
    return SweepOutcome(corpus, facts, *match(corpus, texts, given, method), flags, templates).results(submissions)


def corpus_of(documents: Mapping[int, Document], current: Sequence[int], sources: Sequence[int] = ()) -> Corpus:
    used = {*current, *sources} & documents.keys()
    return Corpus.of(((digest_of(documents[n].text), n, len(documents[n].text)) for n in used), current, sources)


def candidates(
    corpus: Corpus, documents: Mapping[int, Document], templates: Sequence[str], method: Method
) -> list[tuple[int, int]]:
    hashes = steps.fingerprint({number: documents[number] for number in corpus.documents}, method)
    jobs = steps.selection_jobs([(number, len(hashes[number]) // 4) for number in corpus.own], corpus)
    selected = (steps.select(corpus, job, lambda ids: {n: hashes[n] for n in ids}, templates, method) for job in jobs)
    return steps.candidate_pairs(corpus, selected)


def match(
    corpus: Corpus, documents: Mapping[int, Document], templates: Sequence[str], method: Method
) -> tuple[Matches, Exclusions]:
    model = steps.survey(corpus, lambda _ids: documents, templates, method)
    pairs = by_neighbourhood(candidates(corpus, documents, templates, method))
    batches = cut(((pair, sum(len(documents[n].text) for n in pair)) for pair in pairs), _BATCH_SIZE)
    parts = [steps.position(batch, documents, model, templates, method) for batch in batches]
    matches = {pair: passages for found, _ in parts for pair, passages in found.items()}
    return matches, {number: excluded for _, found in parts for number, excluded in found.items()}


class _Documents:
    """Reads files as they come. Files with the same bytes are one document."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.outcomes: dict[int, Document | Refusal] = {}

    def keep(self, members: Iterable[Member]) -> dict[str, int | Refusal]:
        kept: dict[str, int | Refusal] = {}
        for batch in cut(((member, member.size) for member in members), _BATCH_SIZE):
            unread: dict[int, Upload] = {}
            for member in batch:
                if isinstance(upload := member.upload, Refusal):
                    kept[member.file] = upload
                    continue
                kept[member.file] = number = self._numbers.setdefault(upload.digest, len(self._numbers))
                if number not in self.outcomes:
                    unread[number] = upload
            self.outcomes |= steps.read(unread)
        return kept
