"""A report's outcome, and the limits of its checks, in plain sentences."""

from collections.abc import Sequence

from forgeguard.results import Category, Report, Verdict

# In the order of the queue. What went unexamined needs a person, so it comes before what is clear.
VERDICT_NAMES = {
    Verdict.HIGH_RISK: "High risk",
    Verdict.REVIEW: "Needs review",
    Verdict.INCOMPLETE: "Incomplete",
    Verdict.ERROR: "Unreadable",
    Verdict.CLEAR: "Clear",
}
_WITHOUT_FINDINGS = {
    Verdict.CLEAR: "No sign of editing was found.",
    Verdict.INCOMPLETE: "Nothing was found, but not all of this file could be examined.",
    Verdict.ERROR: "This file could not be examined.",
}
_NO_GRAIN = {  # by the page's origin
    "digital": "made on a computer, so there is no paper or scanner grain to compare",
    "1-bit": "scanned in pure black and white, which leaves no grain or shading to compare",
    "mixed": "built from several layers, so the grain of one part cannot be compared with another's",
}
_LONGEST_PAGE_LIST = 60  # characters


def headline(report: Report) -> str:
    if not (count := len(report.findings)):
        return _WITHOUT_FINDINGS[report.verdict]
    where = _pages([page.page for page in report.pages if page.findings])
    what = "editing or reuse" if any("earlier_file" in finding.details for finding in report.findings) else "editing"
    return f"{'One sign' if count == 1 else f'{count} signs'} of {what} on {where}."


def percent(confidence: float) -> str:
    """Never 100%: no finding is proof."""
    return f"{min(confidence, 0.99):.0%}"


def unchecked(report: Report) -> list[str]:
    lines = list(report.problems)
    for origin, reason in _NO_GRAIN.items():
        if pages := [page.page for page in report.pages if page.origin == origin]:
            lines.append(f"{_pages(pages).capitalize()}: {reason}.")
    scanned_for = report.config.get("categories")
    if isinstance(scanned_for, dict) and (left_out := [c.label for c in Category if c not in scanned_for]):
        lines.append(f"Switched off for this scan: {', '.join(left_out)}.")
    return lines


def page_ranges(numbers: Sequence[int]) -> str:
    """Ascending numbers as "1-3, 7"."""
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def _pages(numbers: Sequence[int]) -> str:
    if len(ranges := page_ranges(numbers)) > _LONGEST_PAGE_LIST:
        return f"{len(numbers)} pages, from page {numbers[0]}"
    return f"{'page' if len(numbers) == 1 else 'pages'} {ranges}"
