"""A scan's sums support a suspect and supply its old value. Without a suspect, the page is not even read."""

import pytest

import forgeguard
from forgeguard.config import CategoryConfig, Voter, load_config
from forgeguard.page import ocr
from forgeguard.signals import Region, Regions, provenance
from tests.support import pdfs

ROWS = pdfs.table(4)
TOTAL = ROWS[-1][3]
FORGED = "8" + TOTAL[1:]


@pytest.fixture(scope="module")
def bill(tmp_path_factory):
    return pdfs.by_pymupdf(tmp_path_factory.mktemp("bill") / "bill.pdf", [*ROWS[:-1], ("Total", "", "", FORGED)])


def scan(bill, monkeypatch, suspicion, on_suspicion=True, is_text=True):
    """With a stand-in for a pixel signal, which gives the total these log-odds."""
    region = Region(pdfs.locate(bill, FORGED).box, suspicion + 6, "It looks pasted.", is_text=is_text)
    monkeypatch.setattr(provenance, "measure", lambda page: Regions([region]))
    config = load_config()
    reader = config.categories["T2"].voters["ocr_content.involved"].model_copy(update={"on_suspicion": on_suspicion})
    voters = {"provenance": Voter(weight=1, adaptive=False), "ocr_content.involved": reader}
    config = config.model_copy(
        update={"categories": {forgeguard.results.Category.T2: CategoryConfig(bias=-6, voters=voters)}}
    )
    return forgeguard.scan(pdfs.scanned(bill, bill.with_name("scan.pdf"), dpi=300), config=config, lang="eng")


def test_in_a_pdfs_own_text_a_wrong_total_stands_alone(bill):
    (finding,) = pdfs.scan(bill).findings
    assert finding.details == {"old": TOTAL, "new": FORGED, "old_from": "sum of the amounts"}


def test_on_a_scan_it_lifts_a_near_miss_and_explains_the_old_value(bill, monkeypatch):
    (finding,) = scan(bill, monkeypatch, suspicion=-0.5).findings
    assert finding.details["old"] == TOTAL
    assert finding.explanation.startswith("It looks pasted. The amounts above come to")


@pytest.mark.parametrize("on_suspicion", [True, False])
def test_a_page_with_no_suspect_is_read_only_if_the_config_asks(bill, monkeypatch, on_suspicion):
    readings = []
    monkeypatch.setattr(ocr, "recognise", lambda *arguments: readings.append(arguments) or "")
    assert scan(bill, monkeypatch, -4, on_suspicion).verdict == "clear"
    assert len(readings) == (0 if on_suspicion else 1)


def test_a_suspect_stamp_does_not_have_the_page_read(bill, monkeypatch):
    readings = []
    monkeypatch.setattr(ocr, "recognise", lambda *arguments: readings.append(arguments) or "")
    assert scan(bill, monkeypatch, 2, is_text=False).findings
    assert not readings
