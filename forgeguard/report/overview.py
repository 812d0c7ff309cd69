"""What a batch gets beside its files' folders: `summary.csv` and the review queue, `index.html`."""

from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from forgeguard.report.atomic import remove_partials, write_atomically
from forgeguard.report.queue_html import queue_html, queue_row
from forgeguard.report.summary import summary_csv, summary_row
from forgeguard.results import Report, Verdict

SUMMARY = "summary.csv"
QUEUE = "index.html"


class _Row(NamedTuple):
    order: tuple[float, str]
    verdict: Verdict
    for_summary: str
    for_queue: str


def write_overview(out: Path, entries: Iterable[tuple[PurePath, Report]]) -> None:
    """Each entry is a folder, relative to `out`, and its report. Only two lines of text are kept of each."""
    rows = sorted(
        _Row((-report.score, report.file), report.verdict, summary_row(folder, report), queue_row(folder, report))
        for folder, report in entries
    )
    out.mkdir(parents=True, exist_ok=True)
    remove_partials(out)
    write_atomically(out / QUEUE, queue_html([(row.verdict, row.for_queue) for row in rows]))
    # Last, because a summary that is open in Excel cannot be replaced on Windows.
    write_atomically(out / SUMMARY, summary_csv(row.for_summary for row in rows))
