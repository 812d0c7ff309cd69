"""Word gaps too even for a scan. The score is 1 - their coefficient of variation."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.origin import CAPTURED
from forgeguard.page.strokes import gaps_between
from forgeguard.signals import Region, Regions

APPLIES_TO = CAPTURED

_LEAST_GAPS = 20


def measure(page: Page) -> Regions:
    gaps = np.array([gap for line in page.view(layout).lines for gap in gaps_between([w.box for w in line.words])])
    if len(gaps) < _LEAST_GAPS:
        return Regions()
    return Regions(
        [Region(None, float(1 - gaps.std() / gaps.mean()), "The word gaps are more even than print allows.")]
    )
