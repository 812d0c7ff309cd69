import numpy as np
import pytest

from forgeguard.detectors.details import details
from forgeguard.geometry import Box
from forgeguard.results import Category
from forgeguard.synth import marks
from tests.support.print_shop import LINES, box_of, paper_page, printed, scanned, written


@pytest.mark.parametrize(("kind", "draw"), [("stamp", marks.stamp), ("signature", marks.signature)])
def test_most_stamps_and_signatures_are_told_apart(kind, draw):
    kinds = []
    for seed in range(10):
        rgb, mark = printed(LINES[:4], size=(560, 640)), draw(np.random.default_rng(seed), 240)
        marks.lay(rgb, mark, 200, 280)
        kinds.append(details(Category.T3, paper_page(rgb), Box(200, 280, mark.shape[1], len(mark)), {})["type"])
    assert kinds.count(kind) >= 8, kinds


@pytest.mark.parametrize("colour", [(30, 30, 30), (20, 40, 190)])
def test_typed_words_are_text_in_any_colour(colour):
    page = paper_page(scanned(written(printed(), "Paid 4,000", 600, 122, colour=colour)))
    assert details(Category.T3, page, Box(598, 124, 140, 30), {}) == {"type": "text"}


def test_a_field_is_read_and_has_no_old_value_without_evidence():
    found = details(Category.T9, paper_page(scanned(printed())), box_of("14/03/2024"), {})
    assert found == {"type": "date", "new": "14/03/2024", "old": None, "old_from": None}


def test_what_a_signal_says_of_a_field_is_kept():
    told = {"new": "9,500.00", "old": "1,500.00", "old_from": "earlier_revision"}
    assert details(Category.T9, paper_page(printed()), Box(0, 0, 9, 9), told) == told | {"type": "amount"}


def test_stretch_is_measured_in_the_box():
    lines = [line.replace("seen in", "seen   in") for line in LINES]
    found = details(Category.T7, paper_page(scanned(printed(lines))), box_of("seen   in", lines), {})
    assert found["stretch_factor"] == pytest.approx(2.7, abs=0.6)


@pytest.mark.parametrize(("top", "part"), [(0, "header"), (400, "body"), (740, "footer")])
def test_a_splice_is_named_for_its_place(top, part):
    assert details(Category.T5, paper_page(printed()), Box(0, top, 896, 90), {})["type"] == part
