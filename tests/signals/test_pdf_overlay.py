"""Whatever is laid over a scan inside a PDF."""

from functools import partial

import cv2
import numpy as np
import pymupdf
import pytest

from forgeguard.geometry import Box
from tests.support import pdfs

ROWS = pdfs.table(1)
TOTAL = ROWS[-1][3]


@pytest.fixture(scope="module")
def bill(tmp_path_factory):
    return pdfs.by_pymupdf(tmp_path_factory.mktemp("bill") / "bill.pdf", ROWS)


@pytest.fixture(scope="module")
def scan(bill):
    return pdfs.scanned(bill, bill.with_name("scan.pdf"), dpi=150)


@pytest.fixture
def edit(scan, tmp_path):
    def findings(change, save="rewritten"):
        report = pdfs.scan(pdfs.edited(scan, tmp_path / "edited.pdf", change, save))
        assert not report.problems
        return report.findings

    return findings


@pytest.mark.parametrize(
    ("way", "save"), [(pdfs.white_box, "ghostscript"), (pdfs.pasted_picture, "qpdf"), (pdfs.text_box, "incremental")]
)
def test_a_total_covered_and_replaced_is_found_and_the_scan_beneath_is_read(bill, edit, way, save):
    value = pdfs.locate(bill, TOTAL)
    (finding,) = edit(partial(way, value=value, new="87,654.00"), save)
    assert finding.category == "T2"
    assert finding.box.iou(value.box) > 0.5
    assert finding.details["old"] == TOTAL


def test_a_white_box_alone_is_an_erasure(bill, edit):
    (finding,) = edit(partial(pdfs.white_box, value=pdfs.locate(bill, "Kulkarni"), new=""))
    assert finding.category == "T4"


def test_one_digit_typed_before_an_amount_is_an_insertion(bill, edit):
    x, y = pdfs.locate(bill, TOTAL).origin
    (finding,) = edit(lambda page: page.insert_text((x - 6.5, y), "1"))
    assert (finding.category, finding.details["new"]) == ("T3", "1")


def test_a_transparent_stamp_is_an_insertion(edit):
    stamp = cv2.circle(np.zeros((200, 200, 4), np.uint8), (100, 100), 90, (160, 30, 30, 255), 8)
    place = pymupdf.Rect(380, 600, 470, 690)
    (finding,) = edit(lambda page: page.insert_image(place, stream=cv2.imencode(".png", stamp)[1].tobytes()))
    assert (finding.category, finding.details["type"]) == ("T3", "stamp")
    assert finding.box.iou(Box.from_edges(*(place * (300 / 72)))) > 0.7


def test_a_band_of_another_page_is_a_splice(bill, edit):
    with pymupdf.open(bill) as other:
        band = other[0].get_pixmap(clip=(0, 500, 595, 560), dpi=100)
    (finding,) = edit(lambda page: page.insert_image((0, 70, 595, 130), pixmap=band))
    assert (finding.category, finding.details["type"]) == ("T5", "header")


def test_a_scan_swapped_for_a_retouched_one_is_found_by_its_earlier_revision(bill, edit):
    value = pdfs.locate(bill, TOTAL)

    def retouch(page):
        xref = page.get_images()[0][0]
        pixels = cv2.imdecode(np.frombuffer(page.parent.xref_stream_raw(xref), np.uint8), cv2.IMREAD_GRAYSCALE)
        pixels[Box.from_edges(*(value.rect * (150 / 72))).slices] = 244
        page.replace_image(xref, stream=cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, 60))[1].tobytes())

    (finding,) = edit(retouch, "incremental")
    assert finding.category == "T4"
    assert finding.box.iou(value.box) > 0.5


@pytest.mark.parametrize("hidden_by", [{"render_mode": 3}, {"fill_opacity": 0}, {"overlay": False}])
def test_an_ocr_layer_and_a_scanner_apps_footer_are_quiet(edit, hidden_by):
    def recognise(page):
        for x, y, text in pdfs.placed(pdfs.table(2)):  # misread throughout
            page.insert_text((x, y), text, **hidden_by)
        page.draw_rect((440, 810, 590, 835), color=None, fill=pdfs.WHITE)
        page.insert_text((445, 826), "Scanned with CamScanner")

    assert edit(recognise, "incremental") == []


def test_a_highlight_and_a_black_bar_are_quiet(bill, edit):
    def mark(page):
        page.add_highlight_annot(pdfs.locate(bill, TOTAL).rect)
        page.draw_rect(pdfs.locate(bill, "Kulkarni").rect, fill=(0, 0, 0))

    assert edit(mark, "incremental") == []


def test_a_short_letter_on_a_scanned_letterhead_is_quiet(tmp_path):
    with pymupdf.open() as blank, pymupdf.open() as letter:
        blank.new_page().insert_text((60, 60), "\n".join(pdfs.HEAD[:2] + pdfs.FOOT), fontsize=14)
        page = letter.new_page()
        page.insert_image(page.rect, pixmap=blank[0].get_pixmap(dpi=100))
        page.insert_text((60, 300), "Meera Kulkarni needs rest until 30/03/2024.")
        letter.save(tmp_path / "letter.pdf")
    assert pdfs.scan(tmp_path / "letter.pdf").verdict == "clear"


@pytest.mark.parametrize("forged", [False, True])
def test_a_scan_compressed_into_layers_is_quiet_until_something_covers_it(bill, tmp_path, forged):
    with pymupdf.open(bill) as original, pymupdf.open() as layered:
        grey = np.array(original[0].get_pixmap(dpi=150, colorspace="gray").pil_image())
        page = layered.new_page()
        page.insert_image(page.rect, stream=cv2.imencode(".jpg", np.full((421, 298), 240, np.uint8))[1].tobytes())
        page.insert_image(page.rect, stream=cv2.imencode(".png", np.dstack([grey * 0] * 3 + [~grey]))[1].tobytes())
        if forged:
            pdfs.white_box(page, pdfs.locate(bill, TOTAL), "87,654.00")
        layered.save(tmp_path / "layered.pdf", deflate=True)
    assert [finding.category for finding in pdfs.scan(tmp_path / "layered.pdf").findings] == ["T2"] * forged
