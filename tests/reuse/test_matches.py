import json

import cv2
import numpy as np
import pymupdf
import pytest

from forgeguard.results import Category
from forgeguard.reuse.index import register
from forgeguard.reuse.matches import match_state
from tests.support.claims import CONFIG, NEXT_BILL, bill, matches, retouched, saved_as, scan_of
from tests.support.cli import run
from tests.support.print_shop import LINES, box_of, written

SCAN = scan_of(bill())


@pytest.fixture
def against(tmp_path):
    """What is said of a second picture, once the first is in the index and its file is gone."""

    def said(first, second):
        register(tmp_path / "claims.db", saved_as(tmp_path / "first.png", first), CONFIG)
        (tmp_path / "first.png").unlink()
        return matches(tmp_path / "claims.db", saved_as(tmp_path / "second.jpg", second))

    return said


@pytest.mark.parametrize(
    "disguise",
    [
        lambda rgb: rgb,
        lambda rgb: cv2.resize(rgb, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA),
        lambda rgb: rgb[160:-40, 35:-20],
        lambda rgb: np.rot90(rgb),
        lambda rgb: (255 * (rgb / 255) ** 1.4).astype(np.uint8),
    ],
    ids=["recompressed", "shrunk", "cropped", "turned", "darkened"],
)
def test_a_page_sent_in_again_is_found(against, tmp_path, disguise):
    [finding], _ = against(SCAN, disguise(SCAN))
    assert finding.category is Category.T5
    assert finding.details["earlier_file"] == str(tmp_path / "first.png")
    assert "first.png" in finding.explanation


@pytest.mark.parametrize(("new", "category"), [("18,500.00", Category.T2), ("", Category.T4)])
def test_a_changed_field_on_the_same_scan_is_boxed(against, new, category):
    edited, box = retouched(SCAN, "12,500.00", new)
    [finding], _ = against(SCAN, edited[30:, 20:])
    assert finding.category is category
    assert finding.box.iou(box.moved(-20, -30)) > 0.5


def test_an_addition_to_the_same_scan_is_an_insertion(against):
    [finding], _ = against(SCAN, written(SCAN, "PAID", 650, 170))
    assert finding.category is Category.T3


@pytest.mark.parametrize(("degrees", "shift"), [(0.4, (7, -5)), (0.55, (0, 0)), (-0.8, (3, 9))])
def test_another_scanned_bill_on_the_template_is_no_match(against, degrees, shift):
    assert against(SCAN, scan_of(bill(NEXT_BILL), degrees, shift, seed=1)) == ([], [])


@pytest.mark.parametrize("changes", [NEXT_BILL, {"778812": "778813"}, NEXT_BILL | {"6,900": "7,100"}])
def test_another_rendered_bill_on_the_template_is_no_match(against, changes):
    assert against(bill(), bill(changes))[0] == []


def test_a_rendered_bill_that_differs_only_in_an_amount_is_a_match(against):
    [finding], _ = against(bill(), bill({"8,340": "9,340"}))
    assert finding.box.iou(box_of("8,340.00")) > 0.5


def test_a_page_of_terms_shared_by_two_bills_is_a_note_but_a_whole_file_is_a_finding(tmp_path):
    def pdf(name, patient):
        with pymupdf.open() as document:
            for lines in ([f"{patient} {line}" for line in LINES[:5]], LINES):
                document.new_page(width=400, height=300).insert_text((30, 40), lines)
            document.save(tmp_path / name)
        return tmp_path / name

    register(index := tmp_path / "claims.db", pdf("a.pdf", "Asha"), CONFIG)
    findings, [note] = matches(index, pdf("b.pdf", "Ravindra"), 2)
    assert not findings and "page 2 of" in note
    [finding], _ = matches(index, pdf("c.pdf", "Asha"), 2)
    assert finding.details["earlier_file"].endswith("a.pdf")


def test_the_match_state_changes_only_with_a_files_own_matches(tmp_path):
    register(index := tmp_path / "claims.db", first := saved_as(tmp_path / "a.png", SCAN), CONFIG)
    register(index, saved_as(tmp_path / "b.png", scan_of(bill()[::-1].copy())), CONFIG)
    assert match_state(index, first) == ""
    register(index, saved_as(tmp_path / "c.jpg", SCAN), CONFIG)
    assert match_state(index, first)


def test_duplicates_in_one_batch_name_each_other(tmp_path):
    for name in ("a.png", "b.jpg"):
        saved_as(tmp_path / "in" / name, SCAN)
    ran = run("scan", tmp_path / "in", "--index", tmp_path / "i.db", "-o", tmp_path / "out", "--only", "T5", "--json")
    reports = map(json.loads, ran.stdout.splitlines())
    assert [r["pages"][0]["findings"][0]["details"]["earlier_file"][-5:] for r in reports] == ["b.jpg", "a.png"]
