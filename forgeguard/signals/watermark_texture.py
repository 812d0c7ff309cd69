"""Paper too smooth at the watermark's angle. The score is 1 - its Gabor energy over the page's median."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import shortfall
from forgeguard.signals._spectra import gabor_energy, watermark_spectra

APPLIES_TO = CAPTURED

_WAVELENGTHS = (4, 8, 16)  # at a quarter of the page's size


def measure(page: Page) -> ScoreMap:
    spectra = page.view(watermark_spectra)
    energy = np.sum(
        [gabor_energy(spectra.power, length, page.config.watermark_angle) for length in _WAVELENGTHS], axis=0
    )
    smoothness = shortfall(energy, spectra.judged, least=0.05)
    return ScoreMap(smoothness, spectra.cell_size, "The paper is too smooth here, along the angle of a watermark.")
