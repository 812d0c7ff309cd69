"""Paper as smooth as paint. The score passes 1 where the bilateral residual is under 2 and the deviation under 1.5."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_means, cells_of

APPLIES_TO = CAPTURED

_CELL = 16
_RESIDUAL, _DEVIATION = 2.0, 1.5  # grey levels
_SMOOTHEST = 5.0


def measure(page: Page) -> ScoreMap:
    residual = cell_means(cv2.absdiff(page.grey, cv2.bilateralFilter(page.grey, 5, 25, 3)), _CELL)
    deviation = cells_of(page.grey, _CELL).std(axis=(2, 3), dtype=np.float32)
    roughness = np.maximum(np.maximum(residual / _RESIDUAL, deviation / _DEVIATION), 1 / _SMOOTHEST)
    return ScoreMap(1 / roughness, _CELL, "This area is smoother than scanned paper, as if painted over.")
