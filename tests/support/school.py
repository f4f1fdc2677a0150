"""The service's work, done within the test's own process."""

from collections import Counter

from scheduler.cron import set_schedule, start_due_sweeps
from scheduler.planner import advance
from scheduler.start import start_sweep
from storage import courses, ledger, schedules, submissions, sweeps, tables
from textsweep_app.services import intake
from textsweep_app.services.courses import set_sharing
from textsweep_app.services.erasure import forget_student
from textsweep_app.services.inbox import collect
from textsweep_app.services.reports import last_sweep, load_report
from textsweep_app.services.students import find_student
from workers.jobs import JobError, run_stage


class School:
    def __init__(self, store, folder):
        self.store, self.folder = store, folder
        self.deliveries = 0
        self.work = Counter()  # items by stage, in the last sweep

    def assignment(self, path):
        with self.store.writing() as db:
            return courses.ensure_assignment(db, *path.split("/", 1))

    def write(self, files):
        self.deliveries += 1
        folder = self.folder / f"delivery-{self.deliveries}"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    def add(self, path, files, templates=None):
        template_paths = [self.write(templates)] if templates else []
        return intake.add_files(self.store, self.assignment(path), [self.write(files)] if files else [], template_paths)

    def sweep(self, path, **options):
        self.finish(start_sweep(self.store, self.assignment(path), **options))
        return self.report(path)

    def finish(self, sweep):
        self.work = Counter()
        while not advance(self.store, sweep.id).phase.is_over:
            with self.store.reading() as db:
                job_id, stage = ledger.waiting(db, sweep.id)[0]
                self.work[stage] += db.exec_driver_sql(f"SELECT size FROM job WHERE id = {job_id}").scalar_one()
            try:
                run_stage(self.store, job_id, stage, "the test", 60)
            except JobError:
                self.work["failed"] += 1

    def schedule(self, target, inbox=None):
        course, _, name = target.partition("/")
        with self.store.writing() as db:
            courses.ensure_assignment(db, course, name) if name else courses.ensure_course(db, course)
            return set_schedule(db, *courses.ids_of(db, course, name), "0 2 * * *", "UTC", inbox and str(inbox))

    def running(self):
        with self.store.reading() as db:
            return sweeps.running(db)

    def night(self):
        """Serve every schedule, and finish its sweeps."""
        with self.store.reading() as db:
            due = max(each.due for each in schedules.by_target(db).values())
        start_due_sweeps(self.store, due, collect)
        for sweep in self.running():
            self.finish(sweep)

    def forget(self, name, *paths, ids=()):
        with self.store.reading() as db:
            listed = [each for each in courses.all_assignments(db) if not paths or each.path in paths]
        return forget_student(self.store, find_student(self.store, listed, name, ids))

    def share(self, source, reader, *, shared=True):
        set_sharing(self.store, source, reader, shared=shared)

    def students(self):
        """The keys of each assignment's current submissions."""
        with self.store.reading() as db:
            held = {
                a.path: submissions.load(db, submissions.current_ids(db, [a.id])) for a in courses.all_assignments(db)
            }
        return {path: sorted(each.submission.key for each in listed) for path, listed in held.items()}

    def report(self, path):
        return load_report(self.store, last_sweep(self.store, self.assignment(path)))


def pairs(report):
    authors = {each.id: each.author for each in report.results.submissions}
    return sorted(tuple(sorted((authors[p.a], authors[p.b]))) for p in report.results.pairs if p.counts)


def all_rows(store):
    with store.reading() as db:
        return {table.name: db.execute(table.select()).all() for table in tables.Base.metadata.sorted_tables}
