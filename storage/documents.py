"""Documents, stored by content, and what is derived from each alone: its text, fingerprints and style."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, Integer, Table, delete, exists, func, select

from storage.sql import Now, among, insert_new, insert_rows
from storage.tables import document, fingerprint, former_reading, reading, style, sweep, upload
from textsweep.findings.entries import DocumentFacts
from textsweep.model.document import Document, Refusal, Upload
from textsweep.model.message import decode_message, encode_message
from textsweep.style.result import StyleResult, StyleSpan

_decode_document = msgspec.msgpack.Decoder(Document, dec_hook=decode_message).decode


def put(db: Connection, uploads: Sequence[Upload], reader: str) -> list[int]:
    """Give each upload's document. Its bytes are stored unless this very reader has read them before."""
    digests = [each.digest for each in uploads]
    by_digest = dict(zip(digests, uploads, strict=True))
    lookup = select(document.c.digest, document.c.id).where(among(db, document.c.digest, by_digest))
    ids: dict[str, int] = dict(db.execute(lookup).all())
    read = select(reading.c.document_id).where(among(db, reading.c.document_id, ids.values()))
    waiting = select(upload.c.document_id).where(among(db, upload.c.document_id, ids.values()))
    needless = set(db.scalars(read.where(reading.c.recipe == reader).union_all(waiting)))
    if fresh := sorted(by_digest.keys() - ids.keys()):
        db.execute(insert_new(db, document).values(added=Now()), [{"digest": digest} for digest in fresh])
        ids = dict(db.execute(lookup).all())
    rows = [
        {"document_id": ids[digest], "suffix": each.suffix, "size": len(each.content), "content": each.content}
        for digest, each in by_digest.items()
        if ids[digest] not in needless
    ]
    insert_rows(db, upload, rows)
    return [ids[digest] for digest in digests]


def digests(db: Connection, ids: Collection[int]) -> dict[int, str]:
    return dict(db.execute(select(document.c.id, document.c.digest).where(among(db, document.c.id, ids))).all())


def unread(db: Connection, ids: Collection[int]) -> list[tuple[int, int]]:
    """The id and size in bytes of those documents that wait to be read."""
    query = select(upload.c.document_id, upload.c.size).where(among(db, upload.c.document_id, ids))
    return list(db.execute(query.order_by(upload.c.document_id)))


def uploads(db: Connection, ids: Collection[int]) -> dict[int, Upload]:
    query = select(upload.c.document_id, upload.c.suffix, upload.c.content).where(among(db, upload.c.document_id, ids))
    return {number: Upload(suffix, content) for number, suffix, content in db.execute(query)}


def load(db: Connection, ids: Collection[int]) -> dict[int, Document]:
    """Those of the documents that have a text."""
    query = select(reading.c.document_id, reading.c.body).where(among(db, reading.c.document_id, ids))
    return {number: _decode_document(body) for number, body in db.execute(query).all() if body}


def former(db: Connection, sweep_id: int) -> dict[int, Document]:
    """The texts that a finished sweep saw, of those documents that have since been read differently."""
    query = select(former_reading.c.document_id, former_reading.c.body).where(former_reading.c.sweep_id == sweep_id)
    return {number: _decode_document(body) for number, body in db.execute(query)}


def facts(db: Connection, ids: Collection[int]) -> dict[int, DocumentFacts | Refusal]:
    c = reading.c
    query = select(c.document_id, c.refusal, c.length, c.flags, c.notes, c.pages).where(among(db, c.document_id, ids))
    return {
        number: refusal or DocumentFacts(length, flags or (), notes or (), pages or ())
        for number, refusal, length, flags, notes, pages in db.execute(query).all()
    }


def refusals(db: Connection, ids: Collection[int]) -> dict[int, Refusal]:
    columns = select(reading.c.document_id, reading.c.refusal)
    return dict(db.execute(columns.where(among(db, reading.c.document_id, ids), reading.c.refusal.is_not(None))).all())


