"""The service's work, done within the test's own process."""

from collections import Counter

from scheduler import intake
from scheduler.pipeline import advance
from scheduler.starting import start_sweep
from storage import courses, ledger, tables
from textsweep_app.reports import last_sweep, load_report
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
        stored = intake.receive_templates(self.store, [self.write(templates)] if templates else [])
        delivery = intake.receive(self.store, [self.write(files)])
        return intake.add(self.store, self.assignment(path).id, delivery, stored)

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

    def report(self, path):
        return load_report(self.store, last_sweep(self.store, self.assignment(path)))


def pairs(report):
    authors = {each.id: each.author for each in report.results.submissions}
    return sorted(tuple(sorted((authors[p.a], authors[p.b]))) for p in report.results.pairs if p.counts)


def all_rows(store):
    with store.reading() as db:
        return {table.name: db.execute(table.select()).all() for table in tables.Base.metadata.sorted_tables}
