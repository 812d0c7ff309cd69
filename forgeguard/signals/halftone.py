"""The absence of a printer's dot screen near 45 degrees. The score is the band's median power over its peak's."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions
from forgeguard.signals._spectra import frequencies, page_power

APPLIES_TO = CAPTURED


def measure(page: Page) -> Regions:
    power = cv2.blur(page.view(page_power), (5, 5)) + 1e-3
    across, down = frequencies(len(power))
    radius, degrees = np.hypot(across, down), np.degrees(np.arctan2(np.abs(down), across))
    diagonal = (np.abs(degrees - 45) < 10) & (radius > 0.1)
    # Ring by ring, since a page's power falls steeply with frequency.
    power, rings = power[diagonal], (radius[diagonal] * 50).astype(int)
    absence = min(np.median(power[rings == ring]) / power[rings == ring].max() for ring in np.unique(rings))
    return Regions([Region(None, float(absence), "The page shows none of the dot screen that printers leave.")])
