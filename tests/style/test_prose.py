import pytest

from textsweep.model.span import Span
from textsweep.style.habits import Habit, count_habits
from textsweep.style.prose import find_prose
from textsweep.text.quotations import find_quotations


def judged(text, skip=()):
    prose = find_prose(text, skip)
    return [text[start:end] for start, end in zip(prose.starts, prose.ends, strict=True)]


@pytest.mark.parametrize(
    "layout",
    [
        "Methods and materials",
        "2.1 What we found",
        "# A heading",
        "• One point is made here.\n• Another point follows it.",
        "- buy some milk.\n- Then go home.",
        "1. First we measure.\n2) Then we count.\n(a) And we check.",
        "12 14.5 16 18.1 20.",
        "Это предложение написано на другом языке.",
    ],
)
def test_what_is_not_running_prose_is_left_out(layout):
    first, last = "The first paragraph is made of plain words.", "The last one is made of plain words too."
    assert judged(f"{first}\n\n{layout}\n\n{last}") == [first, last]


def test_wrapped_lines_and_russian_dialogue_are_prose():
    wrapped = "The first sentence runs over the end of\nits line and goes on in the next one."
    assert judged(wrapped) == [wrapped]
    assert len(judged("Он вошёл в дом.\n— Кто там?\n— Это я.\n")) == 3


def test_a_repeated_sentence_is_judged_once_unless_it_is_short():
    head = "This is my thesis on rivers and lakes."
    assert judged(f"{head} Yes. {head} Yes. {head}") == [head, "Yes.", "Yes."]


def test_a_sentence_goes_if_most_of_it_is_skipped():
    text = "Answer the question below in full. My answer is that rivers matter a great deal."
    assert judged(text, [Span(0, 25)]) == [text[35:]]
    assert find_prose(text, [Span(35, 44)]).sizes.tolist() == [6, 7]


def test_dialogue_is_judged_but_a_cited_quotation_is_not():
    story = (
        'Tom ran down to the boat and looked at the dark sky for a long time. "Are you coming with me?" he asked. '
        'Ann stayed on the bank with her hands in her pockets. "Not in this weather, you fool!" she said. '
        'He pushed off all the same and took up the oars. "Then you can walk!" he cried. '
        "The wind took his words away over the water, and she went slowly home to her books. "
        'As one author wrote: "The sea has never been a friend to those who hurry across it" (Lee, 1990).'
    )
    kept = " ".join(judged(story, find_quotations(story)))
    assert "you fool" in kept
    assert "never been a friend" not in kept


def test_an_essays_quotations_are_not_dialogue():
    quotes = ["The house was small but it was always full", "We shared all that we had", "Nobody went hungry there"]
    essay = " ".join(f'The mood of this part is warm and thankful in every line. "{quote}."' for quote in quotes)
    assert not any(quote in sentence for sentence in judged(essay, find_quotations(essay)) for quote in quotes)


def test_habits_are_plain_counts():
    text = "Well, I told you (in 1999): Alexandria is old; isn't it? Yes!"
    first, second = (
        {habit.name: row[habit] for habit in Habit if row[habit]} for row in count_habits(find_prose(text, []))
    )
    del first["FUNCTION_WORDS"]
    assert first == {
        "WORDS": 11,
        "MORTON_WORDS": 11,
        "LETTERS": 39,
        "LONG_WORDS": 1,
        "CAPITALS": 3,
        "NUMBERS": 1,
        "FIRST_PERSON": 1,
        "SECOND_PERSON": 1,
        "COMMAS": 1,
        "QUESTIONS": 1,
        "COLONS": 1,
        "SEMICOLONS": 1,
        "BRACKETS": 2,
    }
    assert (second["WORDS"], second["EXCLAMATIONS"]) == (1, 1)
