import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forgeguard.geometry import Box
from forgeguard.report import views
from forgeguard.report.exhibits import exhibits
from forgeguard.report.gaps import gaps_around
from forgeguard.report.look_alike import look_alike
from forgeguard.results import Category
from tests.support.reports import HEIGHT, VALUE, WIDTH, finding, grainy_page, page_report

PAGE = grainy_page()
GREY = PAGE[..., 0].copy()
BLANK = Box(100, 20, 120, 40)
BOXES = st.builds(Box, st.integers(0, WIDTH), st.integers(0, HEIGHT), st.integers(0, WIDTH), st.integers(0, HEIGHT))


def test_a_copy_leaves_a_blank_difference_and_another_word_does_not():
    word = GREY[VALUE.slices]
    assert views.difference(word, GREY[VALUE.moved(1, -1).slices])[4:-4, 4:-4].min() == 255
    assert views.difference(word, GREY[VALUE.moved(100, 0).slices]).min() < 50


def test_the_print_to_compare_with_is_the_same_text_in_a_place_without_findings():
    assert look_alike(GREY[:270], VALUE, [Box(0, 0, WIDTH, 210)]) == VALUE.moved(0, 50)
    assert look_alike(GREY[:270], VALUE, [Box(0, 0, WIDTH, 270)]) is None


def test_a_patch_too_faint_to_see_stands_out_in_tones_and_in_grain():
    wiped = GREY.copy()
    wiped[BLANK.slices] = 235
    inside, beside = BLANK.padded(-14).slices, BLANK.moved(200, 0).slices
    for view in (views.faint_tones(wiped[:120]), views.paper_grain(wiped[:120])):
        assert view[inside].mean() > view[beside].mean() + 30


def test_crisp_ink_is_darker_than_soft_ink():
    crop = GREY[160:220].copy()
    crop[:, 300:] = np.where(crop[:, 300:] < 140, 30, 232)
    view, ink = views.ink_sharpness(crop).mean(axis=2), crop < 100
    assert view[:, 300:][ink[:, 300:]].mean() < view[:, :280][ink[:, :280]].mean() - 40


def test_gaps_are_measured_beside_the_usual_gap():
    grey = np.full((200, 500), 240, np.uint8)
    for y, starts in ((40, (20, 87, 154, 221)), (90, (20, 87, 174, 241))):
        for x in (start + letter for start in starts for letter in (0, 14, 28, 42)):
            cv2.rectangle(grey, (x, y), (x + 10, y + 24), 0, 1)
    gaps, usual = gaps_around(grey, Box(87, 90, 140, 25))
    assert ([gap.w for gap in gaps], usual) == ([14, 34, 14], 14)


@pytest.mark.parametrize(
    ("found", "origin", "titles"),
    [
        (
            finding("T1", source=VALUE.moved(0, 50)),
            "scan",
            ["The copy", "Its source", "Their difference", "For comparison"],
        ),
        (finding("T2"), "scan", ["Faint tones", "Ink sharpness"]),
        (finding("T2"), "digital", []),
        (finding("T4", BLANK), "photo", ["Faint tones", "Paper grain"]),
        (finding("T5", Box(0, 300, WIDTH, 200)), "scan", ["Upper seam", "Lower seam"]),
        (finding("T5", Box(0, 0, WIDTH, 200)), "scan", ["Lower seam"]),
    ],
)
def test_the_evidence_suits_the_category_and_the_page(found, origin, titles):
    shown = exhibits(found, page_report(origin=origin), PAGE)
    assert [exhibit.title for exhibit in shown] == ["As it appears", *titles]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(Category), st.none() | BOXES, st.none() | BOXES, st.sampled_from([1, 7, 300]))
def test_any_box_on_any_scale_of_page_is_marked_within_its_picture(category, box, source, step):
    pixels = np.ascontiguousarray(PAGE[::step, ::step])
    for exhibit in exhibits(finding(category, box, source=source), page_report(), pixels):
        for x, y, w, h in (mark.percent for mark in exhibit.picture.marks):
            assert min(x, y, w, h) >= 0 and max(x + w, y + h) < 100.01
