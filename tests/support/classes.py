"""Classes of made-up prose, with copying planted in them."""

import random

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_LINKS = ["the", "a", "of", "and", "to", "in", "that", "with", "was", "for"]


def paragraph(seed, sentences=6):
    """Different seeds give unrelated paragraphs."""
    rng = random.Random(str(seed))

    def word():
        return rng.choice(_LINKS) if rng.random() < 0.35 else "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 3)))

    return " ".join(" ".join(word() for _ in range(rng.randint(9, 18))).capitalize() + "." for _ in range(sentences))


def essay(seed, borrowed=""):
    return "\n\n".join(filter(None, [paragraph(f"{seed} opening"), borrowed, paragraph(f"{seed} ending")])) + "\n"


def make_class(size, seed="class"):
    """Files by name. In each ten students, the first two share a paragraph."""
    return {
        f"s{n:04}.txt": essay(f"{seed} {n}", paragraph(f"{seed} shared {n // 10}") if n % 10 < 2 else "")
        for n in range(size)
    }


def planted_pairs(size):
    return [(f"s{n:04}", f"s{n + 1:04}") for n in range(0, size - 1, 10)]
