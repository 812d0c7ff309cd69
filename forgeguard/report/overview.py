"""What a batch gets beside its files' folders: `summary.csv` and the review queue, `index.html`."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from forgeguard.report.atomic import write_atomically
from forgeguard.report.summary import summary_csv, summary_row
from forgeguard.results import Report


def write_overview(out: Path, entries: Iterable[tuple[PurePath, Report]]) -> None:
    """Each entry is a report and its folder, relative to `out`. Only a row's text is kept of each."""
    rows = sorted((-report.score, report.file, summary_row(folder, report)) for folder, report in entries)
    out.mkdir(parents=True, exist_ok=True)
    write_atomically(out / "summary.csv", summary_csv(row for _, _, row in rows))
