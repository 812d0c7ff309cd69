"""Scanning a labelled set in workers, within the limits that a batch has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from forgeguard.batch.pool import Call, Lost, Plan, Pool, run_plans
from forgeguard.batch.tasks import page_count
from forgeguard.errors import UsageError
from forgeguard.evaluate.labels import Label
from forgeguard.evaluate.overlays import draw_overlays
from forgeguard.pipeline import Scanner
from forgeguard.results import Report

Result = TypeVar("Result")


def each_file(
    pool: Pool, scanner: Scanner, work: Callable[[Label], Result], labels: Iterable[Label]
) -> Iterator[tuple[Label, Result | Lost]]:
    """In the order that they finish."""
    seconds = scanner.config.limits.seconds_per_page

    def plan(label: Label) -> Plan[tuple[Label, Result | Lost]]:
        [pages] = yield [Call(partial(page_count, scanner, label.path), seconds)]
        if isinstance(pages, Lost):
            return label, pages
        check_pages(label, cast(int, pages))
        [result] = yield [Call(partial(work, label), seconds * (cast(int, pages) or 1))]
        return label, cast("Result | Lost", result)

    return run_plans(pool, map(plan, labels))


def check_pages(label: Label, pages: int) -> None:
    """A file of 0 pages is unreadable, which is a result and no mistake in its label."""
    if 0 < pages < (last := max((truth.page or 1 for truth in label.truths), default=1)):
        raise UsageError(f"labels: {label.name}: a forgery is labelled on page {last}, but its last page is {pages}")


def scan_set(
    pool: Pool, scanner: Scanner, labels: Iterable[Label], overlays: Path | None = None
) -> Iterator[tuple[Label, Report]]:
    for label, report in each_file(pool, scanner, partial(_scanned, scanner, overlays), labels):
        if isinstance(report, Lost):
            report = scanner.report(label.path, scanner.unreadable(label.path, report.cause), [])
        yield label, report


def _scanned(scanner: Scanner, overlays: Path | None, label: Label) -> Report:
    report = scanner.scan(label.path)
    if overlays:
        draw_overlays(overlays, label, report, scanner)
    return report
