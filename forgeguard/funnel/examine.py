"""One page, from its signals to its report."""

from forgeguard.funnel.decide import decide
from forgeguard.funnel.findings import finding
from forgeguard.funnel.survey import survey
from forgeguard.page import Page
from forgeguard.page.origin import BLIND_SPOTS, origin
from forgeguard.results import PageReport


def examine(page: Page) -> tuple[PageReport, list[str]]:
    """The page's report, and the checks that could not run on it. Its notes are left in `page.notes`."""
    surveyed = survey(page)
    decision = decide(surveyed, page.config)
    report = PageReport(
        page=page.source.number,
        width=page.source.width,
        height=page.source.height,
        origin=page.view(origin),
        score=round(decision.score, 4),
        findings=[finding(suspect, page) for suspect in decision.suspects],
    )
    if page.source.made_of != "drawn" and (note := BLIND_SPOTS.get(page.view(origin))):
        page.notes.append(note)
    return report, surveyed.problems
