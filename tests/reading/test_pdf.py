import pytest

from tests.reading.essays import ESSAYS
from tests.reading.makers import make
from tests.reading.pdf_maker import pdf, show
from textsweep.model.document import UnreadableError
from textsweep.reading.formats.garbled_text import is_garbled
from textsweep.reading.readers import read_document

FULL = "a line that runs on as far as the right edge of the column and then"
PICTURE = "q 612 0 0 792 0 0 cm /P Do Q\n"


def read(*pages, **options):
    return read_document(pdf(pages, **options), "essay.pdf")


def column(lines, x=72, y=600, pitch=14):
    """A leading space indents a line."""
    return "".join(
        show(line.strip(), x + 6 * (len(line) - len(line.lstrip())), y - pitch * number)
        for number, line in enumerate(lines)
    )


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("under-", "stood", "understood"),
        ("пере-", "возки", "перевозки"),
        ("well-", "known", "well-known"),
        ("кто-", "то", "кто-то"),
        ("мес-", "то", "место"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("1914-", "1918", "1914-1918"),
        ("a sea-going or sea-", "going", "a sea-going or sea-going"),
        ("welfare and wellbeing or well-", "being", "welfare and wellbeing or wellbeing"),
        ("rafts—", "and", "rafts—and"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_if_the_word_has_one(end, start, joined):
    assert read(column([f"{FULL} {end}", f"{start} it ends."])).text == f"{FULL} {joined} it ends."


@pytest.mark.parametrize("pitch", [14, 28])
def test_a_first_line_indent_starts_a_paragraph(pitch):
    text = read(column([f"    One {FULL}", FULL, f"{FULL} ends.", f"    Two {FULL}", "ends."], pitch=pitch)).text
    assert text == f"One {FULL} {FULL} {FULL} ends.\n\nTwo {FULL} ends."


def test_a_hanging_indent_keeps_each_reference_whole():
    lines = [" " * 30 + "References", f"Lee, {FULL}.", f"    Boston {FULL}.", f"Wu, {FULL}.", "    Beijing."]
    assert read(column(lines)).text == f"References\n\nLee, {FULL}. Boston {FULL}.\n\nWu, {FULL}. Beijing."


def test_footnotes_come_last_and_cut_no_sentence():
    first = column([FULL, FULL]) + show("1 See the diary.", y=100, size=10)
    assert read(first, column(["it ends."])).text == f"{FULL} {FULL} it ends.\n\n1 See the diary."


def test_a_list_in_small_type_stays_where_it_is():
    first = column([FULL, "it ends."]) + show("1. Lee, Rivers.", y=100, size=10)
    assert read(first, column(["Thanks."])).text == f"{FULL} it ends.\n\n1. Lee, Rivers.\n\nThanks."


def test_a_paragraph_runs_on_across_columns_and_pages():
    line = "words that fill up one column"
    pages = [column([line, "Ann " + line]) + column(["Bo " + line, line + " har-"], x=320), column(["bour."])]
    document = read(*pages)
    assert document.text == f"{line} Ann {line} Bo {line} {line} harbour."
    assert document.text[document.pages[1] :] == "bour."


def test_a_turned_page_reads_the_same():
    upright = column([f"One {FULL}", "ends.", f"Two {FULL}", "ends."], y=400)
    assert read(f"0 1 -1 0 612 0 cm {upright}").text == read(upright).text == f"One {FULL} ends.\n\nTwo {FULL} ends."


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} of 2", "стр. {}", "第 {} 页，共 2 页", "Rivers | {}"])
def test_running_headers_and_page_numbers_are_left_out(footer):
    first = column([f"One {FULL}", FULL]) + show(footer.format(1), 300, 30)
    second = show("Lee 2", 500, 756) + column(["it ends in", "1945."], y=86) + show(footer.format(2), 300, 30)
    assert read(first, second).text == f"One {FULL} {FULL} it ends in 1945."


def test_a_footnote_is_not_taken_for_a_footer():
    document = read(column([f"One {FULL}", "ends."]) + show("1 An aside.", y=50, size=9))
    assert [document.text[span.start : span.end] for span in document.non_prose] == ["1 An aside."]


def test_ligatures_and_radicals_are_their_letters():
    assert read(show("ﬁrst ⻓⽔")).text == "first 长水"


@pytest.mark.parametrize(
    "hidden",
    [
        show("Padding", x=700),
        show("Padding", y=300, state="0.97 g"),
        show("Padding", y=300, state="0 0 0 0 k"),
        "q .1 0 0 .1 0 0 cm " + show("Padding") + "Q",
        "q .1 0 0 .1 0 0 cm /Form Do Q",
        "q 0 g 0 0 612 100 re f Q " + show("Padding", y=300, state="1 g"),
    ],
)
def test_ways_of_hiding(hidden):
    document = read(show("Seen.") + hidden, form=show("Padding"))
    assert (document.text, document.flags) == ("Seen.", ("hidden text",))


@pytest.mark.parametrize(
    "shown",
    [
        "q 12 0 0 12 0 0 cm " + show("Seen.", 6, 50, size=1) + "Q",
        show("Seen.", state="1 g 0 G 2 Tr"),
        show("Seen.", state="0 g 1 G 2 Tr"),
        "q 100 0 0 50 60 700 cm /P Do Q " + show("Seen.", state="1 g"),
        "/Form Do",
    ],
)
def test_what_only_seems_hidden(shown):
    document = read(shown, picture=(1, 1, b"\x20"), form=show("Seen."))
    assert (document.text, document.flags) == ("Seen.", ())


def test_an_ocr_layer_is_read_and_noted_but_not_flagged():
    document = read(PICTURE + show("From a scanner.", state="3 Tr"))
    assert (document.text, document.flags) == ("From a scanner.", ())
    assert document.notes == ("the text of page 1 is from OCR, and may have errors",)


def test_answers_in_a_form_are_in_and_comments_are_out():
    annotations = "<</Subtype/Widget/FT/Tx/V(An answer.)/Rect[0 0 9 9]>><</Subtype/Text/Contents(Weak!)/Rect[0 0 9 9]>>"
    assert read(show("A question?"), annotations=annotations).text == "A question?\n\nAn answer."


def test_a_password_is_named():
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(UnreadableError, match="encrypted with a password"):
        read(show("Secret."), trailer=lock)


def test_bytes_before_the_signature_do_no_harm():
    assert read_document(b"junk\n" + make("pdf", ["Seen."]), "essay.pdf").text == "Seen."


def test_a_bad_font_map_is_refused_without_ocr(monkeypatch):
    monkeypatch.setenv("PATH", "")
    glyph_numbers = "".join(chr(ord(letter) - 29) for letter in ESSAYS["en"][0] + ESSAYS["en"][2])
    with pytest.raises(UnreadableError, match="bad font map"):
        read("".join(show(glyph_numbers[start : start + 70], y=700 - start, font="X") for start in range(0, 350, 70)))


@pytest.mark.parametrize(
    ("language", "garble"),
    [
        ("en", lambda text: "".join(chr(ord(letter) - 29) for letter in text)),
        ("en", lambda text: "".join(chr(0xF000 + ord(letter) % 256) for letter in text)),
        ("ru", lambda text: text.encode("cp1251").decode("latin-1")),
        ("ru", lambda text: "".join(chr(ord(letter) - 470) if letter > "Ѐ" else letter for letter in text)),
        ("zh", lambda text: "".join(chr(ord(letter) % 0x1800 + 0x500) for letter in text)),
        ("zh", lambda text: "".join(chr(ord(letter) * 7 % 0x5000 + 0x4E00) for letter in text)),
    ],
)
def test_garbled_text_is_told_from_prose(language, garble):
    text = " ".join(ESSAYS[language])
    assert is_garbled(garble(text))
    assert not is_garbled(text)


def test_a_table_of_contents_is_not_garbled():
    assert not is_garbled("\n".join(f"{number}.1 Rivers {'.' * 70} {number}" for number in range(30)))
