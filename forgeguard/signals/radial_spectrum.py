"""Peaks at periods of 64, 128 and 256 px in the radially averaged spectrum. The score is the tallest, in dB."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions
from forgeguard.signals._spectra import frequencies, page_power

APPLIES_TO = CAPTURED

_PERIODS = (64, 128, 256)


def measure(page: Page) -> Regions:
    power = page.view(page_power)
    rings = np.round(np.hypot(*frequencies(len(power))) * len(power)).astype(int).ravel()
    decibels = 10 * np.log10(np.bincount(rings, power.ravel()) / np.bincount(rings) + 1e-3)
    at = len(power) // np.array(_PERIODS)
    peak = (decibels[at] - (decibels[at - 2] + decibels[at + 2]) / 2).max()
    return Regions([Region(None, float(peak), "The page has a repeating pattern of the size that generators leave.")])
