"""Paper with few grey levels. The score is the bits that its Shannon entropy lacks of 8: 1.5 bits scores 6.5."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.background import background
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_histograms, paper_share

APPLIES_TO = CAPTURED

_CELL = 32


def measure(page: Page) -> ScoreMap:
    shares = cell_histograms(page.grey, _CELL, 256, counted=page.view(background).is_paper)
    entropy = -(shares * np.log2(np.maximum(shares, 1e-9))).sum(axis=2)
    lost = np.where(paper_share(page, _CELL) > 0.25, 8 - entropy, np.nan)
    return ScoreMap(lost, _CELL, "The paper here has lost its variation, as when a watermark is wiped.")
