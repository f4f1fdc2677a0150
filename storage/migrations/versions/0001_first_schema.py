"""The first schema."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "account",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("password_hash", sa.String(), nullable=False),
        sa.Column("is_admin", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="account_pk"),
        sa.UniqueConstraint("name", name="account_unique_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "course",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="course_pk"),
        sa.UniqueConstraint("name", name="course_unique_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "document",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("added", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="document_pk"),
        sa.UniqueConstraint("digest", name="document_unique_digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "guess",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="guess_pk"),
    )
    op.create_table(
        "installation",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("scheduler_seen", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="installation_pk"),
    )
    op.create_table(
        "secret",
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("purpose", name="secret_pk"),
    )
    op.create_table(
        "assignment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("grouped", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["course_id"], ["course.id"], name="assignment_course_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="assignment_pk"),
        sa.UniqueConstraint("course_id", "name", name="assignment_unique_course_id_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "course_access",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name="course_access_account_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["course_id"], ["course.id"], name="course_access_course_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id", "course_id", name="course_access_pk"),
    )
    op.create_index("course_access_by_course_id", "course_access", ["course_id"])
    op.create_table(
        "fingerprint",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name="fingerprint_document_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_id", "recipe", name="fingerprint_pk"),
    )
    op.create_table(
        "login",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name="login_account_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", name="login_pk"),
    )
    op.create_index("login_by_account_id", "login", ["account_id"])
    op.create_table(
        "reading",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.Column("digest", sa.String(), nullable=True),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("flags", sa.Text(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=True),
        sa.Column("pages", sa.Text(), nullable=True),
        sa.Column("body", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="reading_document_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document_id", name="reading_pk"),
    )
    op.create_table(
        "sharing",
        sa.Column("reader_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["reader_id"], ["course.id"], name="sharing_reader_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["source_id"], ["course.id"], name="sharing_source_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("reader_id", "source_id", name="sharing_pk"),
    )
    op.create_index("sharing_by_source_id", "sharing", ["source_id"])
    op.create_table(
        "style",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("flagged", sa.Text(), nullable=True),
        sa.Column("result", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="style_document_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document_id", "recipe", name="style_pk"),
    )
    op.create_table(
        "token",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name="token_account_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="token_pk"),
        sa.UniqueConstraint("digest", name="token_unique_digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("token_by_account_id", "token", ["account_id"])
    op.create_table(
        "upload",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("suffix", sa.String(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="upload_document_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document_id", name="upload_pk"),
    )
    op.create_table(
        "schedule",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=True),
        sa.Column("cron", sa.String(), nullable=False),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("inbox", sa.String(), nullable=True),
        sa.Column("due", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="schedule_assignment_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["course_id"], ["course.id"], name="schedule_course_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="schedule_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("schedule_by_assignment_id", "schedule", ["assignment_id"])
    op.create_index("schedule_by_course_id", "schedule", ["course_id"])
    op.create_table(
        "submission",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("lms_user", sa.String(), nullable=True),
        sa.Column("submitted", sa.String(), nullable=True),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("replaced", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="submission_assignment_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="submission_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("submission_by_assignment_id_replaced", "submission", ["assignment_id", "replaced"])
    op.create_table(
        "sweep",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=True),
        sa.Column("planned", sa.Double(), nullable=True),
        sa.Column("kind", sa.String(24), nullable=False),
        sa.Column("method", sa.String(24), nullable=False),
        sa.Column("style", sa.Boolean(), nullable=False),
        sa.Column("phase", sa.String(24), nullable=False),
        sa.Column("started", sa.Double(), nullable=False),
        sa.Column("finished", sa.Double(), nullable=True),
        sa.Column("announce_at", sa.Double(), nullable=True),
        sa.Column("inputs", sa.String(), nullable=False),
        sa.Column("matched", sa.String(), nullable=True),
        sa.Column("style_recipe", sa.String(), nullable=True),
        sa.Column("summary", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="sweep_assignment_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="sweep_pk"),
        sa.UniqueConstraint("assignment_id", "planned", name="sweep_unique_assignment_id_planned"),
        sqlite_autoincrement=True,
    )
    op.create_index("sweep_by_announce_at", "sweep", ["announce_at"])
    op.create_index("sweep_by_finished", "sweep", ["finished"])
    op.create_table(
        "template",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="template_assignment_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="template_document_id_fk"),
        sa.PrimaryKeyConstraint("assignment_id", "name", name="template_pk"),
    )
    op.create_index("template_by_document_id", "template", ["document_id"])
    op.create_table(
        "document_match",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("a_id", sa.Integer(), nullable=False),
        sa.Column("b_id", sa.Integer(), nullable=False),
        sa.Column("passages", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["a_id"], ["document.id"], name="document_match_a_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["b_id"], ["document.id"], name="document_match_b_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="document_match_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "a_id", "b_id", name="document_match_pk"),
    )
    op.create_index("document_match_by_a_id", "document_match", ["a_id"])
    op.create_index("document_match_by_b_id", "document_match", ["b_id"])
    op.create_table(
        "exclusion",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("excluded", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="exclusion_document_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="exclusion_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "document_id", name="exclusion_pk"),
    )
    op.create_index("exclusion_by_document_id", "exclusion", ["document_id"])
    op.create_table(
        "file",
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=True),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["document_id"], ["document.id"], name="file_document_id_fk"),
        sa.ForeignKeyConstraint(["submission_id"], ["submission.id"], name="file_submission_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("submission_id", "number", name="file_pk"),
    )
    op.create_index("file_by_document_id", "file", ["document_id"])
    op.create_table(
        "group_member",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("group_number", sa.Integer(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("member", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submission.id"], name="group_member_submission_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="group_member_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "number", name="group_member_pk"),
    )
    op.create_index("group_member_by_submission_id", "group_member", ["submission_id"])
    op.create_table(
        "job",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String(24), nullable=False),
        sa.Column("queue", sa.String(24), nullable=False),
        sa.Column("state", sa.String(24), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("owner", sa.String(), nullable=True),
        sa.Column("leased_until", sa.Double(), nullable=True),
        sa.Column("published", sa.Double(), nullable=True),
        sa.Column("finished", sa.Double(), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("carry", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="job_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="job_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("job_by_state_queue", "job", ["state", "queue"])
    op.create_index("job_by_sweep_id", "job", ["sweep_id"])
    op.create_table(
        "not_checked",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=True),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submission.id"], name="not_checked_submission_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="not_checked_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "number", name="not_checked_pk"),
    )
    op.create_index("not_checked_by_submission_id", "not_checked", ["submission_id"])
    op.create_table(
        "pair",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("a_id", sa.Integer(), nullable=False),
        sa.Column("b_id", sa.Integer(), nullable=False),
        sa.Column("a", sa.String(), nullable=False),
        sa.Column("b", sa.String(), nullable=False),
        sa.Column("share_a", sa.Double(), nullable=False),
        sa.Column("share_b", sa.Double(), nullable=False),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("is_new", sa.Boolean(), nullable=False),
        sa.Column("passages", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["a_id"], ["submission.id"], name="pair_a_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["b_id"], ["submission.id"], name="pair_b_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="pair_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "number", name="pair_pk"),
    )
    op.create_index("pair_by_a_id", "pair", ["a_id"])
    op.create_index("pair_by_b_id", "pair", ["b_id"])
    op.create_table(
        "review",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("a", sa.String(), nullable=False),
        sa.Column("b", sa.String(), nullable=False),
        sa.Column("a_id", sa.Integer(), nullable=False),
        sa.Column("b_id", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("seen", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["a_id"], ["submission.id"], name="review_a_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="review_assignment_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["b_id"], ["submission.id"], name="review_b_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "a", "b", name="review_pk"),
    )
    op.create_index("review_by_a_id", "review", ["a_id"])
    op.create_index("review_by_b_id", "review", ["b_id"])
    op.create_table(
        "scope",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("templates", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("corpus", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="scope_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", name="scope_pk"),
    )
    op.create_table(
        "standing",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("similarity", sa.Double(), nullable=True),
        sa.Column("result", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submission.id"], name="standing_submission_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweep.id"], name="standing_sweep_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sweep_id", "number", name="standing_pk"),
    )
    op.create_index("standing_by_submission_id", "standing", ["submission_id"])
    op.execute(sa.insert(sa.table("installation", sa.column("id"))).values(id=secrets.token_hex(4)))
