"""The overview: the whole class at a glance."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from textsweep.findings.groups import find_groups
from textsweep.findings.results import SubmissionResult
from textsweep.findings.rings import Ring, typical
from textsweep.report.charts import CANVAS, scaled
from textsweep.report.ranking import Case, RankedStudent, Ranking
from textsweep.report.templating import whole_percent

BIN = 5  # percentage points in a bar of the histogram, and in a step of its slider
MOST_NUMBERED_MEMBERS = 16  # more numbered nodes would touch on the circle
MOST_EDGES = 300  # more lines only darken the circle
MOST_PASSAGES = 5  # shown for a group; results.json has them all
LONGEST_PASSAGE = 2_000  # characters shown of each

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Graph:
    """A group on a circle, in the order in which its members submitted."""

    nodes: list[tuple[SubmissionResult, Point]]
    edges: list[tuple[Case, Point, Point]]
    numbered: bool
    passages: list[tuple[str, list[SubmissionResult]]]  # of the largest rings: one student's wording, and who has it
    other_passages: int


def overview(ranking: Ranking) -> dict[str, object]:
    """What overview.html shows."""
    ranked = [entry for entry in ranking.ranked.values() if _is_listed(entry)]
    listed = {entry.submission.id for entry in ranked}
    current = [case for case in ranking.cases if not case.dismissed]
    histogram = Counter(min(whole_percent(each.best_share), 99) // BIN * BIN for each in ranked if each.sources)
    return {
        "ranked": ranked,
        "unremarkable": [ranking.name(student) for student in ranking.students if student.id not in listed],
        "matched": histogram.total(),
        "cases": current,
        "bin": BIN,
        "bars": [(low, count, scaled(count, max(histogram.values()))) for low, count in sorted(histogram.items())],
        "groups": [_graph(cases, ranking) for cases in _cases_by_group(current)],
    }


def _is_listed(entry: RankedStudent) -> bool:
    """Whether the student has a row in the table. One whose only findings were dismissed has none."""
    student = entry.submission
    return bool(entry.sources or student.flags or student.style) or entry.similarity is None


def _cases_by_group(cases: Sequence[Case]) -> list[list[Case]]:
    """The pairs inside each group. The groups are found again, since a dismissed pair ties nobody."""
    groups = find_groups([case.pair for case in cases])
    group_of = {member: number for number, group in enumerate(groups) for member in group.members}
    ties: list[list[Case]] = [[] for _ in groups]
    for case in cases:
        group = group_of.get(case.a.id)
        if group is not None and group == group_of.get(case.b.id):
            ties[group].append(case)
    return ties


def _graph(cases: Sequence[Case], ranking: Ranking) -> Graph:
    tied = {member.id: member for case in cases for member in (case.a, case.b)}
    members = sorted(tied.values(), key=lambda m: (m.archive is None, not m.submitted, m.submitted or "", m.id))
    at = {member.id: _on_circle(number / len(members)) for number, member in enumerate(members)}
    step = math.ceil(len(cases) / MOST_EDGES)
    rings = ranking.rings_of(tied)

    def passage(ring: Ring) -> tuple[str, list[SubmissionResult]]:
        shown = typical(held for held in ring.holders if ranking.submissions[held.submission].archive is None)
        holders = [ranking.submissions[held.submission] for held in ring.holders]
        return ranking.report.excerpt(shown, LONGEST_PASSAGE), holders

    return Graph(
        [(member, at[member.id]) for member in members],
        [(case, at[case.a.id], at[case.b.id]) for case in cases[::step]],
        len(members) <= MOST_NUMBERED_MEMBERS,
        [passage(ring) for ring in rings[:MOST_PASSAGES]],
        len(rings[MOST_PASSAGES:]),
    )


def _on_circle(turn: float) -> Point:
    radius, angle = CANVAS / 2, math.tau * turn
    return round(radius * (1 + math.sin(angle)), 1), round(radius * (1 - math.cos(angle)), 1)
