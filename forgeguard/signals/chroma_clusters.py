"""Two-means on the Cb-Cr histograms of 64 px blocks. A strip's score is its share of blocks in the smaller cluster."""

import cv2
import numpy as np
from sklearn.cluster import KMeans

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._cells import cell_histograms, cell_means
from forgeguard.signals._norms import even_strips

APPLIES_TO = CAPTURED

_BLOCK, _SHRINK = 64, 4
_BINS, _BIN_WIDTH = 9, 2
_SEEN = "The paper in this band has a different tint from the rest of the page."


def measure(page: Page) -> Regions:
    chroma = cv2.cvtColor(cell_means(page.rgb, _SHRINK), cv2.COLOR_RGB2YCrCb)[..., 1:]
    bins = np.clip(
        np.round((chroma - np.median(chroma[::4, ::4], axis=(0, 1))) / _BIN_WIDTH) + _BINS // 2, 0, _BINS - 1
    )
    histograms = cell_histograms((bins @ (_BINS, 1)).astype(np.uint8), _BLOCK // _SHRINK, _BINS**2)
    blocks = histograms.reshape(-1, _BINS**2)
    if np.ptp(blocks, axis=0).max() < 0.5:  # one tint throughout
        return Regions()
    labels = KMeans(2, n_init=2, random_state=0).fit_predict(blocks)
    is_odd = labels == np.bincount(labels).argmin()
    return even_strips(page, is_odd.reshape(histograms.shape[:2]).mean(axis=1), _BLOCK, _SEEN)
