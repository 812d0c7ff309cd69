import json

import cv2
import numpy as np
import pytest
from PIL import Image

from forgeguard.geometry import Box
from tests.support.claims import bill, placement, retouched, saved_as, scan_of
from tests.support.cli import run
from tests.support.print_shop import PAPER, box_of

SCAN = scan_of(bill())


@pytest.fixture
def compared(tmp_path):
    def ran(first, second, *options):
        files = saved_as(tmp_path / "a.png", first), saved_as(tmp_path / "b.jpg", second)
        return run("compare", *files, "--out", tmp_path / "both.png", *options)

    return ran


def test_a_changed_value_is_placed_in_both_versions(compared, tmp_path):
    edited, box = retouched(SCAN, "12,500.00", "18,500.00")
    [change] = json.loads(compared(SCAN, cv2.resize(edited, None, fx=0.75, fy=0.75), "--json").stdout)["differences"]
    assert Box(**change["box_in_a"]).iou(box) > 0.6
    assert Box(**change["box"]).iou(box.transformed(np.eye(3) * 0.75)) > 0.6
    assert (np.array(Image.open(tmp_path / "both.png")) == (220, 30, 30)).all(axis=2).any()


def test_a_crop_has_no_differences_and_says_what_was_not_compared(compared):
    said = compared(SCAN, SCAN[300:]).stdout
    assert "No differences" in said and "of the print on A lies outside B" in said


def test_a_photo_of_a_bent_sheet_is_aligned_with_a_scan(compared):
    rows, columns = np.indices(SCAN.shape[:2], np.float32)
    sheet = scan_of(bill({"Asha Verma": "Ravi Kumar"}), 2, seed=1)
    bent = cv2.remap(
        sheet, columns + 3 * np.sin(rows / 90), rows + 3 * np.sin(columns / 120), cv2.INTER_LINEAR, None, 1
    )
    slanted = cv2.warpPerspective(
        bent, np.array([[1, 0.02, 0], [0, 1, 0], [0, 6e-5, 1]]), (896, 832), None, 1, 0, [PAPER] * 3
    )
    result = json.loads(compared(SCAN, slanted, "--json").stdout)
    name = box_of("Asha Verma").transformed(placement(0.4))
    assert not result["one_picture"] and result["differences"]
    assert all(Box(**change["box_in_a"]).overlap(name) > 0.4 for change in result["differences"])


def test_unrelated_pages_are_not_called_the_same(compared):
    ran = compared(SCAN, np.random.default_rng(0).integers(0, 255, (400, 400, 3), np.uint8))
    assert ran.status == 3 and "cannot be aligned" in ran.stderr


def test_the_picture_never_replaces_an_input(compared, tmp_path):
    assert compared(SCAN, SCAN, "--out", tmp_path / "a.png").status == 2
