"""A page's contradictions, as regions."""

from collections.abc import Sequence

from forgeguard.page import Page
from forgeguard.page.content import contradictions
from forgeguard.page.content.rows import Contradiction, Suspect
from forgeguard.page.ocr import TextWord
from forgeguard.signals import Region


def contradictions_in(page: Page, words: Sequence[TextWord]) -> list[Contradiction]:
    return contradictions(words, page.source.number == 1, page.config.earliest_date)


def region(found: Contradiction, suspect: Suspect, kind: str, score: float = 1.0) -> Region:
    details = {"old": suspect.old, "new": suspect.text, "old_from": suspect.old and found.rule}
    return Region(suspect.box, score, found.seen, kind, details={**details})
