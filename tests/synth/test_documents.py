import re

import numpy as np
import pytest

from forgeguard.geometry import Box
from forgeguard.synth.documents import KINDS, LANGUAGES, make_document
from forgeguard.synth.documents.amounts import in_words, with_lakhs
from forgeguard.synth.documents.wording import Wording


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_field_lies_on_the_page_over_its_ink(kind, language):
    rng = np.random.default_rng([len(kind), LANGUAGES.index(language)])
    for held_out in (False, True):
        document = make_document(rng, kind, language, held_out, dpi=72)
        pixels = document.pixels
        assert {"name", "date", "id"} <= {field.type for field in document.fields}
        for field in document.fields:
            assert Box(0, 0, *pixels.shape[1::-1]).shared_area(field.box) == field.box.area
            assert np.ptp(pixels[field.box.slices]) > 40


def adds_up(document):
    """Whether an amount in the last column is the sum of all those above it."""
    amounts = [field for field in document.fields if field.type == "amount"]
    column = [field.text.removesuffix(".00") for field in amounts if field.box.right > amounts[1].box.x]
    values = [int(re.sub(r"\D", "", text)) for text in column]
    return any(sum(values[:index]) == value for index, value in enumerate(values) if index > 1)


@pytest.mark.parametrize("seed", range(8))
def test_a_bill_adds_up_unless_it_is_garbled(seed):
    assert adds_up(make_document(np.random.default_rng(seed), "bill", "en", dpi=72))
    assert not adds_up(make_document(np.random.default_rng(seed), "bill", "en", dpi=72, garbled=True))


def test_every_language_has_every_phrase():
    books = [Wording(np.random.default_rng(0), language).phrases for language in LANGUAGES]
    assert all(book.keys() == books[0].keys() for book in books)


@pytest.mark.parametrize(
    ("amount", "language", "words"),
    [
        (123456, "en", "Rupees One Lakh Twenty Three Thousand Four Hundred Fifty Six Only"),
        (20000090, "en", "Rupees Two Crore Ninety Only"),
        (123499, "hi", "एक लाख तेईस हज़ार चार सौ निन्यानवे रुपये मात्र"),
        (1230450, "ko", "일금 일백이십삼만사백오십원정"),
    ],
)
def test_amounts_are_spelt_out(amount, language, words):
    assert in_words(amount, language) == words


def test_figures_are_grouped_in_lakhs():
    assert list(map(with_lakhs, (999, 99999, 100005, 123456789))) == ["999", "99,999", "1,00,005", "12,34,56,789"]
