"""Bands between level steps in the paper's shade, by Hough transform. The score is a seam's share of the width."""

import cv2
import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.background import background
from forgeguard.page.ink import ink
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions
from forgeguard.signals._cells import cell_means

APPLIES_TO = CAPTURED

_SHRINK = 4
_LEAST_STEP = 3  # grey levels
_LEAST_SPAN = 0.4
_SEEN = "A straight seam in the paper's shade runs across the page at the edge of this band."


def measure(page: Page) -> Regions:
    shade = cv2.blur(cell_means(page.view(background).grey, _SHRINK), (5, 1))
    steps = (np.abs(cv2.Sobel(shade, cv2.CV_32F, 0, 1, scale=1 / 4)) > _LEAST_STEP).view(np.uint8)
    width = shade.shape[1]
    lines = cv2.HoughLinesWithAccumulator(
        steps, 1, np.radians(0.25), int(_LEAST_SPAN * width), min_theta=np.radians(88), max_theta=np.radians(92)
    )
    spans: dict[float, float] = {}
    for rho, theta, votes in [] if lines is None else lines.reshape(-1, 3).tolist():  # strongest first
        row = _SHRINK * (0.5 + (rho - width / 2 * np.cos(theta)) / np.sin(theta))
        if all(abs(row - other) > 2 * page.view(ink).text_height for other in (0, page.height, *spans)):
            spans[row] = votes / width
    rows = [0, *sorted(spans), page.height]
    bands = sorted(zip(rows, rows[1:], strict=False), key=lambda band: band[1] - band[0])
    # A band cut out by two seams is foreign. Failing that it is the smaller side of a lone seam.
    foreign = [band for band in bands if all(row in spans for row in band)] or bands[:-1]
    return Regions(
        [
            Region(Box.from_edges(0, top, page.width, bottom), min(spans.get(top, 1), spans.get(bottom, 1)), _SEEN)
            for top, bottom in foreign
        ]
    )
