import codecs
import csv
from pathlib import Path

import pytest

from forgeguard.report.overview import write_overview
from tests.support.reports import finding, report_of


def summary_of(out, reports):
    write_overview(out, ((Path(report.file), report) for report in reports))
    with (out / "summary.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_highest_score_comes_first(tmp_path):
    flagged = report_of(Path("b.jpg"), [finding("T4"), finding("T2"), finding("T2")])
    first, second = summary_of(tmp_path, [report_of(Path("a.jpg")), flagged])
    assert (first["file"], first["findings"], first["categories"]) == ("b.jpg", "3", "T2 T4")
    assert second["verdict"] == "clear"


def test_hindi_names_are_marked_as_utf8_for_excel(tmp_path):
    name = 'दावा, "अस्पताल"\n.pdf'
    assert summary_of(tmp_path, [report_of(Path(name))])[0]["file"] == name
    assert (tmp_path / "summary.csv").read_bytes().startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_no_cell_is_a_formula(tmp_path, text):
    (row,) = summary_of(tmp_path, [report_of(Path(text), problems=[text])])
    assert row["file"] == row["problems"] == row["report"] == f"'{text}"


def test_a_formula_stays_text_where_excel_splits_cells_at_semicolons(tmp_path):
    (row,) = summary_of(tmp_path, [report_of(Path("a;=1+1;.pdf"))])
    assert row["file"] == "a;'=1+1;.pdf"
