"""Key derived data by the build, let findings be revised, and record inbox trouble and erased files."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("reading", sa.Column("recipe", sa.String(), nullable=True))
    op.create_table(
        "former_reading",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="former_reading_sweep_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name="former_reading_document_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sweep_id", "document_id", name="former_reading_pk"),
    )
    op.create_index("former_reading_by_document_id", "former_reading", ["document_id"])

    op.drop_column("submission", "digest")
    op.add_column("submission", sa.Column("full_name", sa.String(), nullable=True))
    op.create_table(
        "erased",
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["course_id"], ["course.id"], name="erased_course_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("course_id", "digest", name="erased_pk"),
    )
    _upgrade_sweeps()
    _upgrade_schedules()
    _upgrade_groupings()


def _upgrade_groupings() -> None:
    """The sentence becomes JSON, so that the column can hold a message with its arguments."""
    assignment = sa.table("assignment", sa.column("id"), sa.column("grouped"))
    sentences = op.get_bind().execute(sa.select(assignment)).all()
    op.drop_column("assignment", "grouped")
    op.add_column("assignment", sa.Column("grouped", sa.Text(), nullable=False, server_default='""'))
    for number, sentence in sentences:
        op.execute(assignment.update().where(assignment.c.id == number).values(grouped=json.dumps(sentence)))


def _upgrade_sweeps() -> None:
    op.alter_column("job", "carry", new_column_name="output")
    op.add_column("job", sa.Column("impact", sa.String(24), nullable=True))
    op.execute("UPDATE job SET stage = 'findings' WHERE stage = 'weigh'")
    op.execute(
        "UPDATE job SET impact = CASE WHEN stage IN ('survey', 'findings') THEN 'sweep' "
        "WHEN stage IN ('read', 'fingerprint', 'select') THEN 'document' ELSE 'part' END WHERE state = 'failed'"
    )
    op.add_column("sweep", sa.Column("stages", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("sweep", sa.Column("build", sa.String(), nullable=True))
    for name in ("revision", "weighed_revision"):
        op.add_column("sweep", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    # Findings that name another course's students hold more than the evidence, so they are due to be weighed again.
    op.execute(
        "UPDATE sweep SET revision = 1 WHERE EXISTS (SELECT 1 FROM standing "
        "JOIN submission ON submission.id = standing.submission_id "
        "JOIN assignment theirs ON theirs.id = submission.assignment_id "
        "JOIN assignment ours ON ours.id = sweep.assignment_id "
        "WHERE standing.sweep_id = sweep.id AND theirs.course_id <> ours.course_id)"
    )


def _upgrade_schedules() -> None:
    op.add_column("schedule", sa.Column("trouble", sa.Text(), nullable=True))
    op.add_column("schedule", sa.Column("announce_at", sa.Double(), nullable=True))
    # Of two schedules that were set at the same moment, the later was meant to replace the earlier.
    op.execute("DELETE FROM schedule WHERE id NOT IN (SELECT max(id) FROM schedule GROUP BY course_id, assignment_id)")
    op.drop_index("schedule_by_assignment_id", "schedule")
    op.create_index("schedule_unique_assignment", "schedule", ["assignment_id"], unique=True)
    whole = sa.text("assignment_id IS NULL")
    op.create_index(
        "schedule_unique_course", "schedule", ["course_id"], unique=True, sqlite_where=whole, postgresql_where=whole
    )
    # The first of six cron fields is the seconds.
    schedule = sa.table("schedule", sa.column("id"), sa.column("cron"))
    for number, cron in op.get_bind().execute(sa.select(schedule)).all():
        if len(fields := cron.split()) == 6:
            op.execute(schedule.update().where(schedule.c.id == number).values(cron=" ".join(fields[1:])))
