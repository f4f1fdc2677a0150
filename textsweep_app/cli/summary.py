"""The few lines that end a sweep."""

from typing import TYPE_CHECKING

from textsweep_app.cli.console import counted, echo

if TYPE_CHECKING:
    from textsweep.report.report import Report

_MOST_LINES = 10  # of each list


def print_summary(report: "Report") -> None:
    results = report.results
    current = [each for each in results.submissions if each.archive is None]
    names = {s.id: s.author if s.archive is None else f"{s.author} ({s.archive})" for s in results.submissions}
    dismissed = {key for key, review in report.reviews.items() if review.verdict == "dismissed"}
    pairs = [pair for pair in results.pairs if pair.counts and (pair.a, pair.b) not in dismissed]
    new = report.new_pairs or frozenset()

    checked = sum(each.similarity is not None for each in current)
    echo(f"Checked {counted(checked, 'submission')}. {report.grouping}")
    since = "" if report.new_pairs is None else f", {len(new):,} new since the last sweep"
    _list(
        f"{counted(len(pairs), 'pair')} with shared passages{since}; {counted(len(results.groups), 'group')}",
        [
            f"{p.share_a:4.0%} {names[p.a]}  ~  {p.share_b:.0%} {names[p.b]}{'  (new)' * ((p.a, p.b) in new)}"
            for p in pairs
        ],
    )
    for heading, lines in {
        "Possible disguises": [f"{each.author}: {', '.join(each.flags)}" for each in current if each.flags],
        "Changes of style (leads, not matches)": [each.author for each in current if each.style],
        "Not checked": [f"{entry.file}: {entry.reason} {entry.remedy}" for entry in results.not_checked],
    }.items():
        if lines:
            _list(heading, lines)


def _list(heading: str, lines: list[str]) -> None:
    echo()
    echo(heading + (":" if lines else "."))
    for line in lines[:_MOST_LINES]:
        echo(f"  {line}")
    if len(lines) > _MOST_LINES:
        echo(f"  and {len(lines) - _MOST_LINES:,} more")