def text_digests(db: Connection, ids: Collection[int]) -> list[tuple[str, int, int]]:
    """The digest, id and length of those documents that have a text, in the order of the digests."""
    columns = select(reading.c.digest, reading.c.document_id, reading.c.length)
    rows = db.execute(columns.where(among(db, reading.c.document_id, ids), reading.c.refusal.is_(None)))
    return sorted((digest, number, length) for digest, number, length in rows.all())


def without_fingerprints(db: Connection, ids: Collection[int], recipe: str) -> list[tuple[int, int]]:
    return _without(db, fingerprint, ids, recipe)


def without_style(db: Connection, ids: Collection[int], recipe: str) -> list[tuple[int, int]]:
    return _without(db, style, ids, recipe)


def _without(db: Connection, derived: Table, ids: Collection[int], recipe: str) -> list[tuple[int, int]]:
    """The id and length of those documents that have a text, and no row in the table for that recipe."""
    present = exists().where(derived.c.document_id == document.c.id, derived.c.recipe == recipe)
    lacking = db.scalars(select(document.c.id).where(among(db, document.c.id, ids), ~present)).all()
    return sorted((number, length) for _, number, length in text_digests(db, lacking))


def save_fingerprints(db: Connection, recipe: str, hashes: Mapping[int, bytes]) -> None:
    insert_rows(db, fingerprint, [{"document_id": n, "recipe": recipe, "hashes": data} for n, data in hashes.items()])


def fingerprints(db: Connection, ids: Collection[int], recipe: str) -> dict[int, bytes]:
    columns = select(fingerprint.c.document_id, fingerprint.c.hashes).where(fingerprint.c.recipe == recipe)
    return dict(db.execute(columns.where(among(db, fingerprint.c.document_id, ids))).all())


def fingerprint_counts(db: Connection, ids: Collection[int], recipe: str) -> list[tuple[int, int]]:
    count = func.length(fingerprint.c.hashes, type_=Integer) // 4
    columns = select(fingerprint.c.document_id, count).where(fingerprint.c.recipe == recipe)
    return list(
        db.execute(columns.where(among(db, fingerprint.c.document_id, ids)).order_by(fingerprint.c.document_id))
    )


def save_styles(db: Connection, recipe: str, results: Mapping[int, StyleResult]) -> None:
    rows = [
        {
            "document_id": number,
            "recipe": recipe,
            "flagged": result.flagged or None,
            "result": msgspec.msgpack.encode(result, enc_hook=encode_message),
        }
        for number, result in results.items()
    ]
    insert_rows(db, style, rows)


def style_flags(db: Connection, ids: Collection[int], recipe: str) -> dict[int, tuple[StyleSpan, ...]]:
    columns = select(style.c.document_id, style.c.flagged).where(style.c.recipe == recipe, style.c.flagged.is_not(None))
    return dict(db.execute(columns.where(among(db, style.c.document_id, ids))).all())


def styles(db: Connection, ids: Collection[int], recipe: str) -> dict[int, StyleResult]:
    columns = select(style.c.document_id, style.c.result).where(style.c.recipe == recipe)
    rows = db.execute(columns.where(among(db, style.c.document_id, ids)))
    return {number: msgspec.msgpack.decode(data, type=StyleResult, dec_hook=decode_message) for number, data in rows}


def drop_outdated(db: Connection, ids: Collection[int], build: str) -> None:
    """Delete what other builds derived from these documents, except the styles that a report still shows."""
    shown = select(sweep.c.style_recipe).where(sweep.c.matched.is_not(None), sweep.c.style_recipe.is_not(None))
    for table in (fingerprint, style):
        outdated = ~table.c.recipe.startswith(build), table.c.recipe.not_in(shown)
        db.execute(delete(table).where(among(db, table.c.document_id, ids), *outdated))
