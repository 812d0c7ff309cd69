"""Blank 8 px blocks with little detail. The score is 1 - their summed |AC| over the blank paper's usual sum."""

import numpy as np
from scipy import fft

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_means, cells_of, paper_share, shortfall

APPLIES_TO = CAPTURED

_CELL = 16


def measure(page: Page) -> ScoreMap:
    coefficients = np.abs(fft.dctn(cells_of(page.grey, 8).astype(np.float32), axes=(2, 3), norm="ortho"))
    detail = cell_means(coefficients.sum(axis=(2, 3)) - coefficients[..., 0, 0], _CELL // 8)
    flatness = shortfall(detail, paper_share(page, _CELL) > 0.99, least=1)
    return ScoreMap(flatness, _CELL, "This area has much less fine detail than the page's blank paper.")
