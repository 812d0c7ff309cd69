"""Paper that lacks the page's repeating pattern. The score is 1 - observed / expected energy at the pattern's peak."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import shortfall
from forgeguard.signals._spectra import frequencies, watermark_spectra

APPLIES_TO = CAPTURED

_LEAST_PROMINENCE = 4  # of the peak over the other directions at its frequency


def measure(page: Page) -> ScoreMap:
    spectra = page.view(watermark_spectra)
    holes = np.full(spectra.judged.shape, np.nan)
    if spectra.judged.any():
        expected = np.median(spectra.power[spectra.judged], axis=0)
        across, down = frequencies(len(expected))
        rings = np.round(np.hypot(across, down) * len(expected)).astype(int)
        usual = np.array([np.median(expected[rings == ring]) for ring in range(rings.max() + 1)])
        # Lines of text and rules leave their own peaks on the axes.
        prominence = np.where((rings > 1) & (across * down != 0), expected / (usual[rings] + 0.1), 0)
        row, column = np.unravel_index(prominence.argmax(), prominence.shape)
        if prominence[row, column] > _LEAST_PROMINENCE:
            holes = shortfall(spectra.power[..., row, column], spectra.judged, least=0.1)
    return ScoreMap(holes, spectra.cell_size, "The pattern that repeats across the paper is missing here.")
