"""The variance of the db4 wavelet's HH band. The score is in octaves from 1.55: both 0.3 and 8.0 score 2.37."""

import cv2
import numpy as np
import pywt

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions

APPLIES_TO = CAPTURED

_MIDDLE = (0.3 * 8.0) ** 0.5


def measure(page: Page) -> Regions:
    high_pass = np.array(pywt.Wavelet("db4").dec_hi, np.float32)
    variance = float(cv2.sepFilter2D(page.grey, cv2.CV_32F, high_pass, high_pass)[::2, ::2].var())
    octaves = float(np.log2(max(variance, 1e-3) / _MIDDLE))
    seen = f"The page's finest noise is {'stronger' if octaves > 0 else 'weaker'} than a scanner leaves."
    return Regions([Region(None, abs(octaves), seen)])
