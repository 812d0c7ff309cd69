"""A band whose paper changes in shade or tint at a sharp, dead-level seam across the page.

A fold or a shadow is slanted, gradual or brief, and the sheet's own edge has print on one side only. Grain is left
out: JPEG ringing raises it beside every line of text. The score runs from 0 to 12.
"""

from itertools import combinations

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions

APPLIES_TO = CAPTURED

_STRIP, _CHUNKS = 2, 16  # the page is judged in cells this high, this many to a row
_NEAR, _FAR = 2, 10  # strips compared on each side of a seam
_LEAST_STEPS = np.array([0.6, 0.3, 0.3], np.float32)  # levels of Y, Cr and Cb
_LEAST_HEIGHT, _MOST_HEIGHT = 0.06, 0.5  # of the page
_SEAMS = 6
_SEEN = "The paper's shade or tint changes along a straight line across the page at the edge of this band."


def measure(page: Page) -> Regions:
    tops = page.view(ink).marks[:, 1]
    if page.height < 8 * _FAR * _STRIP or page.width < 8 * _CHUNKS or len(tops) < 40:
        return Regions()
    strengths = _seam_strengths(*_paper_cells(page))
    is_peak = strengths >= cv2.dilate(strengths[:, None], np.ones((2 * _FAR + 1, 1), np.uint8))[:, 0]
    seams, usual = sorted(np.argsort(-strengths * is_peak)[:_SEAMS].tolist()), np.median(strengths[is_peak])
    bands = [(0, seam, strengths[seam]) for seam in seams] + [(seam, len(strengths), strengths[seam]) for seam in seams]
    for top, bottom in combinations(seams, 2):
        # A second seam beats running to the page's edge once it is over half as strong as the first.
        weaker, stronger = sorted(strengths[[top, bottom]])
        bands.append((top, bottom, 0.45 * stronger + weaker - usual / 2))
    regions = []
    for top, bottom, strength in bands:
        box = Box.from_edges(0, top * _STRIP, page.width, bottom * _STRIP)
        printed = np.mean((tops >= box.y) & (tops < box.bottom))
        if _LEAST_HEIGHT < box.h / page.height < _MOST_HEIGHT and 0.04 < printed < 0.8:
            regions.append(Region(box, 3 * max(float(strength - usual), 0), _SEEN))
    return Regions(sorted(regions, key=lambda region: -region.score)[:1])


def _paper_cells(page: Page) -> tuple[Array, Array]:
    """Each cell's summed Y, Cr and Cb over its bare paper, and how much of that there is."""
    rows, width = page.height // _STRIP, page.width // _CHUNKS
    is_paper = 1 - cv2.dilate(page.view(ink).mask, np.ones((9, 9), np.uint8))

    def summed(image: Array) -> Array:
        pixels = cv2.bitwise_and(image, image, mask=is_paper)[: rows * _STRIP, : _CHUNKS * width]
        chunks = np.ascontiguousarray(pixels).reshape(rows * _STRIP * _CHUNKS, width, -1)
        sums = cv2.reduce(chunks, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32F)
        return sums.reshape(rows, _STRIP, _CHUNKS, -1).sum(axis=1)

    return summed(cv2.cvtColor(page.rgb, cv2.COLOR_RGB2YCrCb)), summed(is_paper)


def _seam_strengths(sums: Array, counts: Array) -> Array:
    """For each strip, the step across it that lasts, over the steps of the strips nearby, averaged along the width."""

    def across(reach: int) -> Array:
        total, count = (cv2.blur(image, (1, reach), anchor=(0, 0)).reshape(image.shape) for image in (sums, counts))
        means = np.where(count > 0.25 * counts.max(), total / np.maximum(count, 1), np.nan)
        step = np.full_like(means, np.nan)
        step[reach:-1] = means[reach + 1 :] - means[: -reach - 1]
        return step

    near, far = across(_NEAR), across(_FAR)
    judged, far = np.isfinite(near[..., 0]), np.nan_to_num(np.where(np.isnan(far), near, far))
    near, window = np.nan_to_num(near), (1, 4 * _FAR + 1)
    nearby = cv2.blur(np.abs(near), window) / (cv2.blur(judged.astype(np.float32), window)[..., None] + 1e-3)
    lasting = np.clip(near, np.minimum(far, 0), np.maximum(far, 0))
    # Capped, so that a seam must be long and not merely strong.
    steps = np.minimum(np.linalg.norm(lasting / (nearby + _LEAST_STEPS), axis=2), 3)
    return steps.sum(axis=1) / np.maximum(judged.sum(axis=1), 10)
