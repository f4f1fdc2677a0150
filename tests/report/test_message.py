import pickle

import msgspec
import pytest

from textsweep.model.message import Message

PAGES = Message("{count} page", "{count} pages", count=1200)
NESTED = Message("{text}: {parts}, {mean:.1f}, no. {id:d}", text="{0}.pdf", parts=(PAGES, "b", 2.5), mean=3.0, id=1234)


def test_a_message_reads_as_english():
    assert str(NESTED) == f"{NESTED}" == "{0}.pdf: 1,200 pages, b and 2.5, 3.0, no. 1234"
    counted = [str(Message("{count} page", "{count} pages", count=count)) for count in (0, 1, 21)]
    assert counted == ["0 pages", "1 page", "21 pages"]


@pytest.mark.parametrize("codec", [msgspec.json, msgspec.msgpack])
def test_a_stored_message_comes_back_the_same(codec):
    loaded = codec.decode(codec.encode([NESTED, "a sentence"]), type=list[Message | str])
    assert loaded == [NESTED, "a sentence"]
    assert str(loaded[0]) == str(NESTED)


def test_a_message_is_a_value():
    assert {pickle.loads(pickle.dumps(NESTED))} == {NESTED}
    assert Message("{a} {b}", a=1, b=2) == Message("{a} {b}", b=2, a=1)


def test_a_plural_needs_a_count():
    with pytest.raises(TypeError, match="count"):
        Message("{pages} page", "{pages} pages", pages=2)
