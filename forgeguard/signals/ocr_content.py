"""Sums, dates and check digits that do not hold in a scan's text.

Most are misreadings, so a value is only `involved`: it supports another signal and supplies what the value would have
been. It is a `contradiction`, which can stand alone, only where every word that the rule used was read with certainty.
"""

from forgeguard.page import Page
from forgeguard.page.content.rows import Contradiction
from forgeguard.page.ocr import words
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Need, Regions
from forgeguard.signals._contradictions import contradictions_in, region

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS  # pdf_content reads a drawn page without error

_CERTAIN = 0.93
# A sum fails when a whole row goes unread, and O for 0 in a GSTIN is misread with confidence.
_NEVER_CERTAIN = ("sum of the amounts", "check character")


def measure(page: Page) -> Regions:
    found = contradictions_in(page, page.view(words))
    return Regions(
        [region(each, each.suspects[0], "contradiction") for each in found if _is_certain(each)]
        + [region(each, suspect, "involved") for each in found for suspect in each.suspects]
    )


def _is_certain(found: Contradiction) -> bool:
    read = (word for row in found.read_from for word in row.words if any(map(str.isalnum, word.text)))
    return found.decisive and found.rule not in _NEVER_CERTAIN and all(word.confidence >= _CERTAIN for word in read)
