"""Paper whose noise is unlike the page's. The score is the Mahalanobis distance of its fine and coarse noise."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.background import grain
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_means, paper_share

APPLIES_TO = CAPTURED

_CELL = 32
_LEAST_SPREAD = 0.1  # grey levels


def measure(page: Page) -> ScoreMap:
    fine, share = page.view(grain), paper_share(page, _CELL)
    distance = np.full(share.shape, np.nan)
    if (judged := share > 0.25).sum() > 4:
        variances = [cell_means(noise**2, _CELL)[judged] / share[judged] for noise in (fine, cv2.blur(fine, (3, 3)))]
        offsets = np.sqrt(variances) - np.sqrt(variances).mean(axis=1, keepdims=True)
        covariance = np.cov(offsets) + _LEAST_SPREAD**2 * np.eye(2)
        distance[judged] = np.sqrt((offsets * np.linalg.solve(covariance, offsets)).sum(axis=0))
    return ScoreMap(distance, _CELL, "The noise here is unlike the noise on the rest of the page.")
