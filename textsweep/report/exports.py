"""results.json, pairs.csv and students.csv."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version

import msgspec

from textsweep.report.ranking import Ranking
from textsweep.report.report import Report

FORMAT = 1
# Where a spreadsheet would see a formula start. With Russian settings it also ends a cell at a semicolon.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@＝＋－＠])|^(?=[\t\r])""")
_LIST = " | "

Row = tuple[str | float | None, ...]


def results_json(report: Report, ranking: Ranking | None = None) -> bytes:
    """The content of results.json. All that may differ between two sweeps of the same files is under `run`."""
    results, ranking = report.results, ranking or Ranking(report)
    run = {
        "version": version("textsweep"),
        "seconds": round(report.seconds, 2),
        "finished": report.finished,
        "title": report.title,
        "method": report.method,
        "style_checked": report.style_checked,
        "templates": report.templates,
        "archives": report.archives,
        "grouping": report.grouping,
        "new_pairs": None if report.new_pairs is None else sorted(report.new_pairs),
    }
    reviews = [
        {"a": pair.a, "b": pair.b, "verdict": review.verdict, "note": review.note}
        for pair in results.pairs
        if (review := report.reviews.get((pair.a, pair.b)))
    ]
    content = {
        "format": FORMAT,
        "run": run,
        "submissions": results.submissions,
        "pairs": results.pairs,
        "groups": [{"members": group.members, "passages": ranking.rings_of(group.members)} for group in results.groups],
        "not_checked": results.not_checked,
        "reviews": reviews,
    }
    return msgspec.json.encode(content, enc_hook=str) + b"\n"


def pairs_csv(ranking: Ranking) -> bytes:
    return _table("a b author_a author_b share_a share_b passages archive new review note page", _pair_rows(ranking))


def students_csv(ranking: Ranking) -> bytes:
    return _table(
        "id author files similarity best_match best_share sources flags style_flags not_checked submitted page",
        _student_rows(ranking),
    )


def _pair_rows(ranking: Ranking) -> Iterator[Row]:
    for case in ranking.cases:
        pair, review = case.pair, case.review
        yield (
            *map(_as_text, (pair.a, pair.b, case.a.author, case.b.author)),
            round(pair.share_a, 4),
            round(pair.share_b, 4),
            sum(passage.excluded is None for passage in pair.passages),
            _as_text(case.a.archive or case.b.archive or ""),
            "new" if case.new else "",
            review.verdict if review else "",
            _as_text(review.note) if review else "",
            case.path,
        )


def _student_rows(ranking: Ranking) -> Iterator[Row]:
    """A row for each student: ranked as in the overview, then those with no findings."""
    others = (student for student in ranking.students if student.id not in ranking.ranked)
    for student in (*(entry.submission for entry in ranking.ranked.values()), *others):
        entry = ranking.ranked.get(student.id)
        similarity, sources = (entry.similarity, entry.sources) if entry else (student.similarity, [])
        unread = ranking.not_checked.get(student.id)
        yield (
            _as_text(student.id),
            _as_text(student.author),
            _as_text(_LIST.join(student.files)),
            "not checked" if similarity is None else round(similarity, 4),
            _as_text(sources[0].other.author) if sources else "",
            round(sources[0].share, 4) if sources else "",
            len(sources),
            _LIST.join(student.flags),
            len(student.style),
            _as_text(_LIST.join(file.file for file in unread)) if unread else "",
            student.submitted,
            entry.path if entry else "",
        )


def _as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def _table(columns: str, rows: Iterable[Row]) -> bytes:
    """A CSV file. It starts with a byte order mark, without which Excel does not read UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(columns.split())
    writer.writerows(rows)
    return table.getvalue().encode("utf-8-sig")
