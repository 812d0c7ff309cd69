"""Strips whose JPEG block grid is shifted. The score is the 1/8 peak's phase against the page's, in radians."""

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._norms import even_strips

APPLIES_TO = CAPTURED

_STRIP = 64
_LEAST_PEAK = 4  # times the amplitude of the frequencies near it


def measure(page: Page) -> Regions:
    if min(page.grey.shape) <= _STRIP:
        return Regions()
    grey = page.grey[: (page.height - 1) // _STRIP * _STRIP + 1, : (page.width - 1) // _STRIP * _STRIP + 1]
    # Steps are clipped so that the print's edges count for no more than a block's.
    across, down = (np.minimum(cv2.absdiff(grey[:-1, :-1], beside), 4) for beside in (grey[:-1, 1:], grey[1:, :-1]))
    profiles = across.reshape(-1, _STRIP, across.shape[1]).mean(axis=1), down.mean(axis=1).reshape(-1, _STRIP)
    shifts = np.maximum(*map(_phase_shifts, profiles))
    return even_strips(page, shifts, _STRIP, "The JPEG block grid in this band is out of step with the page's.")


def _phase_shifts(profiles: Array) -> Array:
    spectra = np.fft.rfft(profiles)
    eighth = profiles.shape[1] // 8
    peaks = spectra[:, eighth]
    has_grid = np.abs(peaks) > _LEAST_PEAK * np.median(np.abs(spectra[:, eighth // 2 : 2 * eighth]), axis=1) + 1e-6
    usual = np.exp(1j * np.angle(peaks[has_grid])).sum()
    return np.where(has_grid, np.abs(np.angle(peaks * np.conj(usual))), 0)
