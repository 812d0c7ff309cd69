"""Grain that repeats, as a content-aware fill leaves it. The score is the autocorrelation's peak beyond 16 px."""

import numpy as np
from scipy import fft

from forgeguard.page import Page
from forgeguard.page.background import grain
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cells_of

APPLIES_TO = CAPTURED

_CELL = 64
_LEAST_OFFSET = 16


def measure(page: Page) -> ScoreMap:
    correlation = fft.irfft2(np.abs(fft.rfft2(cells_of(page.view(grain), _CELL))) ** 2) / _CELL**2
    offsets = np.fft.fftfreq(_CELL, 1 / _CELL)
    peak = (correlation * (np.hypot(offsets, offsets[:, None]) > _LEAST_OFFSET)).max(axis=(2, 3))
    variance = correlation[..., 0, 0]
    score = np.where(variance > 0.25, peak / np.maximum(variance, 0.25), np.nan)
    return ScoreMap(score, _CELL, "The paper's grain repeats here, as a cloning or filling tool leaves it.")
