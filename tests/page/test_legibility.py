import cv2
import numpy as np
import pytest

from forgeguard.errors import NotExamined
from forgeguard.page.legibility import check_legible
from tests.support.files import printed
from tests.support.pages import page_of


def noisy(rgb):
    return (rgb + np.random.default_rng(0).normal(0, 2, (*rgb.shape[:2], 1))).clip(0, 255).astype(np.uint8)


def shrunk(scale):
    return cv2.resize(printed(), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def notes_of(rgb):
    check_legible(page := page_of(rgb))
    return page.notes


def one_word():
    rgb = np.full_like(printed(), 236)
    rgb[45:80, 35:140] = printed()[45:80, 35:140]
    return rgb


@pytest.mark.parametrize(
    "rgb",
    [
        printed(),
        shrunk(0.55),
        noisy(170 + printed() * 0.3),
        noisy(cv2.GaussianBlur(printed(), (0, 0), 1)),
        np.vstack([printed()[:, :300]] * 8),
        one_word(),
    ],
    ids=["sharp", "web photo", "faded", "soft", "long receipt", "one word"],
)
def test_poor_but_readable_pages_are_examined(rgb):
    assert notes_of(rgb) == []


@pytest.mark.parametrize("sigma", [3.5, 6, 10])
def test_a_blurred_page_is_not_examined(sigma):
    with pytest.raises(NotExamined, match="too blurred.*Ask the sender"):
        notes_of(noisy(cv2.GaussianBlur(printed(), (0, 0), sigma)))


@pytest.mark.parametrize("rgb", [shrunk(0.2), printed()[:1, :1], printed()[60:70]], ids=["thumbnail", "dot", "sliver"])
def test_a_tiny_picture_is_not_examined(rgb):
    with pytest.raises(NotExamined, match="too small.*Ask the sender"):
        notes_of(rgb)


@pytest.mark.parametrize(
    "rgb", [np.full_like(printed(), 255), noisy(np.full_like(printed(), 230))], ids=["white", "scan"]
)
def test_a_blank_page_is_a_note(rgb):
    assert notes_of(rgb) == ["the page is blank."]
