"""A page whose ink has an image generator's texture throughout. The score is the localiser's log-odds, plus 6."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.generated import inked_chances
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.traces import score_of, traces
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS

_FEWEST_INKED_CELLS = 400


def measure(page: Page) -> Regions:
    chances = inked_chances(page, page.view(traces))
    if len(chances) < _FEWEST_INKED_CELLS:
        return Regions()
    seen = "The print across this page has the texture of an image generator, not of a scanner or a camera."
    return Regions([Region(None, score_of(float(np.median(chances))), seen)])
