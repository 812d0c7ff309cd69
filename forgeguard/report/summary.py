"""`summary.csv`: one row for each file, safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import PurePath

from forgeguard.results import Report

COLUMNS = ("file", "verdict", "score", "pages", "findings", "categories", "problems", "sha256", "report")
# Where the comma is the decimal sign, Excel ignores our commas and starts a cell at each semicolon or line break.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=[;\r\n]))(?=[ \t"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])')


def summary_row(folder: PurePath, report: Report) -> str:
    findings = report.findings
    return _line(
        [
            _inert(report.file),
            report.verdict,
            report.score,
            len(report.pages),
            len(findings),
            " ".join(sorted({finding.category for finding in findings})),
            _inert(" | ".join(report.problems)),
            report.sha256,
            _inert(folder.as_posix()),
        ]
    )


def summary_csv(rows: Iterable[str]) -> bytes:
    # Without the byte order mark Excel reads UTF-8 as the system's code page, and garbles Hindi.
    return "".join([_line(COLUMNS), *rows]).encode("utf-8-sig", errors="replace")


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """A leading apostrophe makes a spreadsheet take a would-be formula as text."""
    return _BEFORE_FORMULA.sub("'", text)
