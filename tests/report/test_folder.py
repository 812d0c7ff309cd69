from pathlib import Path

import pymupdf
import pytest
import yaml

from forgeguard.config import load_config
from forgeguard.geometry import Box
from forgeguard.report import illustrate
from forgeguard.report.folder import lacks_annotation, read_report, write_report
from tests.support.reports import MARKUP, finding, page_report, report_of, saved_page


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def test_a_written_report_reads_back_equal(bill, tmp_path):
    report = report_of(bill, [finding("T9", details={"new": "₹1,20,000", "old": None})])
    write_report(report, bill, tmp_path / "out")
    assert read_report(tmp_path / "out") == report


@pytest.mark.parametrize("content", [None, b"", b'{"schema_version": 2}', b"\xff"])
def test_a_missing_or_damaged_report_reads_as_none(tmp_path, content):
    if content is not None:
        (tmp_path / "report.json").write_bytes(content)
    assert read_report(tmp_path) is None


def test_each_category_has_its_yaml_with_its_own_keys(bill, tmp_path):
    box = {"x": 200, "y": 178, "w": 90, "h": 28}
    findings = [
        finding("T1", source=Box(1, 2, 3, 4)),
        finding("T2", details={"old": "5"}),
        finding("T7", details={"stretch_factor": 2.5}),
        finding("T8", box=None),
        finding("T9", details={"type": "id", "new": "0089", "old": f"!!python/name:os.sep\n- {MARKUP}"}),
    ]
    write_report(report_of(bill, findings), bill, tmp_path / "out")
    assert {path.stem: yaml.safe_load(path.read_bytes()) for path in (tmp_path / "out/page-1").iterdir()} == {
        "T1": [box, {"x": 1, "y": 2, "w": 3, "h": 4}],
        "T2": [box],
        "T7": [box | {"stretch_factor": 2.5}],
        "T9": [box | findings[-1].details],
    }
    assert b'"0089"' in (tmp_path / "out/page-1/T9.yaml").read_bytes()


def test_a_rescan_removes_what_is_stale_and_nothing_of_the_examiners(bill, tmp_path):
    out = tmp_path / "out"
    flagged = report_of(bill, pages=[page_report([finding()]), page_report([finding("T4")], number=2)])
    write_report(report_of(bill, [finding()]), bill, out, annotate=True)
    assert not lacks_annotation(flagged, out)
    (out / "page-2").mkdir()
    for name in ("page-2/T4.yaml", "page-2/mine.yaml", "notes.txt", "page-1/.T2.yaml.7.forgeguard-part"):
        (out / name).touch()
    write_report(report_of(bill, pages=[], verdict="error"), bill, out)
    assert names_in(out) == {"report.json", "report.html", "notes.txt", "page-2", "page-2/mine.yaml"}
    assert lacks_annotation(flagged, out)


def test_a_write_that_fails_midway_leaves_no_report_to_trust(bill, tmp_path, monkeypatch):
    write_report(report_of(bill), bill, tmp_path / "out")

    def full_disk(path, content):
        path.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_report(report_of(bill, [finding()]), bill, tmp_path / "out")
    assert read_report(tmp_path / "out") is None
    assert not [name for name in names_in(tmp_path / "out") if name.endswith("part")]


def test_a_file_that_changed_since_its_scan_is_not_pictured(bill, tmp_path):
    report = report_of(bill, [finding()])
    write_report(report, saved_page(bill, seed=1), tmp_path / "out")
    html = (tmp_path / "out/report.html").read_text()
    assert "Not pictured" in html and "data:image" not in html


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_a_clear_page_of_dense_print_takes_under_100_kb(tmp_path, profile):
    page = saved_page(tmp_path / "dense.jpg", size=(480, 2400))
    config = load_config(profile=profile).model_dump(mode="json")
    write_report(report_of(page, pages=[page_report(size=(480, 2400))], config=config), page, tmp_path / "out")
    assert sum(path.stat().st_size for path in (tmp_path / "out").iterdir()) < 100_000


def test_a_long_file_lists_every_finding_and_pictures_the_surest(tmp_path, monkeypatch):
    monkeypatch.setattr(illustrate, "MOST_FLAGGED_PAGES", 2)
    with pymupdf.open() as pdf:
        for _ in range(500):
            pdf.new_page(width=144, height=192)
        pdf.save(path := tmp_path / "long.pdf")
    pages = [page_report([finding(confidence=n / 500)] if n % 5 == 0 else [], n) for n in range(1, 501)]
    write_report(report_of(path, pages=pages), path, tmp_path / "out")
    html = (tmp_path / "out/report.html").read_text()
    assert html.count("<article") == 100
    assert html.count('alt="Page ') == 2 + illustrate.MOST_QUIET_PAGES
    assert 'alt="Page 500"' in html
