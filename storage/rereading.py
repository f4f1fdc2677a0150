"""Saving what was read from documents. A second reading can change a text, which all offsets refer to."""

from collections.abc import Collection, Mapping

import msgspec
from sqlalchemy import Connection, delete, literal, select

from storage import documents, findings, submissions, sweeps
from storage.sql import among, insert_new, insert_rows, lock
from storage.tables import document, fingerprint, former_reading, reading, style, upload
from textsweep.digests import digest_of
from textsweep.model.document import Document, Refusal
from textsweep.model.message import encode_message

Outcome = Document | Refusal


def save_readings(db: Connection, sweep_id: int, reader: str, outcomes: Mapping[int, Outcome]) -> None:
    """Store the outcomes of one sweep's job. A file's bytes stay for another try while its outcome is provisional."""
    outcomes = {number: outcomes[number] for number in lock(db, document, outcomes)}
    earlier: dict[int, Outcome] = {**documents.refusals(db, outcomes), **documents.load(db, outcomes)}
    final = [number for number, found in outcomes.items() if not found.provisional]
    db.execute(delete(upload).where(among(db, upload.c.document_id, final)))
    kept = {number: found for number, found in outcomes.items() if not _is_setback(earlier.get(number), found)}
    if changed := {n for n in earlier.keys() & kept.keys() if _content(earlier[n]) != _content(kept[n])}:
        _outdate(db, changed, sweep_id)
    db.execute(delete(reading).where(among(db, reading.c.document_id, earlier.keys() & kept.keys())))
    texts = [
        {
            "document_id": number,
            "recipe": reader,
            "digest": digest_of(found.text),
            "length": len(found.text),
            "flags": found.flags or None,
            "notes": found.notes or None,
            "pages": found.pages or None,
            "body": msgspec.msgpack.encode(found, enc_hook=encode_message),
        }
        for number, found in kept.items()
        if isinstance(found, Document)
    ]
    insert_rows(db, reading, texts)
    refused = {number: found for number, found in kept.items() if isinstance(found, Refusal)}
    rows = [{"document_id": number, "recipe": reader, "refusal": why, "length": 0} for number, why in refused.items()]
    insert_rows(db, reading, rows)


def _content(outcome: Outcome) -> Document | None:
    return outcome if isinstance(outcome, Document) else None


def _is_setback(earlier: Outcome | None, later: Outcome) -> bool:
    """Whether a machine that lacks something has read less than another one did."""
    length = len(later.text) if isinstance(later, Document) else 0
    return later.provisional and isinstance(earlier, Document) and len(earlier.text) > length


def _outdate(db: Connection, ids: Collection[int], reading_sweep: int) -> None:
    """Prepare for these texts to change: finished sweeps keep the old ones, and running sweeps start again."""
    for other in sweeps.running(db):
        if other.id != reading_sweep and not sweeps.documents_of(db, other.id).isdisjoint(ids):
            sweeps.restart(db, other, other.build)
    for sweep_id in findings.sweeps_naming(db, submissions.holders(db, ids)):
        old = select(literal(sweep_id), reading.c.document_id, reading.c.body)
        old = old.where(among(db, reading.c.document_id, ids), reading.c.body.is_not(None))
        db.execute(insert_new(db, former_reading).from_select(["sweep_id", "document_id", "body"], old))
    for table in (fingerprint, style):
        db.execute(delete(table).where(among(db, table.c.document_id, ids)))
