from functools import partial

import pytest

from tests.support import pdfs
from tests.support.signing import SIGNER, signed_pdf

ROWS = pdfs.table(3)


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signed")
    bill = pdfs.qpdf(pdfs.by_pymupdf(folder / "bill.pdf", ROWS), folder / "plain.pdf", "--stream-data=uncompress")
    return signed_pdf(bill, folder / "signed.pdf")


def test_signatures_added_one_after_another_are_quiet(signed, tmp_path):
    report = pdfs.scan(signed_pdf(signed, tmp_path / "twice.pdf", "Second", (60, 150, 250, 200)))
    assert report.verdict == "clear"
    assert SIGNER in report.notes[0]
    assert "intact" in report.notes[0]


def test_an_amount_changed_after_signing_names_the_signer_and_the_signed_value(signed, tmp_path):
    change = partial(pdfs.retyped, value=pdfs.locate(signed, ROWS[-1][3]), new="99,000.00")
    report = pdfs.scan(pdfs.edited(signed, tmp_path / "edited.pdf", change, "incremental"))
    (finding,) = report.findings
    assert report.verdict == "high_risk"
    assert finding.details == {"old": ROWS[-1][3], "new": "99,000.00", "old_from": "signed revision"}
    assert SIGNER in finding.explanation


def test_signed_bytes_changed_where_they_lie_break_the_signature(signed, tmp_path):
    old, new = (name.hex().encode() for name in (b"Meera", b"Seema"))
    (tmp_path / "altered.pdf").write_bytes(signed.read_bytes().replace(old, new))
    (finding,) = pdfs.scan(tmp_path / "altered.pdf").findings
    assert "altered after it was digitally signed" in finding.explanation


def test_a_signed_file_that_only_went_through_a_compressor_gets_a_note(signed, tmp_path):
    report = pdfs.scan(pdfs.qpdf(signed, tmp_path / "small.pdf", "--object-streams=generate"))
    assert report.verdict == "clear"
    assert "saved the whole file afresh" in report.notes[0]


def test_a_signature_that_cannot_be_read_is_never_clear(signed, tmp_path):
    (tmp_path / "garbled.pdf").write_bytes(signed.read_bytes().replace(b"/Contents <3082", b"/Contents <FFFF"))
    assert pdfs.scan(tmp_path / "garbled.pdf").verdict == "incomplete"
