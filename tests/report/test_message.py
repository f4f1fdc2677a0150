import copy
import json
import pickle

import msgspec
import pytest

from textsweep.model.message import Message, decode_message, encode_message, rewrite

PAGES = Message("{count} page", "{count} pages", count=1200)
NESTED = Message("{text}: {parts}, {mean:.1f}, no. {id:d}", text="{0}.pdf", parts=(PAGES, "b", 2.5), mean=3.0, id=1234)


def test_a_message_reads_as_english():
    assert str(NESTED) == f"{NESTED}" == "{0}.pdf: 1,200 pages, b and 2.5, 3.0, no. 1234"
    counted = [str(Message("{count} page", "{count} pages", count=count)) for count in (0, 1, 21)]
    assert counted == ["0 pages", "1 page", "21 pages"]


def test_a_message_serves_as_a_string():
    assert " ".join([PAGES, PAGES]) == "1,200 pages 1,200 pages"
    assert "pages" in PAGES
    assert (repr((PAGES,)), json.dumps(PAGES)) == ("('1,200 pages',)", '"1,200 pages"')


def stored(message):
    return msgspec.json.encode(message, enc_hook=encode_message)


@pytest.mark.parametrize("codec", [msgspec.json, msgspec.msgpack])
def test_a_stored_message_comes_back_the_same(codec):
    data = codec.encode([NESTED, "an {old} sentence"], enc_hook=encode_message)
    loaded = codec.decode(data, type=list[Message], dec_hook=decode_message)
    assert loaded == [NESTED, "an {old} sentence"]
    assert stored(loaded[0]) == stored(NESTED)


def test_a_copy_keeps_its_arguments():
    assert stored(pickle.loads(pickle.dumps(NESTED))) == stored(copy.deepcopy(NESTED)) == stored(NESTED)


def test_only_plain_strings_are_rewritten():
    assert rewrite(NESTED, str.upper) == "{0}.PDF: 1,200 pages, B and 2.5, 3.0, no. 1234"


def test_a_plural_needs_a_count():
    with pytest.raises(KeyError, match="count"):
        Message("{pages} page", "{pages} pages", pages=2)
