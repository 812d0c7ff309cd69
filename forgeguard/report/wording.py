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
_MOST_RANGES_TOLD = 8


def headline(report: Report) -> str:
    if not (count := len(report.findings)):
        return _WITHOUT_FINDINGS[report.verdict]
    where = _pages([page.page for page in report.pages if page.findings])
    return f"{'One sign' if count == 1 else f'{count} signs'} of editing on {where}."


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


def _pages(numbers: Sequence[int]) -> str:
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    if len(firsts) > _MOST_RANGES_TOLD:
        return f"{len(numbers)} pages, from page {numbers[0]}"
    ranges = (str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True))
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(ranges)}"
