"""Blocks crowded with Laplacian-of-Gaussian zero crossings. The score is their density over the inked median."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_means

APPLIES_TO = ANY_ORIGIN

_LEAST_SLOPE = 4  # of the Laplacian at a crossing; grain stays below it


def measure(page: Page) -> ScoreMap:
    size = max(round(1.5 * page.view(ink).text_height), 16)
    laplacian = cv2.Laplacian(cv2.GaussianBlur(page.view(ink).flat, (0, 0), 1.2), cv2.CV_16S)
    beside = np.ones((2, 2), np.uint8)
    high, low = cv2.dilate(laplacian, beside), cv2.erode(laplacian, beside)
    density = cell_means(((high > 0) & (low < 0) & (high - low > _LEAST_SLOPE)).view(np.uint8), size)
    inked = density > 0.03
    ratio = np.where(inked, density / (np.median(density[inked]) if inked.any() else 1), np.nan)
    return ScoreMap(ratio, size, "There are far more edges here than in ordinary text, as if two layers overlapped.")
