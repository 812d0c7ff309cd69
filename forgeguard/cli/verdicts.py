"""A file's verdict and findings, for the terminal."""

import json
from collections import Counter
from pathlib import Path

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table
from rich.text import Text

from forgeguard.cli.console import plain, results, say
from forgeguard.report.wording import percent
from forgeguard.results import Report, Verdict

_STYLES = {
    Verdict.HIGH_RISK: "bold red",
    Verdict.REVIEW: "bold yellow",
    Verdict.INCOMPLETE: "bold magenta",
    Verdict.ERROR: "bold magenta",
    Verdict.CLEAR: "bold green",
}


def print_verdict(report: Report, in_full: bool) -> None:
    """One line, and with `in_full` the findings and notes under it."""
    counts = Counter(finding.category for finding in report.findings)
    found = ", ".join(f"{count} {category.label.lower()}" for category, count in sorted(counts.items()))
    verdict = Text(f"{report.verdict:<10}", _STYLES[report.verdict])
    results().print(
        verdict, f"{report.score:.2f} ", plain(f"{report.file}  ({found})" if found else report.file), soft_wrap=True
    )
    if not in_full:
        return
    if counts:
        results().print(_findings_table(report))
    for note in report.notes:
        results().print(plain(f"  Note: {note}", "dim"), soft_wrap=True)


def print_json(report: Report) -> None:
    """In ASCII, so that the line survives any locale and cannot steer a terminal."""
    results().out(json.dumps(report.model_dump(mode="json")))


def say_problems(report: Report) -> None:
    if report.problems:
        say(f"{report.file}: {report.verdict}: {' '.join(report.problems)}", "magenta")


def say_totals(verdicts: Counter[Verdict], resumed: int, skipped: int, page: Path) -> None:
    tally = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in _STYLES if verdicts[verdict])
    sentences = [f"{_files(verdicts.total())}: {tally}." if tally else "No documents found."]
    if resumed:
        sentences.append(f"{resumed:,} unchanged since the last scan (--force scans again).")
    if skipped:
        sentences.append(
            f"Skipped {_files(skipped)} that {'is not a document' if skipped == 1 else 'are not documents'}."
        )
    say(" ".join(sentences))
    if tally:
        say(f"Open {page}")


def _files(count: int) -> str:
    return f"{count:,} file{'s' * (count != 1)}"


def _findings_table(report: Report) -> Table:
    seen = Column("What was seen", overflow="fold")  # or another claim's path would be cut short
    table = Table("Page", "Category", "Sure", "At x, y", seen, box=SIMPLE_HEAD, collapse_padding=True)
    for page in report.pages:
        for finding in page.findings:
            where = f"{finding.box.x}, {finding.box.y}" if finding.box else "whole page"
            category = f"{finding.category} {finding.category.label}"
            table.add_row(str(page.page), category, percent(finding.confidence), where, plain(finding.explanation))
    return table
