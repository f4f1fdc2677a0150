"""The report as files made on demand. The folder on disk and the web app both show these."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial

from markupsafe import Markup

from textsweep.findings.results import Pair
from textsweep.locale.translator import translator_for
from textsweep.report.anonymize.aliases import anonymous, show_masks
from textsweep.report.exports import pairs_csv, results_json, students_csv
from textsweep.report.overview import overview
from textsweep.report.pair import pair_page
from textsweep.report.ranking import Case, RankedStudent, Ranking
from textsweep.report.report import Report
from textsweep.report.student import student_page
from textsweep.report.templating import ASSETS, environment
from textsweep.text.tokenized import TokenizedText

CACHED_TEXTS = 64  # pages that show the same text follow each other, so a few are enough


class Site:
    """Renders a report's files.

    `header` stands above every page, and `review_form` on each pair's page. Neither is printed or anonymized.
    """

    def __init__(
        self,
        report: Report,
        *,
        anonymize: bool = False,
        language: str = "en",
        header: Markup = Markup(),  # noqa: B008 (immutable)
        review_form: Callable[[Pair], Markup] | None = None,
    ) -> None:
        self._translator = translator_for(language)
        self._jinja = environment(language)
        self._anonymize = anonymize
        self._header = header
        self._review_form = review_form
        if anonymize:
            report = anonymous(report, self._translator)
        self.report = replace(report, exhibit=lru_cache(CACHED_TEXTS)(report.exhibit))
        self._tokenize = lru_cache(CACHED_TEXTS)(TokenizedText)
        self._ranking = Ranking(self.report)
        self._files = dict(self._list_files())

    def paths(self) -> list[str]:
        return list(self._files)

    def render(self, path: str) -> bytes | None:
        """The file at a relative path, or None if the report has no such file."""
        make = self._files.get(path)
        return make() if make else None

    def _list_files(self) -> Iterable[tuple[str, Callable[[], bytes]]]:
        ranking = self._ranking
        yield "results.json", partial(results_json, self.report, ranking)
        yield "pairs.csv", partial(pairs_csv, ranking)
        yield "students.csv", partial(students_csv, ranking)
        for file in sorted(ASSETS.iterdir()):
            yield f"{ASSETS.name}/{file.name}", file.read_bytes
        for entry in ranking.ranked.values():
            if entry.path:
                yield entry.path, partial(self._student, entry)
            for source in (*entry.sources, *entry.dismissed):
                yield source.case.path, partial(self._pair, source.case)
        yield "index.html", lambda: self._page("overview.html", "", overview(ranking))

    def _student(self, entry: RankedStudent) -> bytes:
        return self._page("student.html", "../", student_page(self._ranking, entry, self._translator))

    def _pair(self, case: Case) -> bytes:
        form = self._review_form(case.pair) if self._review_form else ""
        content = pair_page(self.report, case, self._translator, self._tokenize)
        return self._page("pair.html", "../", content | {"form": form})

    def _page(self, template: str, root: str, content: dict[str, object]) -> bytes:
        page = self._jinja.get_template(template).render(
            content, root=root, header=self._header, report=self.report, ranking=self._ranking
        )
        return (show_masks(page, self._translator) if self._anonymize else page).encode()
