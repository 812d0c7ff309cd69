import numpy as np
import pytest

from forgeguard.funnel.examine import examine
from forgeguard.page.origin import Origin, origin
from tests.support.pages import page_of
from tests.support.print_shop import saved
from tests.support.scans import sheet


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("flatbed", Origin.SCAN), ("phone", Origin.PHOTO), ("bilevel", Origin.BILEVEL), ("digital", Origin.DIGITAL)],
)
def test_each_device_is_told_apart(kind, expected):
    assert page_of(sheet(kind).rgb).view(origin) == expected


def test_a_render_saved_as_jpeg_is_still_digital_and_the_report_says_so():
    page = page_of(saved(sheet("digital").rgb, 75))
    assert page.view(origin) == Origin.DIGITAL
    examine(page)
    assert "digital page" in page.notes[0]


def test_a_scan_with_its_paper_clipped_to_white_is_no_render():
    clipped = np.clip(sheet("flatbed").rgb * 1.3, 0, 255).astype(np.uint8)
    assert page_of(clipped).view(origin) == Origin.SCAN


def test_a_till_roll_longer_than_opencv_can_remap_is_still_judged():
    roll = np.full((34_000, 500, 3), 255, np.uint8)
    piece = sheet("digital").rgb[200:1000, 100:600]
    roll[-len(piece) :] = piece
    assert page_of(roll).view(origin) == Origin.DIGITAL
