"""Paper lit from another side. The score is the cosine distance between its Sobel gradient and its surroundings'."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.background import background
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_means

APPLIES_TO = CAPTURED

_CELL = 16
_SURROUNDINGS = 15  # cells
_LEAST_SLOPE = 0.25  # grey levels a cell; flatter paper has no direction


def measure(page: Page) -> ScoreMap:
    shade = cell_means(page.view(background).grey, _CELL)
    gradient = np.dstack([cv2.Sobel(shade, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)])
    around = cv2.blur(gradient, (_SURROUNDINGS, _SURROUNDINGS))
    slope, slope_around = np.linalg.norm(gradient, axis=2), np.linalg.norm(around, axis=2)
    cosine = (gradient * around).sum(axis=2) / np.maximum(slope * slope_around, 1e-6)
    distance = np.where(np.minimum(slope, slope_around) > _LEAST_SLOPE, 1 - cosine, np.nan)
    return ScoreMap(distance, _CELL, "The light falls differently here than on the paper around it.")
