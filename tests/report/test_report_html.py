import pymupdf
import pytest
from playwright.sync_api import expect

from forgeguard.report.folder import write_report
from tests.support.reports import MARKUP, VALUE, finding, page_report, report_of


def opened(tab, bill, report):
    write_report(report, bill, bill.parent / "out")
    alone = (bill.parent / "out/report.html").rename(bill.parent / "forwarded.html")
    tab.goto(alone.as_uri())


def test_a_finding_is_boxed_explained_zoomable_and_printable(tab, bill):
    report = report_of(bill, [finding("T9", details={"old": "12,400", "new": "82,400", "old_from": "hidden text"})])
    opened(tab, bill, report)
    expect(tab.locator("h1")).to_have_text("Needs review")
    page, box = (tab.locator(selector).bounding_box() for selector in (".view img", ".view .mark"))
    scale = 600 / page["width"]
    assert [(box[axis] - page[axis]) * scale for axis in "xy"] == pytest.approx([VALUE.x, VALUE.y], abs=1)
    assert tab.evaluate("[...document.images].every(image => image.naturalWidth)")
    expect(tab.get_by_role("button", name="Confirm")).to_be_hidden()

    tab.get_by_role("button", name="Zoom in on page 1").click()
    enlarged = tab.locator("dialog img").bounding_box()["width"]
    tab.keyboard.press("+")
    assert page["width"] < enlarged < tab.locator("dialog img").bounding_box()["width"]
    tab.keyboard.press("Escape")

    with pymupdf.open(stream=tab.pdf()) as printed:
        text = " ".join(" ".join(page.get_text() for page in printed).split())
    for told in ("12,400", "82,400", "hidden text", "Ask the issuer", "not proof", report.sha256, "1.2.3"):
        assert told in text


def test_a_claimants_text_stays_text_and_fits_a_phone(tab, bill):
    details = dict.fromkeys(("old", "new", "old_from", "earlier_file"), MARKUP)
    found = finding(explanation=MARKUP, details=details)
    tab.set_viewport_size({"width": 360, "height": 740})
    opened(tab, bill, report_of(bill, [found], file=MARKUP + "x" * 200, notes=[MARKUP], problems=[MARKUP]))
    assert tab.locator("main").inner_text().count(MARKUP) == 9
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_what_was_not_checked_is_told(bill, tmp_path):
    pages = [page_report(origin="1-bit"), page_report(number=2, origin=None)]
    config = {"categories": dict.fromkeys(["T1", "T2", "T3", "T4", "T5", "T6", "T8", "T9"])}
    with pymupdf.open() as pdf:
        pdf.new_page(), pdf.new_page()
        pdf.save(path := tmp_path / "two.pdf")
    report = report_of(path, pages=pages, verdict="incomplete", problems=["Page 2: too blurred."], config=config)
    write_report(report, path, tmp_path / "out")
    html = (tmp_path / "out/report.html").read_text()
    for told in ("too blurred", "Page 1: scanned in pure black", "this scan: Spacing.", "Page 2 · not examined"):
        assert told in html
