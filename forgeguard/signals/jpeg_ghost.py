"""Pixels that no JPEG quality reproduces. The score is a cell's largest least error over six saves, in levels."""

from functools import reduce

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cells_of
from forgeguard.signals._resave import resave_error

APPLIES_TO = CAPTURED

_QUALITIES = (50, 60, 70, 80, 90, 95)
_CELL = 16


def measure(page: Page) -> ScoreMap:
    bgr = cv2.cvtColor(page.rgb, cv2.COLOR_RGB2BGR)
    least = reduce(cv2.min, (resave_error(bgr, quality) for quality in _QUALITIES))
    peaks = cells_of(reduce(cv2.max, cv2.split(least)), _CELL).max(axis=2).max(axis=2)
    return ScoreMap(peaks.astype(np.float32), _CELL, "This ink has not been through the page's JPEG compression.")
