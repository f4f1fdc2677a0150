"""The overview: the whole class at a glance."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from textsweep.findings.groups import find_groups
from textsweep.findings.results import SubmissionResult
from textsweep.findings.rings import Ring, typical
from textsweep.locale.translator import Translator
from textsweep.report.charts import CANVAS, scaled
from textsweep.report.excerpts import excerpt
from textsweep.report.ranking import Case, Ranking, Standing
from textsweep.report.report import Report
from textsweep.report.templating import whole_percent

BIN = 5  # percentage points in a bar of the histogram, and in a step of its slider
MOST_NUMBERED_MEMBERS = 16  # more numbered nodes would touch on the circle
MOST_EDGES = 300  # more lines only darken the circle
MOST_PASSAGES = 5  # shown for a group; results.json has them all
LONGEST_PASSAGE = 2_000  # characters shown of each

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Bar:
    low: int
    students: int
    height: float


@dataclass(frozen=True, slots=True)
class Graph:
    """A group on a circle, in the order in which its members submitted."""

    nodes: list[tuple[SubmissionResult, Point]]
    edges: list[tuple[Case, Point, Point]]
    numbered: bool


@dataclass(frozen=True, slots=True)
class SharedPassage:
    """A ring's passage, in the words of one of its students, who is not named."""

    text: str
    holders: list[SubmissionResult]


def overview(report: Report, ranking: Ranking, translator: Translator) -> dict[str, object]:
    """What overview.html shows."""
    ranked = [standing for standing in ranking.standings.values() if _needs_a_look(standing)]
    listed = {standing.submission.id for standing in ranked}
    current = [case for case in ranking.cases if not case.dismissed]
    return {
        "ranked": ranked,
        "unremarkable": [ranking.name(student) for student in ranking.students if student.id not in listed],
        "matched": sum(bool(standing.sources) for standing in ranked),
        "cases": current,
        "new": [case for case in current if case.new],
        "dismissed": [case for case in ranking.cases if case.dismissed],
        "not_checked": report.results.not_checked,
        "noted": [student for student in ranking.students if student.notes],
        "bin": BIN,
        "bars": _histogram([standing.best_share for standing in ranked if standing.sources]),
        "groups": [(graph, *_passages(graph, report, ranking, translator)) for graph in _graphs(current)],
    }


def _needs_a_look(standing: Standing) -> bool:
    """A student whose only findings were dismissed does not."""
    student = standing.submission
    return bool(standing.sources or student.flags or student.style) or standing.similarity is None


def _histogram(shares: Sequence[float]) -> list[Bar]:
    counts = Counter(min(whole_percent(share), 99) // BIN * BIN for share in shares)
    tallest = max(counts.values(), default=0)
    return [Bar(low, counts[low], scaled(counts[low], tallest)) for low in range(0, 100, BIN)]


def _graphs(cases: Sequence[Case]) -> list[Graph]:
    """The groups are found again, since a dismissed pair ties nobody."""
    groups = find_groups([case.pair for case in cases])
    group_of = {member: number for number, group in enumerate(groups) for member in group.members}
    ties: list[list[Case]] = [[] for _ in groups]
    for case in cases:
        group = group_of.get(case.a.id)
        if group is not None and group == group_of.get(case.b.id):
            ties[group].append(case)
    return [_graph(tied) for tied in ties]


def _graph(cases: Sequence[Case]) -> Graph:
    tied = {member.id: member for case in cases for member in (case.a, case.b)}
    members = sorted(tied.values(), key=lambda m: (m.archive is None, not m.submitted, m.submitted or "", m.id))
    at = {member.id: _on_circle(number / len(members)) for number, member in enumerate(members)}
    step = math.ceil(len(cases) / MOST_EDGES)
    return Graph(
        [(member, at[member.id]) for member in members],
        [(case, at[case.a.id], at[case.b.id]) for case in cases[::step]],
        len(members) <= MOST_NUMBERED_MEMBERS,
    )


def _passages(
    graph: Graph, report: Report, ranking: Ranking, translator: Translator
) -> tuple[list[SharedPassage], int]:
    """The passages that most of the group's members have, and how many others there are."""

    def passage(ring: Ring) -> SharedPassage:
        shown = typical(held for held in ring.holders if ranking.submissions[held.submission].archive is None)
        holders = [ranking.submissions[held.submission] for held in ring.holders]
        return SharedPassage(excerpt(report, shown, translator, LONGEST_PASSAGE), holders)

    rings = ranking.rings_of(member.id for member, _ in graph.nodes)
    return [passage(ring) for ring in rings[:MOST_PASSAGES]], len(rings[MOST_PASSAGES:])


def _on_circle(turn: float) -> Point:
    radius, angle = CANVAS / 2, math.tau * turn
    return round(radius * (1 + math.sin(angle)), 1), round(radius * (1 - math.cos(angle)), 1)
