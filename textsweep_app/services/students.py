"""Telling which work is one student's, across assignments."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from storage import erasure
from storage.courses import Assignment, NotFoundError
from storage.erasure import Work
from storage.store import Store
from textsweep.errors import TextsweepError

_MOST_PLACES = 3  # named for each student in a message


@dataclass(frozen=True, slots=True)
class Student:
    work: list[tuple[Assignment, Work]]
    namesakes: list[tuple[Assignment, Work]]  # other work under one of the student's names

    @property
    def names(self) -> set[str]:
        return {name for _, work in self.work for name in work.names}


def find_student(store: Store, assignments: Sequence[Assignment], name: str | None, ids: Sequence[str] = ()) -> Student:
    """Find the work of whoever has this name or id, and these further ids. Each must fit one student."""
    with store.reading() as db:
        roster = _Roster(assignments, erasure.all_work(db, [each.id for each in assignments]))
    own = {work for each in ids for work in roster.only_student(each, roster.with_id(each))}
    if name is not None:
        own.update(roster.only_student(name, roster.with_id(name) + roster.with_name([name])))
    namesakes = roster.with_name(name for work in own for name in work.names)
    return Student(roster.located(own), roster.located(set(namesakes) - own))


def describe(assignment: Assignment, work: Work) -> str:
    return f"{assignment.path}: {' / '.join(sorted(work.names))} (id {work.key})"


class _Roster:
    """Groups work by student: by the same id or, with no LMS user id, by the same name within one term."""

    def __init__(self, assignments: Sequence[Assignment], work: Sequence[Work]) -> None:
        self._assignments = {each.id: each for each in assignments}
        self._work = work
        uses = Counter((each.assignment_id, name) for each in work for name in _spellings(each.names))
        # A name that two students of one assignment have tells nobody apart in that term.
        self._shared_names = {(self._assignments[at].term, name) for (at, name), count in uses.items() if count > 1}
        self._by_link: dict[Hashable, list[Work]] = defaultdict(list)
        for each in work:
            for link in self._links(each):
                self._by_link[link].append(each)

    def with_id(self, given: str) -> list[Work]:
        return [each for each in self._work if given == each.key or given in each.lms_users]

    def with_name(self, names: Iterable[str]) -> list[Work]:
        wanted = _spellings(names)
        return [each for each in self._work if wanted & _spellings(each.names)]

    def only_student(self, given: str, found: Sequence[Work]) -> set[Work]:
        """Return all the work of the student whom `found` belongs to. Raise if it is nobody's, or several students'."""
        students: list[set[Work]] = []
        for _, each in self.located(found):
            if not any(each in student for student in students):
                students.append(self._student_of(each))
        if not students:
            raise NotFoundError(f"No submission there is by {given!r}.")
        if len(students) > 1:
            listed = ("; ".join(describe(*each) for each in self.located(own)[:_MOST_PLACES]) for own in students)
            raise TextsweepError(
                f"{given!r} fits several students, so nothing was erased. Name a course or an assignment, or give "
                f"--id for each id that is the student's. {' '.join(f'[{n}] {s}.' for n, s in enumerate(listed, 1))}"
            )
        return students[0]

    def located(self, work: Iterable[Work]) -> list[tuple[Assignment, Work]]:
        pairs = ((self._assignments[each.assignment_id], each) for each in work)
        return sorted(pairs, key=lambda pair: (pair[0].path, pair[1].key))

    def _student_of(self, first: Work) -> set[Work]:
        own, pending = {first}, [first]
        while pending:
            linked = {other for link in self._links(pending.pop()) for other in self._by_link[link]} - own
            own |= linked
            pending += linked
        return own

    def _links(self, work: Work) -> Iterator[Hashable]:
        """What links this work to other work of its student."""
        if work.lms_users:
            yield from (("user", user) for user in work.lms_users)
            return
        yield "key", work.key
        term = self._assignments[work.assignment_id].term
        yield from (("name", term, name) for name in _spellings(work.names) if (term, name) not in self._shared_names)


def _spellings(names: Iterable[str]) -> set[str]:
    """Normalise the case and spacing of names."""
    return {" ".join(unicodedata.normalize("NFKC", name).casefold().split()) for name in names}
