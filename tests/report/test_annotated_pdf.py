import numpy as np
import pymupdf
import pytest

from forgeguard.geometry import Box
from forgeguard.ingest.document import open_document
from forgeguard.report.folder import write_report
from tests.support.reports import VALUE, finding, page_report, report_of


def annotated(path, report, password=None):
    write_report(report, path, path.parent / "out", password, annotate=True)
    return path.parent / "out/annotated.pdf"


def shown(path):
    with open_document(path) as document:
        return document.shown(1).astype(int)


def outlined(path):
    """The box around what is red, as fractions of the page's left, top, right and bottom."""
    rgb = shown(path)
    rows, columns = np.nonzero(rgb[..., 0] - rgb[..., 2] > 80)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / (rgb.shape[1::-1] * 2)


def edges(box, size):
    return np.array([box.x, box.y, box.right, box.bottom]) / (size * 2)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_outline_is_where_a_viewer_shows_the_finding(tmp_path, rotation):
    with pymupdf.open() as pdf:
        page = pdf.new_page(width=300, height=400)
        page.set_cropbox(pymupdf.Rect(30, 50, 270, 350))
        page.set_rotation(rotation)
        pdf.save(path := tmp_path / "claim.pdf")
    before, size = path.read_bytes(), shown(path).shape[1::-1]
    copy = annotated(path, report_of(path, pages=[page_report([finding()], size=size)]))
    assert outlined(copy) == pytest.approx(edges(VALUE, size), abs=0.015)
    assert path.read_bytes() == before


def test_an_image_becomes_a_pdf_with_ordinary_comments(bill):
    copy = annotated(bill, report_of(bill, [finding("T1", source=Box(9, 9, 90, 28), explanation="यह (8) a copy.")]))
    assert outlined(copy) == pytest.approx(edges(VALUE, (600, 800)), abs=0.01)
    with pymupdf.open(copy) as pdf:
        found, source = (note.info["content"] for note in pdf[0].annots())
    assert "यह (8) a copy." in found and "not proof" in found and "source of finding 1" in source


def test_a_locked_pdf_stays_locked(tmp_path):
    with pymupdf.open() as pdf:
        pdf.new_page(width=144, height=192)
        pdf.save(path := tmp_path / "claim.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pin", owner_pw="own")
    with pymupdf.open(annotated(path, report_of(path, [finding("T8", None)]), "pin")) as copy:
        assert copy.is_encrypted and copy.authenticate("pin")
        assert "AI-generated" in next(note.info["content"] for note in copy[0].annots())
