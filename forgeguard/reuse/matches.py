"""Which lookalikes of a page are reuse, and which are only another honest bill on the same template."""

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from forgeguard.errors import NotExamined, UsageError
from forgeguard.funnel.decide import same_place
from forgeguard.geometry import Box
from forgeguard.ingest.document import sha256_of
from forgeguard.page import Page
from forgeguard.page.fields import fields
from forgeguard.results import Category, Details, Evidence, Finding, printable
from forgeguard.reuse.align import LEAST_AGREEING
from forgeguard.reuse.captured import was_on_paper
from forgeguard.reuse.database import opened
from forgeguard.reuse.differences import Change
from forgeguard.reuse.index import Entry, entry_of, stored
from forgeguard.reuse.lookup import Lookalike, lookalikes
from forgeguard.reuse.words import whole_words

# Not fitted. Both stay under `high_risk`: a page may come twice by mistake, and either copy may be the original.
_SAME_SCAN, _SAME_LOOK = 0.94, 0.8
_TOLD: dict[Category, tuple[str, Details]] = {
    Category.T2: ("which says something else here", {}),
    Category.T3: ("which is blank here", {"type": "text"}),
    Category.T4: ("which has ink here", {"type": "erased"}),
}


def earlier_claims(index_path: Path, page: Page) -> tuple[list[Finding], list[str]]:
    """Findings in the report's frame, and notes, for a page of a registered file."""
    try:
        with opened(index_path) as database:
            own = entry_of(database, page.source.file.path, page.source.file.sha256)
            query = "SELECT id FROM pages WHERE file = ? AND number = ?"
            if not own or not (row := database.execute(query, (own.id, page.source.number)).fetchone()):
                raise NotExamined("it is not in the index, so it was not compared with other claims. Scan it again.")
            if len((kept := stored(database, row[0])).points) < LEAST_AGREEING:
                return [], ["too little print to compare with other claims."]
            found = [(other, _one_holds_all(database, own, other.file)) for other in lookalikes(database, kept, own.id)]
    except UsageError as error:
        raise NotExamined(str(error)) from None
    findings: list[Finding] = []
    notes = []
    for other, whole_file in found:
        told = _judged(page, own, other, whole_file)
        if isinstance(told, str):
            notes.append(told)
        else:
            findings = merged(findings, [finding for finding in told if finding.category in page.config.categories])
    return findings, notes


def merged(findings: Sequence[Finding], reused: Sequence[Finding]) -> list[Finding]:
    """One finding for each edit. One that is there already keeps its category, and gains the other claim's word."""
    kept = list(findings)
    for new in reused:
        place = next((n for n, old in enumerate(kept) if _same_edit(old, new)), None)
        if place is None:
            kept.append(new)
        elif "earlier_file" not in (old := kept[place]).details:
            kept[place] = old.model_copy(
                update={
                    "confidence": max(old.confidence, new.confidence),
                    "details": old.details | {key: new.details[key] for key in ("earlier_file", "earlier_page")},
                    "explanation": f"{old.explanation} {new.explanation}",
                    "evidence": old.evidence + new.evidence,
                }
            )
    return sorted(kept, key=lambda finding: -finding.confidence)


def match_state(index_path: Path, path: Path, sha256: str | None = None) -> str:
    """Changes whenever the file's matches could have, and is empty while it has none. No page is decoded."""
    with opened(index_path) as database:
        if not (own := entry_of(database, path, sha256 or sha256_of(path))):
            return ""
        pages = database.execute("SELECT id, number FROM pages WHERE file = ? ORDER BY number", (own.id,)).fetchall()
        found = [
            (number, other.file.path, other.file.sha256, other.number)
            for page, number in pages
            for other in lookalikes(database, stored(database, page), own.id)
        ]
    return hashlib.sha256(ascii(found).encode()).hexdigest() if found else ""


def _judged(page: Page, own: Entry, other: Lookalike, whole_file: bool) -> list[Finding] | str:
    """Findings, or a note."""
    where = _named(other, own)
    same_scan = other.likeness.unmoved and was_on_paper(page)
    if not other.likeness.changes:
        if other.file.path == own.path:
            return f"unchanged since {where}."
        if not same_scan and not whole_file:
            return f"looks the same as {where}, as a page of standard terms would."
        what = "is the same scan as" if same_scan else "is the same as"
        told: Details = {"type": "body", "header_source": _file_name(other), "body_source": _file_name(other)}
        whole = Change(Category.T5, Box(0, 0, page.source.width, page.source.height), 1.0)
        return [_finding(whole, same_scan, other, f"This page {what} {where}.", told)]
    changes = whole_words(other.likeness.changes, page)
    if same_scan or _only_amounts(changes, page):
        what = "is the same scan as" if same_scan else "differs only in amounts from"
        return [
            _finding(c, same_scan, other, f"This page {what} {where}, {_TOLD[c.category][0]}.", _TOLD[c.category][1])
            for c in changes
        ]
    return f"differs from {where} in one place only." if len(changes) == 1 else []


def _only_amounts(changes: Sequence[Change], page: Page) -> bool:
    """Two honest bills from one program can differ in just a number, a date or a name, but not in just the amounts."""
    if any(change.category is not Category.T2 for change in changes):
        return False
    amounts = [page.in_frame(field.box) for field in page.view(fields) if field.kind == "amount"]
    return all(any(box.padded(box.h).shared_area(c.box) > 0.8 * c.box.area for box in amounts) for c in changes)


def _one_holds_all(database: sqlite3.Connection, one: Entry, other: Entry) -> bool:
    """Whether the shorter file is wholly in the longer. Honest files share a page of terms, but not every page."""
    query = "SELECT digest FROM pages WHERE file = ?"
    ours, theirs = (set(database.execute(query, (entry.id,))) for entry in (one, other))
    return min(one.pages, other.pages) == 1 or ours <= theirs or theirs <= ours


def _finding(change: Change, same_scan: bool, other: Lookalike, explanation: str, told: Details) -> Finding:
    return Finding(
        category=change.category,
        confidence=_SAME_SCAN if same_scan else _SAME_LOOK,
        box=change.box,
        details=told | {"earlier_file": _file_name(other), "earlier_page": other.number},
        explanation=explanation,
        evidence=[Evidence(signal="earlier_claims", score=round(change.strength, 2))],
    )


def _same_edit(one: Finding, other: Finding) -> bool:
    return bool(one.box and other.box and same_place(one.box, other.box, {one.category, other.category}))


def _named(other: Lookalike, own: Entry) -> str:
    file = f"an earlier version of this file ({other.file.added[:10]})" if other.file.path == own.path else None
    return f"page {other.number} of " * (other.file.pages > 1) + (file or _file_name(other))


def _file_name(other: Lookalike) -> str:
    return printable(other.file.path)
